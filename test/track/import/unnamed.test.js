// Models in which no object is named as road.
import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { silent } from '../../../src/base/reporter.ts';
import { decodeText, encodeText } from '../../../src/base/text.ts';
import { decodeImage } from '../../../src/media/image-file.ts';
import { writeObj } from '../../../src/media/model-file.ts';
import { newMaterial, newObject } from '../../../src/media/parts.ts';
import { importTrackScene, itemsOfModel } from '../../../src/track/import/import-track.ts';
import { roleOf } from '../../../src/track/import/label/object-list.ts';
import { simplifiedPanels } from '../../../src/track/import/solids/wall-runs.ts';
import { FIELD, band, block, mesh, offOval, oval, quad, road, sheet } from '../../support/track-models.js';
import { asked, imported } from './judge.js';

const CLOCKWISE = { direction: 'clockwise' };
const questionOf = (objects, options) => imported(objects, options).catch((error) => error);
const ring = (from, to, material, steps) => mesh('Plane', band(oval, [from], [to], steps), material);
const pictured = (name) => newMaterial('Material', { texture: { name } });
const field = () => mesh('Grid', sheet(FIELD, -0.05, 4));

const painted = (...colour) => newMaterial(colour.join('_'), { colour: [...colour, 1] });
const [DARK, WHITE, GREEN] = [painted(0.2, 0.2, 0.2), painted(1, 1, 1), painted(0.2, 0.5, 0.1)];
const lawn = (material = GREEN) => mesh('Grid', sheet(FIELD, -0.05, 4), material);

/** An OBJ that has no names of objects. */
async function plainObj(name, objects) {
  const [{ bytes }, ...others] = await writeObj({ objects }, 'a.obj');
  return inputAmong({ name, bytes: encodeText(decodeText(bytes).replace(/^o .*$/gm, '')) }, others);
}

/** The lap's width, and how far it strays from the middle of the oval. */
const lapOf = ({ scene: { centreline } }) => ({
  width: Math.round(centreline[0].width),
  stray: Math.round(Math.max(...centreline.map(({ position }) => Math.abs(offOval(position))))),
});

/** The oval runs east along its northern side. */
const isClockwise = ({ scene: { centreline } }) => {
  const [[x, , z], [nextX]] = centreline.map(({ position }) => position);
  return nextX > x === z > 0;
};

describe('the direction', () => {
  test('is asked for, with a picture of each way', async () => {
    const { code, choices, picture } = await questionOf([ring(-6, 6), field()]);
    expect([code, choices.map(({ value }) => value)]).toEqual([
      'scene/direction-unclear',
      ['clockwise', 'anticlockwise'],
    ]);
    expect((await decodeImage({ name: 'a.png', bytes: picture })).width).toBe(1120);
  });

  test.each(['clockwise', 'anticlockwise'])('is %s when that is the answer', async (direction) => {
    expect(isClockwise(await imported([ring(-6, 6)], { direction }))).toBe(direction === 'clockwise');
  });

  test('is that of a start marker', async () => {
    // prettier-ignore
    const axes = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];
    const start = newObject('start', [], { position: [40, 0, 50], axes });
    expect(isClockwise(await imported([ring(-6, 6), start]))).toBe(false);
  });

  test('is not shown by a painted start line', async () => {
    const line = mesh('start', sheet([234, 0, 246, 1], 0.01));
    expect((await questionOf([ring(-6, 6), line])).code).toBe('scene/direction-unclear');
    expect((await imported([mesh('Road', road()), line])).notes).toContain(
      'The lap runs anticlockwise, as no',
    );
  });

  test('is that of a drawn centreline', async () => {
    const points = Array.from({ length: 40 }, (_, at) =>
      newObject(`centreline.${at}`, [], { position: oval(0.2 - at / 40) }),
    );
    expect(isClockwise(await imported([ring(-6, 6), ...points]))).toBe(false);
  });
});

