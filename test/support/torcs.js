// A small TORCS track and car, written out as its tools would.
import { filledImage } from '../../src/media/draw.ts';
import { encodePng } from '../../src/media/png.ts';
import { band, oval } from './track-models.js';

const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

/** AC3D is right-handed, so z and the winding are turned round. */
function poly(name, picture, triangles) {
  const vertices = triangles.flat().map(([x, y, z]) => `${x} ${y} ${-z}`);
  const faces = triangles.map(
    (_, at) => `SURF 0x10\nmat 0\nrefs 3\n${[0, 2, 1].map((corner) => `${3 * at + corner} 0 0`).join('\n')}`,
  );
  const lines = [
    'OBJECT poly',
    `name "${name}"`,
    `texture "${picture}.png"`,
    `numvert ${vertices.length}`,
    ...vertices,
  ];
  return [...lines, `numsurf ${faces.length}`, ...faces, 'kids 0'].join('\n');
}

const section = (name, ...inside) => `<section name="${name}">${inside.join('')}</section>`;
const number = (name, value, unit) =>
  `<attnum name="${name}" val="${value}"${unit ? ` unit="${unit}"` : ''}/>`;
const string = (name, value) => `<attstr name="${name}" val="${value}"/>`;
const straight = (name) => section(name, string('type', 'str'), number('lg', 300 / 0.3048, 'ft'));
const bend = (name) => section(name, string('type', 'rgt'), number('radius', 50), number('arc', 180, 'deg'));

/** The test oval, 12 m wide, with sides and barriers: the model, then its XML. The lap starts at (-110, 0, 50), heading east. */
export function torcsFiles() {
  const polys = [
    poly('TKMN01', 'tarmac', band(oval, [-6], [6], { to: 0.1, steps: 4 })),
    poly('TKMN12', 'tarmac', band(oval, [-6], [6], { from: 0.1, steps: 108 })),
    poly('TKLS0', 'a', band(oval, [-12], [-6])),
    poly('TKRS0', 'b', band(oval, [6], [12])),
    poly('B0LT0', 'c', band(oval, [-12, 1], [-12, 0])),
    poly('B0RT0', 'c', band(oval, [12, 0], [12, 1])),
    poly('WALL', 'c', band(oval, [9, 0], [9, 1], { to: 0.1, steps: 4 })),
  ];
  const material = 'MATERIAL "" rgb 1 1 1 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 0 trans 0';
  const surface = (name, friction) =>
    section(`s-${name}`, string('texture name', `${name}.rgb`), number('friction', friction));
  const params = [
    section('Surfaces', '&default-surfaces;', surface('a', 0.5), surface('b', 1.2)),
    section(
      'Main Track',
      number('width', 12),
      section('Track Segments', straight('1'), bend('2'), straight('3'), bend('4')),
    ),
  ];
  return [
    file('oval.ac', `AC3Db\n${material}\nOBJECT world\nkids ${polys.length}\n${polys.join('\n')}\n`),
    file('oval.xml', `<?xml version="1.0"?>\n<params name="oval">${params.join('\n')}</params>`),
  ];
}

/** A wedge with its thin end at +x, then its XML, its category, its readme and its pictures. */
export function torcsCarFiles() {
  const [left, right] = [0.8, -0.8].map((z) => [
    [-2, 0, z],
    [2, 0, z],
    [-2, 1, z],
  ]);
  const strips = [0, 1, 2].flatMap((at, _, all) => {
    const next = (at + 1) % all.length;
    return [
      [left[at], right[next], left[next]],
      [left[at], right[at], right[next]],
    ];
  });
  const wheels = (end, halfTrack, rimInches) =>
    [
      ['Left', halfTrack],
      ['Right', -halfTrack],
    ].map(([side, y]) =>
      section(
        `${end} ${side} Wheel`,
        number('ypos', y),
        number('rim diameter', rimInches, 'in'),
        number('tire width', 200, 'mm'),
      ),
    );
  const numbered = (name, rows) => section(name, ...rows.map((row, at) => section(at + 1, row)));
  const curve = [
    [0, 2000],
    [1000, 100],
    [4000, 200],
    [6000, 180],
    [9000, 180],
  ];
  const own = [
    section('Graphic Objects', string('wheel texture', 'rim.png')),
    section(
      'Car',
      string('category', 'club'),
      number('mass', 900, 'kg'),
      number('front-rear weight repartition', 0.55),
    ),
    section(
      'Engine',
      number('revs limiter', 6000, 'rpm'),
      numbered(
        'data points',
        curve.map(([rpm, torque]) => number('rpm', rpm) + number('Tq', torque)),
      ),
    ),
    section(
      'Gearbox',
      numbered(
        'gears',
        [3, 2, 1.2, 0].map((ratio) => number('ratio', ratio)),
      ),
    ),
    section('Front Differential', number('ratio', 4.1)),
    section('Front Axle', number('xpos', 1.4)),
    section('Rear Axle', number('xpos', -1)),
    ...wheels('Front', 0.7, 14),
    ...wheels('Rear', 0.75, 16),
  ];
  const category = [
    section('Car', number('mass', 1500, 'kg')),
    section('Drivetrain', string('type', 'FWD')),
    ...['Front', 'Rear'].map((end) =>
      section(
        `${end} Left Wheel`,
        number('tire height-width ratio', 50, '%'),
        number('ride height', 12, 'cm'),
      ),
    ),
  ];
  const picture = (name, colour) => ({ name, bytes: encodePng(filledImage(4, 4, colour)) });
  return [
    file(
      'wedge.acc',
      `AC3Db\nOBJECT world\nkids 1\n${poly('BODY', 'wedge', [left, right.toReversed(), ...strips])}\n`,
    ),
    file(
      'wedge.xml',
      `<!-- copyright : (C) 2001 by Bo\n GNU General Public License -->\n<params name="Club Wedge">${own.join('\n')}</params>`,
    ),
    file('club.xml', `<params name="club">${category.join('\n')}</params>`),
    file('readme.txt', 'Copyright © 2002 Al\r\n--\r\nFree Art license.\r\n'),
    picture('wedge.png', [200, 0, 0]),
    picture('rim.png', [0, 0, 200]),
  ];
}
