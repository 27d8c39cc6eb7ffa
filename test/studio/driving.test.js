import { beforeAll, describe, expect, test } from 'vitest';
import { completeSpecification } from '../../src/car/physics/specification.ts';
import { derivePhysics } from '../../src/car/physics/derive.ts';
import { balanceSpeed } from '../../src/engine/car-power.ts';
import { silent } from '../../src/base/reporter.ts';
import { resolveSetup } from '../../src/engine/car-setup.ts';
import {
  besideLine,
  claimingPlace,
  distanceOfPlace,
  fieldAt,
  metresRightOf,
  placeAtDistance,
  pointOnLine,
} from '../../src/engine/line-query.ts';
import { Surface } from '../../src/engine/surfaces.ts';
import { lapLength } from '../../src/formats/viper/line.ts';
import { clamp } from '../../src/geometry/scalar.ts';
import { buildProject } from '../../src/jobs/build-track.ts';
import { STEP_SECONDS, bodyAt, forwardOf, speedOf, stepped } from '../../src/studio/drive/body.ts';
import { courseOf } from '../../src/studio/drive/course.ts';
import { DrivenRun, WatchedRun } from '../../src/studio/drive/runs.ts';
import { lapTimeText } from '../../src/base/lap-time.ts';
import { LapTimer } from '../../src/studio/drive/timing.ts';
import { buildGround } from '../../src/track/ground-tree/build.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';

const axle = { track: 1.55, tyreRadius: 0.33, tyreWidth: 0.26 };
const chassis = {
  length: 4.4,
  width: 1.9,
  height: 1.1,
  wheelbase: 2.5,
  clearance: 0.12,
  front: axle,
  rear: axle,
};
const car = resolveSetup(derivePhysics(completeSpecification({}, silent), chassis));
const IDLE = { steering: 0, throttle: 0, brake: 0, handbrake: false };

/** A square of 8 km, which rises by `slope` for each metre north. */
function plain(surface, slope = 0) {
  const corner = (x, z) => [4000 * x, 4000 * z * slope, 4000 * z];
  const corners = [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(-1, -1), corner(1, 1), corner(1, -1)];
  return {
    ground: buildGround({
      corners: Float32Array.from(corners.flat()),
      surfaces: Int16Array.of(surface, surface),
    }),
  };
}

const headingNorth = (course, speed = 0) => ({
  ...bodyAt(course, { position: [0, 0], heading: [0, 1] }),
  velocity: [0, 0, speed],
});

function after(seconds, controls, course, start = headingNorth(course)) {
  let body = start;
  for (let step = 0; step < seconds / STEP_SECONDS; step++)
    body = stepped(body, { ...IDLE, ...controls }, car, course);
  return body;
}

const slideOf = (body) =>
  Math.acos(
    (body.velocity[0] * forwardOf(body)[0] + body.velocity[2] * forwardOf(body)[2]) / speedOf(body) - 1e-9,
  );

describe('on open ground', () => {
  const road = plain(Surface.road);

  test('the car reaches the top speed that its physics give', () => {
    const body = after(60, { throttle: 1 }, road, { ...headingNorth(road), position: [0, 0, -3500] });
    expect(speedOf(body) / balanceSpeed(car)).toBeCloseTo(1, 1);
    expect(body.position[0]).toBeCloseTo(0);
  });

  test('steering right turns a car that heads north to the east', () => {
    expect(after(1, { steering: 1 }, road, headingNorth(road, 20)).position[0]).toBeGreaterThan(3);
  });

  test.each([15, 35, 70])('full lock and full throttle at %i m/s corner hard without a spin', (speed) => {
    const body = after(3, { steering: 1, throttle: 1 }, road, headingNorth(road, speed));
    expect(body.yawRate * speedOf(body)).toBeGreaterThan(9.81);
    expect(slideOf(body)).toBeLessThan(0.3);
    expect(Math.abs(after(2, {}, road, body).yawRate)).toBeLessThan(0.02);
  });

  test('the handbrake swings the tail out', () => {
    expect(
      slideOf(after(0.8, { steering: 1, handbrake: true }, road, headingNorth(road, 25))),
    ).toBeGreaterThan(0.35);
  });

  test('the brake stops the car, and then backs it up', () => {
    const stopped = after(2.2, { brake: 1 }, road, headingNorth(road, 28));
    expect(speedOf(stopped)).toBeLessThan(1.5);
    expect(after(2, { brake: 1 }, road, stopped).velocity[2]).toBeLessThan(-5);
  });

  test('grass holds the car back and gives less grip', () => {
    const grass = plain(Surface.grass);
    expect(speedOf(after(10, { throttle: 1 }, grass))).toBeLessThan(
      0.5 * speedOf(after(10, { throttle: 1 }, road)),
    );
    const pull = (course) => after(0.5, { steering: 1 }, course, headingNorth(course, 30)).velocity[0];
    expect(pull(grass)).toBeLessThan(0.9 * pull(road));
  });

  test('a car rolls down a hill, and stays on it', () => {
    const { position } = after(5, {}, plain(Surface.road, 0.1));
    expect(position[2]).toBeLessThan(-5);
    expect(position[1]).toBeCloseTo(0.1 * position[2], 1);
  });

  test('water holds nothing up', () => {
    expect(after(1, {}, plain(Surface.water)).position[1]).toBeLessThan(-4);
  });
});

