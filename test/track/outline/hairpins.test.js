import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { column, loopCurvatures, nearestIndex } from '../../../src/geometry/polyline.ts';
import { differences, largest, rangeOf } from '../../../src/geometry/series.ts';
import { buildTrack } from '../../../src/jobs/build-track.ts';
import { prepareRace } from '../../../src/jobs/race/prepare.ts';
import { withRisesLimited } from '../../../src/track/outline/levelling.ts';
import { layRoadway } from '../../../src/track/outline/roadway.ts';
import { projectLoop } from '../../../src/track/project/loops.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { acrossRoad, csvOf, groundFinder } from './support.js';

const LEG_METRES = 120;

/** Four straight legs, joined by half circles. */
function switchbacks(radius, grade) {
  const plan = [0, 1, 2, 3].flatMap((leg) => {
    const [way, north] = [leg % 2 ? -1 : 1, 2 * radius * leg];
    const along = Array.from({ length: LEG_METRES / 3 }, (_, i) => [way * (3 * i - LEG_METRES / 2), north]);
    const round = Array.from({ length: leg < 3 ? radius : 0 }, (_, i) => [
      way * (LEG_METRES / 2 + radius * Math.sin((Math.PI * i) / radius)),
      north + radius - radius * Math.cos((Math.PI * i) / radius),
    ]);
    return [...along, ...round];
  });
  return inputAmong(textFile('pass.csv', csvOf(plan.map((row, i) => [...row, 3 * grade * i]))), []);
}

async function roadOf(file, options) {
  const reporter = listener();
  const { points } = await projectLoop(file, { stage: true, ...options }, undefined, listener());
  const usual = { start: 0, banking: 'auto', style: 'circuit', corners: 'open' };
  const road = layRoadway(points, { ...usual, ...options }, reporter);
  const positions = road.points.map(({ position }) => position);
  const widthAt = (x, z) =>
    2 * road.points[nearestIndex(positions, [x + road.shift[0], 0, z + road.shift[2]])].halfWidth;
  return { ...road, positions, widthAt, notes: reporter.notes.join(), climb: rangeOf(column(points, 1)) };
}

describe('a tight corner', () => {
  test.each([
    ['on the level', 0, 8],
    ['on a slope', 0.08, 10.5],
  ])('is widened %s, and the straight is not', async (_, grade, width) => {
    const { widthAt, notes } = await roadOf(switchbacks(15, grade), { width: 6.5 });
    expect(widthAt(75, 75)).toBeCloseTo(width, 1);
    expect(widthAt(-10, 90)).toBeCloseTo(6.5, 1);
    expect(notes).toMatch(/Widened the road by up to/);
  });

  test('that is wide enough stays as it is', async () => {
    const { widthAt, notes } = await roadOf(switchbacks(15, 0), { width: 8.5 });
    expect(widthAt(75, 75)).toBeCloseTo(8.5, 3);
    expect(notes).not.toMatch(/tight|Moved/);
  });
});

describe('legs that lie close above each other', () => {
  test.each(['circuit', 'mountain'])('keep their climb, with no ramp and no kink, as a %s', async (style) => {
    const { positions, hasRetainingWalls, climb } = await roadOf(switchbacks(7, 0.1), { style });
    const heights = column(positions, 1);
    expect(hasRetainingWalls).toBe(true);
    expect(largest(differences(heights).map(Math.abs)) / 2).toBeLessThan(0.19);
    expect(rangeOf(heights)).toBeGreaterThan(0.9 * climb);
    expect(1 / largest(loopCurvatures(positions).map(Math.abs))).toBeGreaterThan(7.5);
  });

  test.each(['street', 'mountain'])(
    'have no cliff for a verge, even in the hairpins, as a %s',
    async (style) => {
      const { beside } = inputAmong(textFile('', ''), [switchbacks(9, 0.12)]);
      const project = { source: 'pass.csv', stage: true, style, trees: 0, shadows: false, buildings: false };
      const { scene } = await projectScene(project, beside, listener());
      const groundAt = groundFinder(scene.ground);
      const slopes = scene.centreline.flatMap(({ width }, i) =>
        [-1, 1].map((side) => {
          const heightAt = (metres) =>
            groundAt(...acrossRoad(scene.centreline, i, side * (1 + (2 * metres) / width))).height;
          return Math.abs(heightAt(0.7) - heightAt(0.2)) / 0.5;
        }),
      );
      expect(largest(slopes)).toBeLessThan(0.4);
    },
  );

  test('have no walls where a bank will do', async () => {
    expect((await roadOf(switchbacks(15, 0.04))).hasRetainingWalls).toBe(false);
  });

  test('are driven both ways without leaving the road', async () => {
    const options = { stage: true, style: 'circuit', width: 7, trees: 0, shadows: false };
    const { bytes } = await buildTrack(switchbacks(8, 0.12), options);
    for (const reverse of [false, true]) {
      const { race } = prepareRace({ name: 'pass.tra', bytes }, { cars: 1, laps: 1, reverse });
      while (!race.isOver) race.step();
      expect(race.incidents).toEqual([]);
    }
  });

  test('meet halfway when their rise is limited', () => {
    const [heights, steps] = [[0, 2, 4, 6, 4, 2], Array(6).fill(2)];
    const touching = [{ one: 0, other: 3, gap: 0 }];
    expect(withRisesLimited(heights, steps)).toEqual(heights);
    expect(withRisesLimited(heights, steps, touching)).toEqual([3, 3, 3, 3, 3, 3]);
  });
});
