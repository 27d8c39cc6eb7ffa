import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { checkFile } from '../../../src/check/check.ts';
import { nearestIndex } from '../../../src/geometry/polyline.ts';
import { buildTrack } from '../../../src/jobs/build-track.ts';
import { newTrack } from '../../../src/jobs/new-track.ts';
import { centreLineOf } from '../../../src/track/lines/centre-line.ts';
import { projectLoop } from '../../../src/track/project/loops.ts';
import { readProject } from '../../../src/track/project/schema.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { csvOf, distanceToLoop, groundFinder, meshOf, sceneOf } from '../outline/support.js';

const straight = (metres) => Array.from({ length: 21 }, (_, i) => [(i * metres) / 20, 0]);
const fileOf = (rows) => inputAmong(textFile('road.csv', csvOf(rows)), []);
async function loopOf(rows, options) {
  const { points, finish } = await projectLoop(
    fileOf(rows),
    { stage: true, ...options },
    undefined,
    listener(),
  );
  return { points, ends: [points[0], points[finish]] };
}
const sectorStarts = ({ centreline, finish }) =>
  centreLineOf(centreline, finish).nodes.filter(({ sector }, i, all) => sector !== all[i - 1]?.sector);

/** Four legs of 160 m, 26 m apart, that climb at 9%. */
function switchbacks() {
  const rows = [0, 1, 2, 3].flatMap((leg) => {
    const way = leg % 2 ? -1 : 1;
    const along = Array.from({ length: 32 }, (_, i) => [way * (5 * i - 80), 26 * leg]);
    const round = Array.from({ length: leg < 3 ? 8 : 0 }, (_, i) => [
      way * (80 + 13 * Math.sin((Math.PI * i) / 8)),
      26 * leg + 13 - 13 * Math.cos((Math.PI * i) / 8),
    ]);
    return [...along, ...round];
  });
  return rows.map((row, i) => [...row, 0.45 * i]);
}