describe('the road', () => {
  const halves = (from, to) => [
    ring(from, to, undefined, { to: 0.5 }),
    ring(from, to, undefined, { from: 0.5 }),
  ];
  const lanes = [-6, -3, 0, 3].flatMap((from) => band(oval, [from], [from + 3]));

  test.each([
    ['in pieces, between two verges', () => [...halves(-6, 6), ring(-14, -6), ring(6, 14)]],
    ['in four lanes', () => [mesh('Plane', lanes), field()]],
    ['short of a quad', () => [mesh('Plane', road().toSpliced(20, 2)), field()]],
    [
      'named by its picture, beside a wider verge',
      () => [ring(-6, 6, pictured('tarmac.png')), ring(-20, -6)],
    ],
    [
      'named by its picture, and no row of quads',
      () => {
        const fans = road().flatMap((corners) => {
          const middle = [0, 1, 2].map(
            (axis) => 0.6 * corners[0][axis] + 0.3 * corners[1][axis] + 0.1 * corners[2][axis],
          );
          return corners.map((corner, at) => [corner, corners[(at + 1) % 3], middle]);
        });
        return [mesh('Plane', fans, pictured('tarmac.png')), field()];
      },
    ],
  ])('is found when it is %s', async (_, objects) => {
    const track = await imported(objects(), CLOCKWISE);
    expect(lapOf(track)).toEqual({
      width: expect.toSatisfy((width) => width >= 12 && width <= 14),
      stray: 0,
    });
  });

  test('is told from paving that has the same material', async () => {
    const asphalt = newMaterial('asphalt');
    const track = await imported([ring(-6, 6, asphalt), ring(-16, -6, asphalt, { to: 0.6 }), field()]);
    expect([lapOf(track), track.at(80, 60).surface]).toEqual([{ width: 12, stray: 0 }, 0]);
  });

  test('is asked for when two strips are alike, and the answer is followed', async () => {
    const objects = [ring(-6, 6), ring(-17, -6)];
    const { code, choices } = await questionOf(objects, CLOCKWISE);
    expect([code, choices.length]).toEqual(['scene/lap-unclear', 3]);
    const { value: loop } = choices.find(({ label }) => label.includes('12 m wide'));
    expect(lapOf(await imported(objects, { loop, ...CLOCKWISE }))).toEqual({ width: 12, stray: 0 });
  });

  test.each([
    ['a narrower lane', (asphalt) => [ring(-7, 2, asphalt), ring(2, 7, asphalt)], 14],
    ['edge strips', (asphalt) => [ring(-6, 6, asphalt), ring(-7, -6, asphalt), ring(6, 7, asphalt)], 14],
    ['a gap', (asphalt) => [mesh('Plane', road().toSpliced(20, 2), asphalt)], 12],
  ])('that a material names is all of it, with no question, when it has %s', async (_, objects, width) => {
    expect(lapOf(await imported([...objects(newMaterial('asphalt')), field()]))).toEqual({ width, stray: 0 });
  });

  test('may be two lanes and the line between them', async () => {
    const objects = [ring(-6, -0.1, DARK), ring(-0.1, 0.1, WHITE), ring(0.1, 6, DARK), lawn()];
    const track = await imported(objects, { loop: 3, ...CLOCKWISE });
    expect([lapOf(track), track.at(80, 50).surface]).toEqual([{ width: 12, stray: 0 }, 0]);
  });

  test('is said to have two ends', async () => {
    const { code, message } = await questionOf([ring(-6, 6, DARK, { to: 0.8 }), lawn()]);
    expect([code, message]).toEqual(['scene/open-road', expect.stringContaining('(-110.0, 0.0, 50.0)')]);
  });

  test('is not found at the wrong scale, and the remedy says so', async () => {
    expect((await questionOf([ring(-6, 6), field()], { scale: 0.1 })).message).toContain(
      '52 m across; --scale',
    );
  });

  test('is asked for when only a verge closes', async () => {
    const objects = [ring(-6, 6, undefined, { to: 0.9 }), ring(-14, -6)];
    expect((await questionOf(objects, CLOCKWISE)).code).toBe('scene/lap-unclear');
  });

  test('is not all of an OBJ whose file is named as road', async () => {
    const objects = [ring(-6, 6, newMaterial('a')), mesh('b', sheet(FIELD, -0.05), newMaterial('b'))];
    const [{ bytes }] = await writeObj({ objects }, 'a.obj');
    const text = decodeText(bytes).replace(/^(o|mtllib) .*$/gm, '');
    const input = inputAmong({ name: 'old-road.obj', bytes: encodeText(text) });
    expect(lapOf(await importTrackScene(input, CLOCKWISE))).toEqual({ width: 12, stray: 0 });
    expect((await itemsOfModel(input, silent)).map(roleOf).sort()).toEqual(['grass', 'road']);
  });
});

