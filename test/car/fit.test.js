import { describe, expect, it } from 'vitest';
import { replaceBody } from '../../src/jobs/edit-car-body.ts';
import { meshBounds } from '../../src/mesh/mesh.ts';
import { rotated } from '../../src/geometry/series.ts';
import { add } from '../../src/geometry/vector.ts';
import { box, built, disc, estate, fitted, objFiles, prism, shell, sourceOf, wheels } from './models.js';

const near = (value, digits = 2) => expect.closeTo(value, digits);

const asModelled = {
  length: near(4.2),
  width: near(1.8),
  height: near(1.2),
  wheelbase: near(2.6),
  clearance: near(0.2),
  front: { track: near(1.6), tyreRadius: near(0.33), tyreWidth: near(0.24) },
  rear: { track: near(1.5), tyreRadius: near(0.33), tyreWidth: near(0.24) },
};

const turned = (degrees) => {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return ([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin];
};

/** The same about the x axis, and about the z axis. */
const pitched =
  (degrees) =>
  ([x, y, z]) =>
    rotated(turned(degrees)([z, x, y]), 1);
const rolled =
  (degrees) =>
  ([x, y, z]) =>
    rotated(turned(degrees)([y, z, x]), 2);

const middleAxle = [-0.87, 0.63].map((x) => disc('thing', 'black', [x, x + 0.24], [-0.45, 0.33], 0.33));

describe('an unnamed model in one mesh', () => {
  it.each([
    ['as it is', (point) => point, '+z', '+y'],
    ['facing backwards', turned(180), '-z', '+y'],
    ['lying along x', turned(90), '+x', '+y'],
    ['left at an angle', turned(-27), '+z', '+y'],
    ['left nose down', pitched(4), '+z', '+y'],
    ['left nose up', pitched(-1.5), '+z', '+y'],
    ['tilted about every axis', (point) => turned(30)(pitched(12)(rolled(8)(point))), '+z', '+y'],
    ['with z up', ([x, y, z]) => [x, -z, y], '-y', '+z'],
    ['with z up, along x', ([x, y, z]) => [-z, -x, y], '-x', '+z'],
    ['upside down', ([x, y, z]) => [-x, -y, z], '+z', '-y'],
    ['mirrored', ([x, y, z]) => [x, y, -z], '-z', '+y'],
    ['far from the origin', ([x, y, z]) => [x + 30, y - 7, z + 100], '+z', '+y'],
  ])('is stood on its wheels %s', async (_, move, nose, up) => {
    const { assumptions, body } = await fitted(objFiles(estate(), { move, isMerged: true }));
    expect(assumptions).toMatchObject({ nose, up, wheelsFrom: 'model', chassis: asModelled });
    // The origin is on the underside, midway between the axles.
    expect(meshBounds(body)).toEqual({
      min: [near(-0.9), near(0), near(-2.1)],
      max: [near(0.9), near(1.2), near(2.1)],
    });
  });

  it.each([0.01, 2.5, 39.37, 1000])('is made 4.4 m long when it is %f times too large', async (factor) => {
    const { chassis } = (
      await fitted(objFiles(estate(), { move: (point) => point.map((value) => value * factor) }))
    ).assumptions;
    expect(chassis).toMatchObject({ length: near(4.4), wheelbase: near((2.6 * 4.4) / 4.2) });
  });
});

describe('the nose', () => {
  const slab = box('body', 'paint', [-0.9, 0.9], [0.2, 1], [-2, 2.2]);

  it('follows names before shape', async () => {
    const misnamed = wheels((axle) => (axle === 'front' ? 'Wheel_RL.001' : 'WheelFL'));
    expect((await fitted(objFiles([shell(), ...misnamed]))).assumptions).toMatchObject({
      nose: '-z',
      noseFrom: 'names',
    });
  });

  it('is away from red lamps', async () => {
    const lamps = [-0.8, 0.5].map((x) => box('thing', 'red', [x, x + 0.3], [0.5, 0.7], [2.2, 2.22]));
    expect((await fitted(objFiles([slab, ...lamps, ...wheels()]))).assumptions).toMatchObject({
      nose: '-z',
      noseFrom: 'lights',
    });
  });

  it('is not drawn to a white number plate', async () => {
    const plate = box('thing', 'white', [-0.26, 0.26], [0.4, 0.55], [2.2, 2.22]);
    expect((await fitted(objFiles([slab, plate, ...wheels()]))).assumptions.isNoseSure).toBe(false);
  });

  it('is away from the larger tyres', async () => {
    const tyres = [
      [1.4, 0.4],
      [-1.2, 0.3],
    ].flatMap(([z, radius]) =>
      [-0.9, 0.7].map((x) => disc('thing', 'black', [x, x + 0.2], [z, radius], radius)),
    );
    expect((await fitted(objFiles([slab, ...tyres]))).assumptions).toMatchObject({
      nose: '-z',
      noseFrom: 'tyres',
    });
  });

  const cab = (material, from, to) => box('thing', material, [-0.8, 0.8], [1, 1.7], [from, to]);
  const mirrors = (z) =>
    [-1.05, 0.8].map((x) => box('thing', 'paint', [x, x + 0.25], [1.15, 1.35], [z, z + 0.1]));
  const lorry = [slab, cab('paint', 1, 2.2), ...wheels()];
  const wedge = prism(
    'body',
    'paint',
    [-0.9, 0.9],
    [
      [-2, 0.2],
      [2.2, 0.2],
      [2.2, 0.35],
      [-2, 1.1],
    ],
  );

  describe.each([
    [0, '+z'],
    [180, '-z'],
    [90, '+x'],
    [270, '-x'],
  ])('of a plain model turned by %i°', (degrees, nose) => {
    it.each([
      ['a cab-over lorry with mirrors', 'mirrors', [...lorry, ...mirrors(1.9)]],
      ['a windscreen', 'glass', [...lorry, box('thing', 'glass', [-0.7, 0.7], [1.1, 1.6], [2.2, 2.21])]],
      ['twin axles', 'tyres', [...lorry, ...middleAxle]],
    ])('is found from %s', async (_, noseFrom, pieces) => {
      const { assumptions } = await fitted(objFiles(pieces, { move: turned(degrees) }));
      expect(assumptions).toMatchObject({ nose, noseFrom, isNoseSure: true });
    });
  });

  it.each([
    ['a cabin set back', [slab, cab('paint', -1.1, 0.6), ...wheels()]],
    ['a wedge', [wedge]],
  ])('is found from the shape of %s only where glTF would have it too', async (_, pieces) => {
    const found = async (degrees) => (await fitted(objFiles(pieces, { move: turned(degrees) }))).assumptions;
    expect(await found(0)).toMatchObject({ nose: '+z', noseFrom: 'shape', isNoseSure: true });
    expect(await found(180)).toMatchObject({ isNoseSure: false });
    expect(await found(270)).toMatchObject({ nose: '-x', isNoseSure: false });
  });

  it.each([0, 180])('of a plain pickup turned by %i° is asked for, with a picture', async (degrees) => {
    const bonnet = box('thing', 'paint', [-0.9, 0.9], [1, 1.25], [0.2, 2.2]);
    const files = objFiles([slab, bonnet, cab('paint', 0.2, 1.5), ...wheels()], { move: turned(degrees) });
    const { code, picture } = await built(files).catch((error) => error);
    expect([code, String.fromCharCode(...picture.subarray(1, 4))]).toEqual(['car/nose-unclear', 'PNG']);
  });

  it('is either end of a model whose ends are alike', async () => {
    const { summary } = await built(objFiles([slab, ...wheels()], { move: turned(90) }));
    expect(summary.assumptions).toMatchObject({ nose: '+x', noseFrom: 'symmetry' });
  });

  it('must be given when it is a toss-up', async () => {
    const files = objFiles(lorry, { move: turned(270) });
    await expect(built(files)).rejects.toThrow(/^model\.obj: .*which end.* --nose \+x or --nose -x/);
    const { file, summary } = await built(files, { body: { nose: '-x' } });
    expect(summary.assumptions.chassis).toMatchObject({ front: { track: near(1.6) } });
    await expect(replaceBody(file, await sourceOf(files))).rejects.toThrow(/which end/);
  });

  it.each(['flip', '-z'])('is corrected by %s', async (nose) => {
    const { assumptions } = await fitted(objFiles(estate()), { body: { nose } });
    expect(assumptions).toMatchObject({ nose: '-z', chassis: { front: { track: near(1.5) } } });
  });
});

describe('the wheels', () => {
  it('are not the steering wheel or the spare, which stay in the body', async () => {
    const others = [
      disc('Wheel', 'black', [0.3, 0.34], [0.4, 0.9], 0.2),
      disc('wheel_5', 'black', [-0.1, 0.1], [-1, 1.73], 0.33),
    ];
    const { chassis } = (await fitted(objFiles([...estate(), ...others]))).assumptions;
    expect(chassis).toMatchObject({ wheelbase: near(2.6), height: near(1.86) });
  });

  it.each([1, 2])('do not hang from the body when only %i of them are modelled', async (count) => {
    expect((await fitted(objFiles([shell(), ...wheels().slice(0, count)]))).assumptions).toMatchObject({
      leftOut: ['thing'],
      chassis: { width: near(1.8), height: near(1.2) },
    });
  });

  it('take their rims and nuts with them', async () => {
    const rims = wheels().map(({ points }) =>
      disc('thing', 'white', [points[0][0] - 0.02, points[0][0] + 0.26], [points[3][2], 0.33], 0.25),
    );
    expect((await fitted(objFiles([...estate(), ...rims]))).assumptions.chassis).toMatchObject({
      clearance: near(0.2),
      width: near(1.8),
    });
  });

  const cube = (name, material, across, [z, y], radius) =>
    box(name, material, across, [y - radius, y + radius], [z - radius, z + radius]);

  it('may be square if they are named, by the model or by the user', async () => {
    const named = await fitted(objFiles([shell(), ...wheels(() => 'tire', cube)]));
    const picked = await fitted(objFiles([shell(), ...wheels((axle) => `${axle}.002`, cube)]), {
      wheels: { objects: ['Front', 'rear'] },
    });
    expect([named.assumptions.chassis, picked.assumptions.chassis]).toMatchObject([asModelled, asModelled]);
  });

  it('are the outer axles of three', async () => {
    expect((await fitted(objFiles([...estate(), ...middleAxle]))).assumptions).toMatchObject({
      axleCount: 3,
      chassis: asModelled,
    });
  });

  const withLowerEdge = (bump) => {
    const around = (z) => Array.from({ length: 13 }, (_, i) => bump(z, (Math.PI * i) / 12));
    return prism(
      'body',
      'paint',
      [-0.9, 0.9],
      [[-2, 0.3], ...around(-1.2), ...around(1.4), [2.2, 0.3], [2.2, 0.75], [0.3, 1.4], [-2, 1.4]],
    );
  };

  it('fill the arches of a body that has none', async () => {
    const arched = withLowerEdge((z, angle) => [z - 0.36 * Math.cos(angle), 0.3 + 0.36 * Math.sin(angle)]);
    const { assumptions, body } = await fitted(objFiles([arched]));
    expect(assumptions).toMatchObject({
      wheelsFrom: 'arches',
      chassis: { wheelbase: near(2.6, 1), front: { tyreRadius: near(0.34, 1) } },
    });
    expect(meshBounds(body).max[2]).toBeCloseTo(2.1, 1);
  });

  it('are cut from a body that they are one mesh with', async () => {
    const { assumptions } = await fitted(
      objFiles([withLowerEdge((z, angle) => [z - 0.3 * Math.cos(angle), 0.3 - 0.3 * Math.sin(angle)])]),
    );
    expect(assumptions).toMatchObject({
      wheelsFrom: 'fused',
      chassis: { wheelbase: near(2.6, 1), clearance: near(0.3, 1) },
    });
  });

  it('are estimated for a plain body, and can be set', async () => {
    expect((await fitted(objFiles([shell()]))).assumptions).toMatchObject({
      wheelsFrom: 'proportions',
      chassis: { wheelbase: near(2.52) },
    });
    const set = await fitted(objFiles([shell()]), {
      wheels: { wheelbase: '2,700 mm', frontOverhang: 0.5, rideHeight: '4 in' },
    });
    expect(set.assumptions.chassis).toMatchObject({ wheelbase: near(2.7), clearance: near(0.1016, 4) });
    expect(meshBounds(set.body).max[2]).toBeCloseTo(1.85);
  });
});

it('lays a plain slab with no wheels flat, whichever axis is up', async () => {
  const slab = box('body', 'paint', [-0.9, 0.9], [0, 1], [-2, 2]);
  expect((await fitted(objFiles([slab], { move: ([x, y, z]) => [z, x, y] }))).assumptions.up).toBe('+z');
});

it.each([
  ['a floor', [box('Plane', 'white', [-5, 5], [-0.01, 0], [-5, 5])]],
  ['a podium', [box('Cylinder', 'white', [-4, 4], [-0.4, 0], [-4, 4])]],
  [
    'a mat on a floor',
    [
      box('Plane', 'white', [-9, 9], [-0.02, -0.01], [-9, 9]),
      box('Mat', 'red', [-2, 2], [-0.01, 0], [-3, 3]),
    ],
  ],
  ['a cube that lies far off', [box('Cube', 'white', [6, 8], [-1, 1], [9, 11])]],
])('leaves out %s, and names it', async (_, scenery) => {
  expect((await fitted(objFiles([...scenery, ...estate()]))).assumptions).toMatchObject({
    leftOut: scenery.map(({ name }) => name),
    chassis: asModelled,
  });
});

it('measures steered wheels as if they were straight', async () => {
  const steered = wheels().map((wheel, at) => {
    const hubX = at === 0 ? -0.8 : 0.8;
    const steer = ([x, y, z]) => add(turned(25)([x - hubX, y, z - 1.4]), [hubX, 0, 1.4]);
    return at < 2 ? { ...wheel, points: wheel.points.map(steer) } : wheel;
  });
  const { front } = (await fitted(objFiles([shell(), ...steered]))).assumptions.chassis;
  expect(front).toEqual({ track: near(1.6), tyreRadius: near(0.33), tyreWidth: near(0.24, 1) });
});

it.each([
  ['differentials', (z) => [disc('thing', 'black', [-0.15, 0.15], [z, 0.25], 0.15)]],
  ['brake discs', (z) => [-0.8, 0.78].map((x) => disc('thing', 'black', [x, x + 0.02], [z, 0.33], 0.16))],
])('does not take %s for wheels', async (_, partsAt) => {
  const { assumptions } = await fitted(objFiles([shell(), ...[1.4, -1.2].flatMap(partsAt)]));
  expect(assumptions.wheelsFrom).not.toBe('model');
  expect(assumptions.chassis.front.tyreRadius).toBeGreaterThan(0.25);
});

it('leaves out a shadow on the road, which would pass for the underside', async () => {
  const shadow = box('thing', 'black', [-0.8, 0.8], [0.004, 0.005], [-1.9, 2]);
  expect((await fitted(objFiles([shadow, ...estate()]))).assumptions.chassis).toMatchObject(asModelled);
});

it('names a forgotten cube that keeps the wheels off the road', async () => {
  const files = objFiles([box('Cube', 'white', [-1, 1], [-1, 1], [-1, 1]), ...estate()]);
  await expect(fitted(files)).rejects.toThrow(/below them in "Cube"\..*--leave-out/);
  expect((await fitted(files, { body: { leaveOut: ['Cube'] } })).assumptions.chassis).toMatchObject(
    asModelled,
  );
});

it('lists the objects when one that is named is not there', async () => {
  await expect(fitted(objFiles(estate()), { body: { leaveOut: ['driver'] } })).rejects.toThrow(
    /no object called "driver".*"body"/,
  );
});
