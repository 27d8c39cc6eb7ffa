// The published worked examples of the AI's laws, and the laws that have none.
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/base/random.ts';
import { standInViper } from '../../../src/engine/physics/stand-ins.ts';
import { CloseRacing } from '../../../src/engine/race/close-racing.ts';
import { DEFAULT_DRIVER, standInDriver, tunedFor } from '../../../src/engine/race/driver-profile.ts';
import { Learning } from '../../../src/engine/race/learning.ts';
import { LineCursor } from '../../../src/engine/race/line-cursor.ts';
import { Pacing } from '../../../src/engine/race/pacing.ts';
import { Passing } from '../../../src/engine/race/passing.ts';
import { Pedals } from '../../../src/engine/race/pedals.ts';
import { Steering, steeringWish } from '../../../src/engine/race/steering.ts';
import { Target, lookAheadSeconds } from '../../../src/engine/race/target.ts';
import { Trouble } from '../../../src/engine/race/trouble.ts';
import { lineThrough } from '../../../src/track/lines/nodes.ts';

const near = (...values) => values.map((value) => expect.closeTo(value, 3));
const vector = (x, y, z) => ({ x, y, z });

function cursorOn(points, fields, segment = 0, t = 0) {
  const line = lineThrough(points);
  for (const node of line.nodes) Object.assign(node, fields);
  const cursor = new LineCursor(line);
  cursor.moveTo(segment, t);
  return cursor;
}

const ring = Array.from({ length: 24 }, (_, k) =>
  [Math.sin, Math.cos].map((f) => 100 * f((k * Math.PI) / 12)),
);
const onRing = (fields, segment = 0, t = 0.5) => cursorOn(ring, { curvature: 0.01, ...fields }, segment, t);

/** Heading north from the origin, on 20 m segments. */
function onStraight(fields) {
  const north = Array.from({ length: 50 }, (_, i) => [0, 20 * i - 100]);
  return cursorOn([...north, ...north.map(([, z]) => [500, z]).reverse()], fields, 5);
}

const carAt = (speed, fields) => ({
  speed,
  forwardSpeed: speed,
  wheelsDown: 4,
  wheels: new Array(4).fill({ touches: true }),
  controls: { brake: 0 },
  drivetrain: { smoothedThrottle: 0.5 },
  body: { up: vector(0, 1, 0) },
  ...fields,
});

describe('a place on a line', () => {
  it('follows a point into the next segment', () => {
    const place = onRing();
    place.follow(30, 93);
    const { segment, t, x, z, headingX, headingZ, metresRight } = place;
    expect([segment, t, x, z]).toEqual(near(1, 0.193, 30.6988, 95.1669));
    expect([headingX, headingZ, metresRight]).toEqual(near(0.9517, -0.307, 2.2768));
  });

  it('never goes back over a node, nor follows a point that is over 150 m away', () => {
    const [behind, far] = [onRing({}, 1), onRing({}, 1)];
    behind.follow(10, 99);
    far.follow(150, 260);
    expect(behind).toMatchObject({ segment: 1, t: 0, isOffLine: true });
    expect(far).toMatchObject({ segment: 1, t: 0.5, isOffLine: true });
  });

  it('is found on the claiming segment that has the nearest end', () => {
    const place = onStraight();
    expect(place.find(480, 30)).toBe(true);
    expect([place.x, place.z]).toEqual(near(500, 30));
  });
});

describe('the target', () => {
  it('lies 0.62 s ahead, and the wheels point at it', () => {
    const place = onRing();
    place.follow(30, 93);
    const target = new Target(place, place);
    target.aim(place, place, 40);
    expect([target.seconds, target.x, target.z]).toEqual(near(0.62, 53.1828, 84.6821));
    const body = {
      position: vector(30, 0, 93),
      forward: vector(0.96, 0, -0.28),
      right: vector(-0.28, 0, -0.96),
    };
    expect([1, 1 / 0.6].map((gain) => steeringWish(body, target, 0, gain))).toEqual(near(0.0607, 0.1012));
  });

  it('is near where the curvature is not a number', () => {
    expect([0, 0.05, NaN].map(lookAheadSeconds)).toEqual(near(0.7, 0.3, 0.3));
  });

  it('is drawn to the centre line, and to 26.7 m/s, in a recovery', () => {
    const place = onStraight({ speed: 50 });
    const target = new Target(place, place);
    target.aim(place, place, 10);
    target.recover(-3, 0.5);
    expect([target.x, target.z, target.speed]).toEqual(near(-1.5, 22.5, 38.3335));
  });
});

it('damps steering that swings through the middle', () => {
  const steering = new Steering(1);
  steering.value = 0.03;
  const ticks = [1, 2, 3].flatMap(() => {
    steering.fade();
    steering.turn(-0.2, steering.value, 0);
    return [steering.value, steering.damping];
  });
  expect(ticks).toEqual(near(-0.0299, 0.12, -0.0828, 0.1188, -0.1295, 0.1176));
});

describe('the pedals', () => {
  function pressed(car, toBrakingPoint, moods) {
    const pedals = Object.assign(new Pedals({ ...DEFAULT_DRIVER, overSpeedPedal: 0.8 }), moods);
    pedals.race(car, car.speed - 40, onRing({ toBrakingPoint, toApex: 30 }));
    pedals.press(car, 1, 0);
    return [car.controls.throttle, car.controls.brake];
  }

  it.each([
    [45, 100, [1, 0]],
    [45, 80, [0.12, 1]],
    [48, 80, [1, 1]],
  ])('at %d m/s, %d m before a braking point', (speed, metres, expected) => {
    expect(pressed(carAt(speed), metres)).toEqual(near(...expected));
  });

  it('give no brake to a bold driver, or on three wheels', () => {
    expect(pressed(carAt(45), 80, { isBold: true })).toEqual([1, 0]);
    expect(pressed(carAt(45, { wheelsDown: 3 }), 80)).toEqual(near(0.12, 0));
  });

  it('let the brake off slowly, and lift for a timid driver at the apex', () => {
    const car = carAt(35, { controls: { brake: 1 }, drivetrain: { smoothedThrottle: 0.25 } });
    expect(pressed(car, 100, { isTimid: true })).toEqual(near(0.576, 0.8));
  });
});

