import { describe, expect, test } from 'vitest';
import { compileTrack } from '../../../src/track/compile/compile.ts';
import { skyStrip } from '../../../src/track/themes/sky.ts';
import { listener } from '../../support/reporter.js';
import {
  groundFinder,
  kidney,
  metresToWall,
  paperclip,
  rideOf,
  sceneOf,
  solidClearance,
  traced,
  trianglesOf,
} from './support.js';

const { sin, cos } = Math;
const lap = traced(400, kidney);
const eight = (depth) => traced(400, (a) => [400 * sin(a), depth * sin(2 * a), 5 * cos(a) + 14 * sin(a)]);

/** The lengths of the edges that only one triangle has. */
function openEdgeMetres(triangles) {
  const edges = new Map();
  for (const { points } of triangles)
    points.forEach((from, i) => edges.set(`${from} ${points[(i + 1) % 3]}`, [from, points[(i + 1) % 3]]));
  const open = [...edges.values()].filter(([from, to]) => !edges.has(`${to} ${from}`));
  return open.reduce((sum, [from, to]) => sum + Math.hypot(to[0] - from[0], to[2] - from[2]), 0);
}

describe.each([
  ['a hill', lap.map(([x, z]) => [x, z, x / 12]), {}],
  ['a figure of eight with a bridge', eight(150), {}],
  ['a shallow crossing on a slope', eight(45), {}],
  ['legs 3 m apart at different heights', paperclip(15, (a) => 12 * sin(a)), {}, 1.2],
  ['legs that overlap', paperclip(9), { width: 12 }, 1.2],
  ['a road wider than its hairpins', paperclip(20), { width: 24 }, 1.2],
  ['steep banking and wide run-off', lap, { banking: 20, runOff: 40 }],
])('%s', (_, rows, settings, clearance = 2) => {
  test('has whole ground, a smooth road and no solid near it', async () => {
    const { scene } = await sceneOf(rows, settings);
    const triangles = trianglesOf(scene.ground);
    const [across, along] = [0, 2].map((axis) => {
      const values = triangles.flatMap(({ points }) => points.map((point) => point[axis]));
      return Math.max(...values) - Math.min(...values);
    });
    expect(triangles.filter(({ area }) => area <= 0)).toEqual([]);
    expect(triangles.reduce((sum, { area }) => sum + area, 0)).toBeCloseTo(across * along, 3);
    expect(openEdgeMetres(triangles)).toBeCloseTo(2 * (across + along), 3);

    const { offRoad, jolt } = rideOf(scene);
    expect(offRoad).toBe(0);
    expect(jolt).toBeLessThan(0.04);
    expect(solidClearance(scene)).toBeGreaterThan(clearance);
  });
});

test('an assumed width gives way between close legs, and a given one does not', async () => {
  const narrowest = async (rows, settings) =>
    Math.min(...(await sceneOf(rows, settings)).scene.centreline.map(({ width }) => width));
  expect(await narrowest(paperclip(12, undefined, 800).map(([x, z]) => [x, z]))).toBeCloseTo(9.5, 0);
  expect(await narrowest(paperclip(12), { width: 12 })).toBeCloseTo(12);
  expect(await narrowest(eight(45))).toBeCloseTo(12);
});

test('a tight corner on a steep hill has no wall at its inner edge', async () => {
  const square = [
    [0, 0],
    [300, 0],
    [300, 300],
    [0, 300],
  ];
  const rows = square.flatMap(([x, z], k) => {
    const [toX, toZ] = square[(k + 1) % 4];
    return Array.from({ length: 60 }, (_, i) => [x + ((toX - x) * i) / 60, z + ((toZ - z) * i) / 60]);
  });
  const { scene } = await sceneOf(
    rows.map(([x, z]) => [x, z, 0.2 * (x + z)]),
    { width: 14 },
  );
  const road = trianglesOf(scene.ground).filter(({ surface, area }) => surface === 0 && area > 0.5);
  expect(Math.max(...road.map(({ slope }) => slope))).toBeLessThan(0.45);
});

test('a crossing is reported, and passes the checker', async () => {
  const reporter = listener();
  const { scene } = await sceneOf(eight(150), {}, reporter);
  expect(reporter.heard.filter((text) => /level crossing/.test(text))).toHaveLength(1);
  expect(compileTrack(scene).summary.lengthMetres).toBeCloseTo(2152, -1);
});

test('a twisty, hilly 7 km stays within the ground budget', async () => {
  const rows = traced(1400, (a) => [
    ...[cos(a), sin(a)].map((part) => part * (600 + 75 * sin(16 * a))),
    12 * sin(5 * a),
  ]);
  const { scene } = await sceneOf(rows, { length: 7000 });
  expect(scene.ground.surfaces.length).toBeLessThanOrEqual(16_500);
  expect(rideOf(scene).offRoad).toBe(0);
});

