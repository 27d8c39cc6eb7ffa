import { describe, expect, test } from 'vitest';
import { column, loopCurvatures, loopLength } from '../../../src/geometry/polyline.ts';
import { chooseLap } from '../../../src/track/centreline/choose-lap.ts';
import { cleanLoop } from '../../../src/track/centreline/clean.ts';
import { outlinePoint } from '../../../src/track/centreline/drawing.ts';
import { listener } from '../../support/reporter.js';
import { distanceToLoop, kidney, paperclip, shaken, traced } from '../outline/support.js';

const lap = traced(400, kidney);
const asPoints = (rows) => rows.map((row) => outlinePoint(...row));
const LAP_METRES = loopLength(asPoints(lap));

function cleaned(lines, { scale = 'metres', ...options } = {}) {
  const reporter = listener();
  const strokes = lines.map((rows, i) => ({ name: `Line ${'ABCDEF'[i]}`, points: asPoints(rows) }));
  const { points } = cleanLoop(
    chooseLap({ strokes, scale }, options, reporter).points,
    { scale, ...options },
    reporter,
  );
  return { points, said: reporter.heard.join('\n') };
}

const strayFrom = (truth, points) => Math.max(...points.map(([x, , z]) => distanceToLoop([x, z], truth)));
const totalTurning = (points) => loopCurvatures(points).reduce((sum, bend) => sum + 2 * Math.abs(bend), 0);
const withSpike = lap.with(50, [lap[50][0] + 60, lap[50][1] + 60]);

/** Each error is mostly that of the fix before, as with a real receiver. */
function wandering(rows) {
  const errors = shaken(
    rows.map(() => [0, 0]),
    0.4,
  );
  errors.forEach((error, i) => i > 0 && error.forEach((_, k) => (error[k] += 0.95 * errors[i - 1][k])));
  return rows.map(([x, z], i) => [x + errors[i][0], z + errors[i][1]]);
}

describe('finding the lap', () => {
  test.each([
    ['its first point repeated', [[...lap, lap[0]]], 0.1],
    ['an overshoot', [[...lap, ...lap.slice(0, 3)]], 0.1],
    ['a gap of 3%', [lap.slice(0, -16)], 1.5],
    ['a wild fix', [withSpike], 0.2],
    ['every eighth point', [lap.filter((_, i) => i % 8 === 0)], 1.5],
    ['jitter of 1 m', [shaken(lap, 1)], 2],
    ['errors that wander', [wandering(lap)], 4],
    [
      'coordinates rounded to 2 m',
      [traced(1500, kidney).map((row) => row.map((v) => 2 * Math.round(v / 2)))],
      1.5,
      1.6,
    ],
    ['dense jitter', [shaken(traced(5000, kidney), 1)], 1.5],
    [
      'a way in and several laps',
      [shaken([[700, 0], [600, 20], [500, 40], ...lap, ...lap, ...lap.slice(0, 99)], 0.5)],
      2,
    ],
    ['a copy of itself and a pit lane', [lap, lap.slice(10, 60), shaken(lap, 0.1)], 0.1],
    [
      'pieces in order, one backwards',
      [lap.slice(0, 101), lap.slice(100, 301).reverse(), lap.slice(300)],
      0.1,
    ],
  ])('a line with %s gives the same smooth lap', (_, lines, metres, weave = 1.3) => {
    const { points } = cleaned(lines);
    expect(strayFrom(lap, points)).toBeLessThan(metres);
    expect(loopLength(points) / LAP_METRES).toBeCloseTo(1, 2);
    expect(totalTurning(points)).toBeLessThan(weave * totalTurning(cleaned([lap]).points));
  });

  test('two edges give the middle of the road, and its width', () => {
    const ring = (radius) => traced(200, (a) => [radius * Math.cos(a), radius * Math.sin(a)]);
    const { points } = cleaned([ring(205), ring(196).reverse()]);
    expect(strayFrom(ring(200.5), points)).toBeLessThan(0.1);
    expect(points[7][3]).toBeCloseTo(9, 1);
  });

  test('pieces join in any order, and across wide gaps only on request', () => {
    const pieces = [0, 200, 100, 300].map((from) => lap.slice(from, from + 101));
    expect(strayFrom(lap, cleaned(pieces).points)).toBeLessThan(0.1);
    const apart = pieces.map((piece) => piece.slice(0, 85));
    expect(() => cleaned(apart)).toThrow(/4 separate pieces.*--join/);
    expect(loopLength(cleaned(apart, { join: true }).points) / LAP_METRES).toBeCloseTo(1, 1);
  });

  test('thousands of separate strokes, as from a CAD program, are one lap', () => {
    const fine = traced(3000, kidney);
    const { points } = cleaned(fine.map((from, i) => [from, fine[(i + 1) % fine.length]]));
    expect(strayFrom(lap, points)).toBeLessThan(0.1);
  });

  test('several circuits are listed, and one is chosen by name or number', () => {
    const lines = [lap, lap.map(([x, z]) => [x / 2, z / 2])];
    expect(() => cleaned(lines)).toThrow(/2 circuits.*--line.*\n {2}1: "Line A".*\n {2}2: "Line B"/);
    for (const line of ['line b', 2])
      expect(loopLength(cleaned(lines, { line }).points) / LAP_METRES).toBeCloseTo(0.5, 2);
  });

  test.each([
    ['three quarters of a lap', [lap.slice(0, 300)], {}, /not a loop.*apart/],
    ['pieces that do not meet', [lap.slice(0, 100), lap.slice(200, 300)], {}, /do not join/],
    ['a sorted table', [lap.toSorted((a, b) => a[0] - b[0])], {}, /not in driving order/],
    ['a way there and back', [paperclip(0.01)], {}, /doubles back/],
    ['kilometres', [lap.map(([x, z]) => [x / 1000, z / 1000])], {}, /only 2\.\d+ m long.*--length/],
    ['millimetres', [lap.map(([x, z]) => [x * 1000, z * 1000])], {}, /--length/],
    ['a drawing with no length', [lap], { scale: 'none' }, /no scale.*--length/],
  ])('%s is refused with the cause', (_, lines, options, message) => {
    expect(() => cleaned(lines, options)).toThrow(message);
  });
});