describe('pacing', () => {
  function paced(speed, segment) {
    const place = onRing({ schedule: 28, speed: 26.1052 / 32 }, segment);
    const pacing = new Pacing({ ...DEFAULT_DRIVER, targetLapTime: 66 }, place.line);
    pacing.startLap(Math.random);
    pacing.lateness = -0.79;
    pacing.check(30, speed, place);
    return [pacing.lateness, pacing.easing, pacing.throttleCap];
  }

  it('eases a car that is early and gaining', () =>
    expect(paced(40, 10)).toEqual(near(-0.8, 0.1611, 0.9356)));

  it('spares a slow car, and the segments round the start line', () => {
    expect(paced(22, 10)).toEqual(near(-0.79, 0, 1));
    expect([paced(40, 2), paced(40, 22)]).toEqual([near(-0.8, 0, 1), near(-0.8, 0, 1)]);
  });
});

describe('other cars', () => {
  function decided(others, offset = 0) {
    const close = new CloseRacing({ car: carAt(30), centre: { halfWidth: 6 }, offset, offsetRate: offset });
    for (const other of others)
      close.notice({ racer: {}, ahead: 0, right: 0, aheadRate: 0, rightRate: 0, ...other });
    return [close.decide(0), close.bias];
  }

  it('are braked for when close ahead', () =>
    expect(decided([{ ahead: 15, aheadRate: -8 }])).toEqual(near(0.4959, 0)));

  it('are steered away from when beside, unless they are behind', () => {
    expect(decided([{ right: 2.5 }])[1]).toBeCloseTo(-0.00145, 5);
    expect(decided([{ right: 2.5, ahead: -3 }])).toEqual([0, 0]);
    expect(decided([{ right: 2.5, ahead: -3, racer: { isPlayer: true } }])[1]).toBeCloseTo(-0.00145, 5);
  });

  it('make a driver brake who is between two, or pinned to the edge', () => {
    expect([decided([{ right: 3 }, { right: -3 }])[0], decided([{ right: -3 }], 5)[0]]).toEqual([0.8, 0.6]);
  });

  it.each([
    [0, -1.448],
    [-4, 1.6813],
  ])('are passed on the side that a stored offset of %d m suggests', (offset, shift) => {
    const passing = new Passing(onStraight({ offset }));
    passing.notice({ position: vector(-1, 0, 60), velocity: vector(0.5, 0, 30) }, 50, 8);
    expect([passing.decide(0.7, 8), passing.shift]).toEqual(near(1, shift));
  });

  it('are head-on only above 22.2 m/s', () => {
    const seen = [-22, -23].map((speed) => {
      const passing = new Passing(onStraight());
      passing.notice({ position: vector(0, 0, 60), velocity: vector(0, 0, speed) }, 50, 8);
      return passing.isHeadOn;
    });
    expect(seen).toEqual([false, true]);
  });
});

describe('learning', () => {
  function learned(...laps) {
    const learning = new Learning(onRing());
    for (const offset of laps)
      for (let segment = 0; segment < 24; segment++)
        learning.update(segment, offset !== 0 && (segment === 10 || segment === 11), offset);
    return [...learning.shifts.subarray(7, 15)];
  }
  const afterOne = near(0, -1 / 3, -1, -5 / 3, -5 / 3, -1, -1 / 3, 0);

  it('moves the target away from where the car left the road', () => expect(learned(0, 5)).toEqual(afterOne));
  it('waits for 13 segments after the start', () => expect(learned(5)).toEqual(new Array(8).fill(0)));
  it('locks a segment that is pushed back', () => expect(learned(0, 5, -5)).toEqual(afterOne));
});

it('resets a stuck car 8.192 s after its last progress', () => {
  const trouble = new Trouble(DEFAULT_DRIVER);
  let checks = 0;
  for (; !trouble.wantsReset && checks < 20; checks++) trouble.checkStuck(1.024 * checks, carAt(0), 3);
  expect(1.024 * (checks - 1)).toBeCloseTo(8.192);
});

it('rolls stand-in drivers over the whole of their ranges', () => {
  const random = seededRandom(1);
  const drivers = Array.from({ length: 200 }, () => standInDriver('easy', random));
  const rangeOf = (field) =>
    [Math.min, Math.max].map((pick) => pick(...drivers.map((driver) => driver[field])));
  expect(rangeOf('decisionTicks')).toEqual([2, 3]);
  expect(rangeOf('hotEntryThreshold')).toEqual([150, 199]);
  expect(rangeOf('speedScale')).toEqual([expect.closeTo(0.8, 1), expect.closeTo(1.2, 1)]);
});

it("gears an AI car by its redline, its tyre and its driver's record", () => {
  const viper = standInViper();
  Object.assign(viper.physics, { redline: 6000, rtyre_width: 300, rtyre_aspect: 40, rtyre_rim: 20 });
  Object.assign(viper.physics, { rear_end_ratio1: 4, rear_end_ratio2: 4 });
  const { gears } = tunedFor({ ...DEFAULT_DRIVER, gearingSpeed: 288 }, viper).setup;
  expect(gears.slice(0, 2)).toEqual(near(3.1297, (3.1297 * 1.78) / 2.66 / 2));
});