describe('an OBJ that is named only by its file', () => {
  test.each([
    ['track.obj', () => [ring(-6, 6, DARK), lawn()]],
    ['road.obj', () => [ring(-6, 0, DARK), ring(0, 6, WHITE)]],
    ['terrain.obj', () => [ring(-6, 6, newMaterial('road')), lawn(), ring(20, 30, WHITE)]],
  ])('builds as %s with no question', async (name, objects) => {
    const track = await importTrackScene(await plainObj(name, objects()));
    expect([lapOf(track), isClockwise(track), asked(track.scene).at(80, 80)?.surface]).toEqual([
      { width: 12, stray: 0 },
      true,
      name === 'road.obj' ? undefined : 10,
    ]);
  });

  test('does not make cliffs of its trees', async () => {
    const trees = Array.from({ length: 40 }, (_, at) => block([-100 + 7 * at, 0, 0], [4, 20, 4])).flat();
    const objects = [ring(-6, 6, DARK), lawn(painted(0.5, 0.4, 0.2)), mesh('a', trees, WHITE)];
    const track = await importTrackScene(await plainObj('dirt-3.obj', objects), CLOCKWISE);
    expect([lapOf(track), asked(track.scene).isSolid([-100, 1, 2.2])]).toEqual([
      { width: 12, stray: 0 },
      false,
    ]);
  });

  test('does not pave its green verges', async () => {
    const input = await plainObj('road.obj', [ring(-6, 6, DARK), ring(-12, -6, GREEN), ring(6, 12, GREEN)]);
    expect(lapOf(await importTrackScene(input, CLOCKWISE))).toEqual({ width: 12, stray: 0 });
  });
});

test('paint on the road is only drawn, and a grey side road is paving', async () => {
  const paint = mesh('Paint', band(oval, [-0.2, 0.01], [0.2, 0.01]), WHITE);
  const side = mesh('Side', sheet([70, -44, 80, 44]), painted(0.3, 0.3, 0.3));
  const { at, notes } = await imported([ring(-6, 6, DARK), paint, side, lawn()], CLOCKWISE);
  expect(notes).toMatch(/Drawn but not solid.*"Paint"/);
  expect(at(75, 0).surface).toBe(0);
});

test('what lies round the road is ground, wall or scenery by its slope and its picture', async () => {
  const { at, isSolid } = await imported(
    [
      ring(-6, 6),
      field(),
      mesh('A', sheet([0, 56, 60, 70]), pictured('sand.png')),
      mesh('B', band(oval, [9, 0], [9, 1.2])),
      mesh('Card', quad([100, 0, 53], [100, 9, 53], [100, 9, 62], [100, 0, 62])),
      mesh('Bridge', [...sheet([120, -100, 150, 100], 9, 8), ...block([135, 0, 0], [2, 9, 2])]),
    ],
    CLOCKWISE,
  );
  expect([at(30, 50), at(30, 60), at(80, 60)].map(({ surface }) => surface)).toEqual([0, 20, 10]);
  expect(at(135, 80).height).toBeCloseTo(-0.05);
  expect([isSolid([30, 0.6, 41.4]), isSolid([100.4, 0.6, 55])]).toEqual([true, false]);
});

test('the sides of a thin post are not joined into a wall of no length', () => {
  const corner = (at) => [0.04 * Math.sin((at * Math.PI) / 4), 0, 0.04 * Math.cos((at * Math.PI) / 4)];
  const sides = Array.from({ length: 8 }, (_, at) => ({
    from: corner(at),
    to: corner(at + 1),
    bottom: 0,
    top: 1,
  }));
  const [{ from, to }] = simplifiedPanels(sides);
  expect(Math.hypot(from[0] - to[0], from[2] - to[2])).toBeGreaterThan(0.03);
});