describe('on a built track', () => {
  let course;
  let lapSeconds;
  beforeAll(async () => {
    const project = { formatVersion: 1, ...starterLayout({}), trees: 0, buildings: false };
    const { archive, summary } = await buildProject(project, async () => undefined);
    course = courseOf(archive);
    lapSeconds = summary.lapSeconds;
  });

  /** Follows the racing line at its speeds, with only keys: every control is off or full on. */
  function keysFor(body) {
    const { racingLine: line } = course;
    const [x, , z] = body.position;
    const place = placeAtDistance(
      line,
      distanceOfPlace(line, claimingPlace(line, x, z)) + 6 + 0.35 * speedOf(body),
    );
    const [east, , north] = forwardOf(body);
    const aside = metresRightOf(
      { position: [x, z], heading: [east, north] },
      pointOnLine(line, place).position,
    );
    const isSlow = speedOf(body) < fieldAt(line, place, 'speed');
    return {
      ...IDLE,
      steering: clamp(Math.round(aside), -1, 1),
      throttle: Number(isSlow),
      brake: Number(!isSlow),
    };
  }

  test('a lap with keys stays on the road, and is timed by sector', () => {
    const run = new DrivenRun(course, car);
    const surfaces = new Set();
    for (let frame = 0; frame < 30 * 120 && !run.timer.last; frame++) {
      run.advance(1 / 30, keysFor(run.body));
      surfaces.add(run.body.surface);
    }
    const { seconds, sectors } = run.timer.best;
    expect([...surfaces].filter((surface) => surface !== Surface.kerb)).toEqual([Surface.road]);
    expect(seconds / lapSeconds).toBeGreaterThan(0.95);
    expect(seconds / lapSeconds).toBeLessThan(1.25);
    expect(sectors).toHaveLength(course.centre.nodes.at(-1).sector);
    expect(sectors.reduce((sum, sector) => sum + sector)).toBeCloseTo(seconds);
  });

  test.each([20, 85])('a barrier stops a car that meets it square at %i m/s', (speed) => {
    const point = pointOnLine(course.centre, placeAtDistance(course.centre, 100));
    const heading = [point.heading[1], -point.heading[0]];
    const start = {
      ...bodyAt(course, { ...point, heading }),
      velocity: [speed * heading[0], 0, speed * heading[1]],
    };
    const reach = (solids) => {
      const [x, , z] = after(3, { throttle: 1 }, { ...course, solids }, start).position;
      return metresRightOf(point, [x, z]);
    };
    expect(reach(course.solids)).toBeLessThan(17);
    expect(reach(undefined)).toBeGreaterThan(25);
  });

  test('a glancing blow costs speed, and the car goes on the same way', () => {
    const point = pointOnLine(course.centre, placeAtDistance(course.centre, 20));
    const parked = bodyAt(course, { ...point, position: besideLine(point, 10) });
    const aimed = { ...parked, yaw: parked.yaw + 0.3 };
    const start = { ...aimed, velocity: forwardOf(aimed).map((share) => 50 * share) };
    const body = after(1.5, {}, course, start);
    expect(Math.abs(body.yaw - parked.yaw)).toBeLessThan(0.6);
    expect(speedOf(body)).toBeGreaterThan(10);
    expect(speedOf(body)).toBeLessThan(speedOf(after(1.5, {}, { ...course, solids: undefined }, start)));
  });

  test('a car that leaves the world is put back on the road', () => {
    const run = new DrivenRun(course, car);
    const [x, z] = besideLine(run.timer.roadPoint, 3000);
    run.body = { ...run.body, position: [x, 0, z] };
    run.advance(3.5, IDLE);
    expect(run.body.surface).toBe(Surface.road);
  });

  test('going back and forth over the line, or round the wrong way, is no lap', () => {
    const timer = new LapTimer(course.centre, -5);
    let metres = -5;
    for (const end of [20, -20, 20, -lapLength(course.centre) - 20, -lapLength(course.centre) + 20]) {
      for (; Math.abs(end - metres) >= 1; metres += Math.sign(end - metres)) {
        const [x, z] = pointOnLine(course.centre, placeAtDistance(course.centre, metres)).position;
        timer.update([x, 0, z], 0.1);
      }
    }
    expect(timer).toMatchObject({ lap: 1, sectors: [], last: undefined });
  });

  test('the watched lap takes as long as the AI is scheduled to', () => {
    const run = new WatchedRun(course, course.racingLine);
    run.advance(2.5 * lapSeconds, IDLE);
    expect(run.timer.lap).toBe(3);
    expect(run.timer.last.seconds / lapSeconds).toBeCloseTo(1, 1);
  });
});

test('a lap time never shows 60 seconds', () => {
  expect([59.996, 83.456, 5].map(lapTimeText)).toEqual(['1:00.00', '1:23.46', '0:05.00']);
});