describe('shaping the lap', () => {
  test('four corners keep their straights', () => {
    const corners = [
      [0, 0],
      [600, 0],
      [600, 300],
      [0, 300],
    ];
    const { points } = cleaned([corners]);
    const awayFromCorners = points.filter(([x, , z]) => Math.abs(x - 300) < 250 || Math.abs(z - 150) < 100);
    expect(strayFrom(corners, awayFromCorners)).toBeLessThan(0.02);
    expect(strayFrom(corners, points)).toBeLessThan(5);
  });

  test('a few evenly spaced points are a curve, not a polygon', () => {
    const { points } = cleaned([traced(12, (a) => [300 * Math.cos(a), 300 * Math.sin(a)])]);
    expect(Math.max(...points.map(([x, , z]) => Math.abs(Math.hypot(x, z) - 300)))).toBeLessThan(0.5);
  });

  test('a hairpin drawn as one sharp point is kept', () => {
    const rows = [...lap.slice(0, 100), [20, 700], ...lap.slice(125)];
    expect(Math.max(...column(cleaned([rows]).points, 2))).toBeGreaterThan(550);
  });

  test('a hairpin too tight for a car is swung wider, not shortened', () => {
    const { points, said } = cleaned([paperclip(8)]);
    expect(1 / Math.max(...loopCurvatures(points).map(Math.abs))).toBeGreaterThan(5.5);
    expect(Math.max(...column(points, 0))).toBeGreaterThan(200);
    expect(said).toMatch(/Eased 2 corners/);
  });

  test('a kart track of 160 m is long enough, and one of 140 m is not', () => {
    const ring = (metres) => traced(60, (a) => [Math.cos(a), Math.sin(a)].map((v) => (v * metres) / 6.283));
    expect(loopLength(cleaned([ring(160)]).points)).toBeCloseTo(160, 0);
    expect(() => cleaned([ring(140)])).toThrow(/only 140 m long, and the starting grid needs 150 m/);
  });

  test('a length resizes the lap but not the road', () => {
    const { points } = cleaned([lap.map((row) => [...row, 0, 9])], { length: 5000 });
    expect(loopLength(points)).toBeCloseTo(5000, -1);
    expect(points[7][3]).toBeCloseTo(9);
  });

  test('GPS heights lose their noise, drift and dropouts, and keep the hill', () => {
    const hill = (x) => 300 + x / 20;
    const noise = shaken(
      lap.map(() => [0]),
      1.5,
    );
    const rows = lap.map(([x, z], i) => [x, z, i === 200 ? 0 : hill(x) + noise[i][0] + i / 40]);
    const errors = cleaned([rows], { scale: 'surveyed' }).points.map(([x, y]) => y - hill(x));
    expect(Math.max(...errors) - Math.min(...errors)).toBeLessThan(3);
  });
});
