import { beforeAll, describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { driveLap } from '../../src/engine/race/test-lap.ts';
import { gridSlotMetres } from '../../src/engine/grid.ts';
import { groundAt } from '../../src/engine/ground-query.ts';
import { claimMargin, offsetsFromCentre, scheduledSeconds, pointsOf } from '../../src/engine/line-query.ts';
import { newArchive } from '../../src/formats/viper/archive.ts';
import { lapLength, lineFormat } from '../../src/formats/viper/line.ts';
import { resampledLoop } from '../../src/geometry/polyline.ts';
import { lineSeconds } from '../../src/install/mods/lap-times.ts';
import { compileSolids } from '../../src/track/compile/solids.ts';
import { buildGround } from '../../src/track/ground-tree/build.ts';
import { aiLinesFor } from '../../src/track/lines/ai-lines.ts';
import { tunedAiSetup } from '../../src/track/lines/ai-setup.ts';
import { centreLineOf } from '../../src/track/lines/centre-line.ts';
import { RingSolver } from '../../src/track/lines/ring-solver.ts';
import { drivableSpans } from '../../src/track/lines/road.ts';
import { scheduleBySpeeds } from '../../src/track/lines/schedule.ts';
import { beanLoop, loopOf, ribbonScene } from '../support/ribbon-scene.js';

const courseOf = (centreline, shapes = []) => ({
  centre: centreLineOf(centreline),
  ground: buildGround(ribbonScene(centreline).ground),
  solids: compileSolids(shapes, []),
});
const circle = (radius) => loopOf(200, (angle) => [radius * Math.cos(angle), 0, radius * Math.sin(angle)]);
/** Two straights and two hairpins. The straights climb by `slope` toward +x. */
function hairpinsOn(slope) {
  const ends = loopOf(40, (angle) => [
    13 * Math.cos(angle) + 120 * Math.sign(Math.cos(angle + 0.01)),
    0,
    13 * Math.sin(angle),
  ]);
  const points = resampledLoop(
    ends.map(({ position }) => position),
    4,
  );
  return courseOf(points.map(([x, , z]) => ({ position: [x, slope * x, z], width: 12 })));
}
const gapTo = (line, [x, , z]) => Math.min(...line.nodes.map((node) => Math.hypot(node.x - x, node.z - z)));

it('solves equations round a ring', () => {
  const wanted = [3, -1, 4, 1, -5, 9, 2];
  const at = (i) => wanted.at(i % 7);
  const solver = new RingSolver(7);
  wanted.forEach((_, i) => [7, -2, 1].forEach((value, step) => solver.add(i, (i + step) % 7, value)));
  const rightSide = Float64Array.from(
    wanted,
    (_, i) => 7 * at(i) - 2 * (at(i - 1) + at(i + 1)) + at(i - 2) + at(i + 2),
  );
  expect([...solver.solve(rightSide)]).toEqual(wanted.map((value) => expect.closeTo(value, 9)));
});

describe('the centre line', () => {
  it('claims the origin even on a circle round it', () => {
    expect(claimMargin(centreLineOf(circle(150)), 0, 0)).toBeGreaterThan(0.2);
  });

  it('has two sectors when three would be shorter than the grid', () => {
    expect([100, 150].map((radius) => centreLineOf(circle(radius)).nodes.at(-1).sector)).toEqual([2, 3]);
  });

  it('keeps the usual eight cars in the last sector of a very short lap', () => {
    const line = centreLineOf(circle(32));
    const secondSector = line.nodes.find(({ sector }) => sector === 2);
    expect(lapLength(line) - secondSector.distance).toBeGreaterThan(gridSlotMetres(7));
  });
});

describe('racing lines', () => {
  let course, lines;
  beforeAll(() => {
    course = courseOf(beanLoop());
    lines = aiLinesFor(course, {}, silent);
  });

  it('are quicker than the middle of the road', () => {
    const middle = aiLinesFor(course, { line: pointsOf(course.centre) }, silent).forward;
    expect(scheduledSeconds(lines.forward)).toBeLessThan(0.97 * scheduledSeconds(middle));
  });

  it("keep the game's driver on the road in both directions, and to their schedule", () => {
    for (const line of [lines.forward, lines.reverse]) {
      const { samples, incidents, finished } = driveLap(line, { ground: course.ground });
      expect({ finished, incidents }).toEqual({ finished: true, incidents: [] });
      const lateness = line.nodes
        .slice(1)
        .map(({ distance, schedule }) => samples.find(({ metres }) => metres >= distance).seconds - schedule);
      expect(Math.min(...lateness)).toBeGreaterThan(-0.1);
      expect(Math.max(...lateness)).toBeLessThan(1);
    }
    expect(lines.forward.nodes[0].tangentZ * lines.reverse.nodes[0].tangentZ).toBeLessThan(0);
  });

  it('give a slot lap times near their schedule, where one that follows from the speeds gets a fifth more', () => {
    const ratio = (line) =>
      lineSeconds(newArchive([lineFormat.toMember('default.ili', line)]))[0] / scheduledSeconds(line);
    const unrehearsed = structuredClone(lines.forward);
    scheduleBySpeeds(unrehearsed);
    expect([lines.forward, unrehearsed].map(ratio)).toEqual([expect.closeTo(1.04), expect.closeTo(1.2, 1)]);
  });

  it('get the driver round hairpins that it would run wide of at their target speeds', () => {
    const hairpins = hairpinsOn(0);
    const { forward } = aiLinesFor(hairpins, {}, silent);
    expect(driveLap(forward, hairpins).incidents).toEqual([]);
    for (const node of forward.nodes) node.speed = Math.max(node.speed, 12);
    expect(driveLap(forward, hairpins).incidents[0]).toMatchObject({ kind: 'off-road', cause: 'too-fast' });
  });

  it('slow the driver for a downhill hairpin with the tuned set-up, and with the weaker brakes of the built-in one', () => {
    const hill = { ...hairpinsOn(0.15), aiSetup: tunedAiSetup() };
    const { forward } = aiLinesFor(hill, {}, silent);
    expect(driveLap(forward, hill).incidents).toEqual([]);
    expect(driveLap(forward, { ...hill, aiSetup: undefined }).incidents).toEqual([]);
  });

  it('keep 3 m above the low edge of a steep banking, and use the whole of a level road', () => {
    const centreline = circle(200);
    const edgesAt = (tilt) => {
      const { ground } = ribbonScene(centreline);
      for (let i = 0; i < ground.corners.length; i += 3)
        ground.corners[i + 1] = tilt * (Math.hypot(ground.corners[i], ground.corners[i + 2]) - 200);
      const [{ left, right }] = drivableSpans({ ...courseOf(centreline), ground: buildGround(ground) }, 6);
      return [left, right].map(Math.round);
    };
    expect([0, 0.65, -0.65].map(edgesAt)).toEqual([
      [-6, 6],
      [-3, 6],
      [-6, 3],
    ]);
  });

  it('brake within the grip, and only past a braking point', () => {
    const { nodes } = lines.forward;
    const slowing = nodes.map(
      (node, i) => (node.speed ** 2 - nodes[(i + 1) % nodes.length].speed ** 2) / (2 * node.segmentLength),
    );
    expect(Math.max(...slowing)).toBeGreaterThan(2);
    expect(Math.max(...slowing)).toBeLessThan(7);
    expect(nodes.filter((node, i) => slowing[i] > 1 && node.toBrakingPoint > node.segmentLength)).toEqual([]);
    expect(Math.max(...nodes.map((node) => node.toBrakingPoint))).toBeGreaterThan(10);
  });

  it('have nodes 0.8 of the tightest radius apart, within 10 to 30 m', () => {
    const spacingOn = (radius) => {
      const { x, z, segmentLength } = aiLinesFor(courseOf(circle(radius)), {}, silent).forward.nodes[0];
      return [segmentLength, segmentLength / Math.hypot(x, z)];
    };
    expect(spacingOn(200)[0]).toBeCloseTo(30.3, 0);
    expect(spacingOn(25)[1]).toBeCloseTo(0.8, 0);
  });

  it('store their offset from the centre line, as seen in the driving direction', () => {
    const { forward, reverse } = aiLinesFor(courseOf(circle(100)), {}, silent);
    // The forward race runs anticlockwise, so the outside is on its right.
    for (const { x, z, offset } of forward.nodes) expect(offset).toBeCloseTo(Math.hypot(x, z) - 100, 1);
    for (const { x, z, offset } of reverse.nodes) expect(offset).toBeCloseTo(100 - Math.hypot(x, z), 1);
    expect(Math.abs(forward.nodes[0].offset)).toBeGreaterThan(2);
  });

  it('count down to the tightest point of each corner', () => {
    const { nodes } = lines.forward;
    const tightest = nodes.reduce((best, node) => (node.curvature > best.curvature ? node : best));
    const [far, near] = [3, 2].map((back) => nodes.at(tightest.index - back));
    expect(far.toApex - near.toApex).toBeCloseTo(far.segmentLength, -1);
    expect(Math.abs(near.toApex - 2.5 * near.segmentLength)).toBeLessThan(near.segmentLength);
  });

  it('take a flat circle at 0.7 g, scaled by the pace', () => {
    const [{ x, z, speed }] = aiLinesFor(courseOf(circle(100)), { pace: 0.8 }, silent).forward.nodes;
    expect(speed / Math.sqrt(0.71 * 9.81 * Math.hypot(x, z))).toBeCloseTo(0.8, 1);
  });

  it('go round a post that stands on the usual line', () => {
    const { x, z } = lines.forward.nodes[10];
    const centre = [x, groundAt(course.ground, x, z).height + 0.5, z];
    const { forward } = aiLinesFor(
      courseOf(beanLoop(), [{ kind: 'sphere', centre, radius: 0.5 }]),
      {},
      silent,
    );
    expect(gapTo(forward, centre)).toBeGreaterThan(2.5);
  });

  it("follow the author's line, however it is turned, started and offset", () => {
    const points = pointsOf(lines.forward).reverse();
    const line = [...points.slice(15), ...points.slice(0, 15)].map(([x, z]) => [x + 700, z - 300]);
    const { forward } = aiLinesFor(course, { line }, silent);
    expect(
      Math.hypot(
        forward.nodes[0].x - lines.forward.nodes[0].x,
        forward.nodes[0].z - lines.forward.nodes[0].z,
      ),
    ).toBeLessThan(5);
    expect(Math.max(...offsetsFromCentre(forward, lines.forward).map(Math.abs))).toBeLessThan(1.5);
  });

  it("refuse another circuit's line", () => {
    const line = pointsOf(centreLineOf(circle(100)));
    expect(() => aiLinesFor(course, { line }, silent)).toThrow(/does not follow the road/);
  });
});
