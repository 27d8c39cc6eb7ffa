// A small TORCS track, written out as its tools would: the test oval, 12 m wide, with sides and barriers.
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

/** The model, then its XML. The lap starts at (-110, 0, 50), heading east. */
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