describe('the start', () => {
  const oval = paperclip(120, () => 0, 700).map(([x, z]) => [x + 9000, z - 500, 1200, 8]);
  const startOf = ({ scene, shift }) =>
    [0, 2].map((axis) => Math.round(scene.centreline[0].position[axis] - shift[axis]));
  const from = (first) => [...oval.slice(first), ...oval.slice(0, first)];

  test('stays on a straight, with the track centred and the grid widened both ways', async () => {
    const built = await sceneOf(from(80));
    expect(startOf(built)).toEqual([8970, -560]);
    expect(built.shift).toEqual([-9000, -1200, 500]);
    const widths = [127, -127, 300].map((i) => built.scene.centreline.at(i).width);
    expect(widths.map((width) => width.toFixed(1))).toEqual(['11.0', '11.0', '8.0']);
  });

  test('moves out of a corner, unless it is fixed', async () => {
    expect(Math.abs(startOf(await sceneOf(from(181)))[0] - 9000)).toBeLessThan(320);
    expect(startOf(await sceneOf(from(181), { start: 0 }))).toEqual([9410, -500]);
    expect(startOf(await sceneOf(oval, { start: [9100, -400] }))[1]).toBe(-440);
  });

  test('finds the straight of a circuit too small for a whole grid', async () => {
    const [east, north] = startOf(await sceneOf(paperclip(70, undefined, 100)));
    expect(Math.abs(north)).toBe(35);
    expect(Math.abs(east)).toBeLessThan(45);
  });

  test('keeps its place when the lap is reversed', async () => {
    const built = await sceneOf(from(80), { reverse: true });
    const [first, second] = built.scene.centreline;
    expect(startOf(built)).toEqual([8970, -560]);
    expect(second.position[0]).toBeLessThan(first.position[0]);
  });
});

test.each([false, true])('corners lean inward and have kerbs (reversed: %s)', async (reverse) => {
  const { scene } = await sceneOf(
    traced(200, (a) => [140 * cos(a), 140 * sin(a)]),
    { banking: 10, reverse },
  );
  const groundAt = groundFinder(scene.ground);
  const [inner, outer] = [groundAt(0, 136), groundAt(0, 144)];
  expect((outer.height - inner.height) / 8).toBeCloseTo(Math.tan(Math.PI / 18), 2);
  expect([133.4, 130].map((z) => groundAt(0, z).surface)).toEqual([16, 10]);
});

describe('walls', () => {
  test('legs 4 m apart share a barrier', async () => {
    const { scene } = await sceneOf(paperclip(16), { start: 200 });
    expect(metresToWall(scene, 15, -1)).toBeCloseTo(2, 1);
  });

  // The lap turns left, so its outside is on the right.
  test.each([
    ['all', [true, true, true, true]],
    ['outside', [false, true, false, true]],
    ['corners', [false, false, false, true]],
    ['none', [false, false, false, false]],
  ])('%s stand where they should, and the world is closed', async (walls, expected) => {
    const { scene } = await sceneOf(paperclip(160), { walls, start: 200, buildings: false });
    const [straight, corner] = [15, 162];
    const isWalled = [straight, corner].flatMap((i) =>
      [-1, 1].map((side) => metresToWall(scene, i, side) < 30),
    );
    expect(isWalled).toEqual(expected);
    for (let i = 0; i < scene.centreline.length; i += 3) expect(metresToWall(scene, i, 1)).toBeLessThan(400);
  });
});

test('braking boards count down to a slow corner, on its outer side', async () => {
  const { scene } = await sceneOf(
    paperclip(60, () => 0, 600),
    { start: 300 },
  );
  const boards = scene.signs.filter(({ foot }) => foot[2] < 0);
  expect(boards.map(({ visuals }) => visuals[0].texture)).toEqual([
    'pdbrake50.tex',
    'pdbrake100.tex',
    'pdbrake150.tex',
  ]);
  boards.forEach(({ foot }, i) => {
    expect(Math.abs(300 - 50 * (i + 1) - foot[0])).toBeLessThan(10);
    expect(foot[2]).toBeLessThan(-38);
  });
});

test('the sky joins itself, and its top is one colour', () => {
  const { width, height, data } = skyStrip();
  const red = (x, y) => data[4 * (y * width + x)];
  const step = (from, to) =>
    Math.max(...Array.from({ length: height }, (_, y) => Math.abs(red(from, y) - red(to, y))));
  expect(step(width - 1, 0)).toBeLessThan(20);
  expect(step(width / 2, 0)).toBeGreaterThan(40);
  expect(new Set(Array.from({ length: width }, (_, x) => red(x, 1))).size).toBe(1);
});