describe('a stage', () => {
  test('is offered for an open road', async () => {
    await expect(buildTrack(fileOf(straight(400)))).rejects.toThrow(/--stage/);
  });

  test.each([1, -1])('may end facing its own start (%d)', async (hand) => {
    // prettier-ignore
    const corners = [[0, 0], [200, 0], [400, 0], [470, 150], [300, 400], [-250, 320], [-400, 100], [-330, 10], [-260, 0], [-200, 0]];
    const points = corners.map(([x, z]) => ({ x, z: hand * z }));
    const lap = await projectLoop(undefined, { stage: true, points }, undefined, listener());
    const plan = lap.points.map(([x, , z]) => [x, z]);
    expect(plan[lap.finish][0]).toBeCloseTo(-200, -1);
    const stage = plan.slice(0, lap.finish + 1);
    const both = [...stage, ...stage.toReversed()];
    const gaps = plan.slice(lap.finish + 50, -50).map((place) => distanceToLoop(place, both));
    expect(Math.min(...gaps)).toBeGreaterThan(30);
  });

  test.each([false, true])('has its first sector from end to end (reversed: %s)', async (reverse) => {
    const { scene, shift } = await sceneOf(straight(402), { stage: true, trees: 0, reverse });
    const ends = sectorStarts(scene).map(({ x }) => x - shift[0]);
    const [first, last] = reverse ? ends.toReversed() : ends;
    expect(Math.abs(first) + Math.abs(last - 402)).toBeLessThan(1.5);
    expect(Math.abs(sectorStarts(scene)[1].distance - 402)).toBeLessThan(1.5);
    expect(Math.abs(meshOf(scene, 'pdfinish.tex').positions[0] - shift[0] - ends[1])).toBeLessThan(1);
  });

  test('ends the race at the finish only on request, with a warning', async () => {
    const reporter = listener();
    await buildTrack(fileOf(straight(402)), { stage: true, trees: 0, endAtFinish: true }, reporter);
    expect(JSON.stringify(reporter)).toMatch(/1, 2, 1, 2.*unconfirmed/);
  });

  test('that is a drag strip has no warning, and only a note about a reversed race', async () => {
    const reporter = listener();
    const { bytes } = await buildTrack(fileOf(straight(201)), { stage: true, trees: 0 }, reporter);
    expect(reporter.warnings).toEqual([]);
    expect(checkFile({ name: 'strip.tra', bytes })).toMatchObject([
      { code: 'grid/short-stage', severity: 'note', message: expect.stringMatching(/13 in a reversed race/) },
    ]);
  });

  test.each([false, true])('is said to be widened only if it is narrow (reversed: %s)', async (reverse) => {
    for (const width of [12, 8]) {
      const reporter = listener();
      await sceneOf(straight(201), { stage: true, trees: 0, shadows: false, width, reverse }, reporter);
      expect(/Widened/.test(reporter.notes.join())).toBe(width === 8);
    }
  });

  test('on a mountain has walls between its legs, and a return road that keeps away', async () => {
    const rows = switchbacks();
    const { scene, shift } = await sceneOf(rows, { stage: true, trees: 0 });
    const { distance } = sectorStarts(scene)[1];
    const back = scene.centreline.slice(Math.round(distance / 2) + 50, -50);
    const there = [...rows, ...rows.toReversed()];
    const gaps = back.map(({ position: [x, , z] }) => distanceToLoop([x - shift[0], z - shift[2]], there));
    expect(Math.min(...gaps)).toBeGreaterThan(60);
    const norths = meshOf(scene, 'pdstone.tex').positions.filter((_, i) => i % 3 === 2);
    for (const leg of [0, 1, 2])
      expect(norths.filter((z) => Math.abs(z - shift[2] - 26 * leg - 8) < 4).length).toBeGreaterThan(6);
  });

  test('has its retaining walls in front of the land, right to their ends', async () => {
    const { scene } = await sceneOf(switchbacks(), { stage: true, trees: 0, shadows: false });
    const [groundAt, { positions, indices }] = [groundFinder(scene.ground), meshOf(scene, 'pdstone.tex')];
    const corners = [...indices].map((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]);
    const middles = Array.from({ length: corners.length / 3 }, (_, face) =>
      [0, 1, 2].map(
        (axis) => (corners[3 * face][axis] + corners[3 * face + 1][axis] + corners[3 * face + 2][axis]) / 3,
      ),
    );
    // A wall's foot is 0.6 m under the ground.
    expect(Math.max(...middles.map(([x, y, z]) => groundAt(x, z).height - y))).toBeLessThan(0.7);
  });

  test('keeps its pit lane in place when it is reversed', async () => {
    const pitLane = { from: 300, to: 550, side: 'left' };
    for (const reverse of [false, true]) {
      const { scene, shift } = await sceneOf(straight(600), {
        stage: true,
        trees: 0,
        shadows: false,
        pitLane,
        reverse,
      });
      const easts = meshOf(scene, 'pdpits.tex').positions.filter((_, i) => i % 3 === 0);
      expect(Math.min(...easts) - shift[0]).toBeCloseTo(364, -1);
    }
  });

  test("narrows a speedway's width in its hairpins", async () => {
    const { points } = await loopOf(switchbacks(), { style: 'speedway' });
    const widthNear = (x, z) => points[nearestIndex(points, [x, 0, z])][3];
    expect([widthNear(93, 13), widthNear(-40, 0)].map(Math.round)).toEqual([12, 17]);
  });

  test('keeps a grandstand in sight where the mountain falls away behind it', async () => {
    const stand = { building: 'grandstand', at: { lap: 80, right: 14 }, size: [10, 11, 12] };
    const file = textFile(
      't.json',
      JSON.stringify({ formatVersion: 2, source: 'x', props: { scenery: [stand] } }),
    );
    const { props } = readProject(file.bytes);
    const { scene } = await sceneOf(switchbacks(), { stage: true, trees: 0, props });
    const seats = meshOf(scene, 'pdcrowd.tex').positions.filter((_, i) => i % 3 === 1);
    expect(Math.min(...seats)).toBeGreaterThan(scene.centreline[40].position[1]);
  });

  test.each(['1000-1600', '1,000 – 1,600 m', '1-1,6km'])('takes the part %s', async (part) => {
    const { ends } = await loopOf(straight(3000), { part });
    expect(ends.map(([x]) => Math.round(x / 5) * 5)).toEqual([1000, 1600]);
  });

  test.each(['1600-1000', '0-4000', 'half'])('refuses the part %s', async (part) => {
    await expect(loopOf(straight(3000), { part })).rejects.toMatchObject({ code: 'stage/bad-part' });
  });

  test('needs only two points', async () => {
    const { ends } = await loopOf([
      [0, 0],
      [402, 0],
    ]);
    expect(ends[1][0] - ends[0][0]).toBeCloseTo(402, -0.5);
  });

  test('that is too wide is told a part that fits', async () => {
    const { remedy } = await loopOf(straight(12_000)).catch((error) => error);
    const { points, ends } = await loopOf(straight(12_000), { part: /\d+-\d+/.exec(remedy)[0] });
    const easts = points.map(([x]) => x);
    expect(ends[1][0] - ends[0][0]).toBeGreaterThan(8000);
    expect(Math.max(...easts) - Math.min(...easts)).toBeLessThan(9700);
  });

  test('can be traced into a project, without its return road', async () => {
    const [file] = await newTrack({ title: 'Strip', from: fileOf(straight(402)), stage: true });
    const { stage, points } = readProject(file.bytes);
    expect([stage, points[0].x, Math.round(points.at(-1).x / 3)]).toEqual([true, 0, 134]);
    expect(points.every(({ z }) => Math.abs(z) < 0.2)).toBe(true);
  });
});
