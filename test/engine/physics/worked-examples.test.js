// Figures that were worked out from the published laws, independently of this code.
import { describe, expect, it } from 'vitest';
import { wantedSteering } from '../../../src/engine/physics/aids.ts';
import { steady } from '../../../src/engine/physics/stability.ts';
import { pushAir } from '../../../src/engine/physics/air.ts';
import { Engine } from '../../../src/engine/physics/engine.ts';
import { standInTyre } from '../../../src/engine/physics/stand-ins.ts';
import { damping, roughness } from '../../../src/engine/physics/suspension.ts';
import { ContactPatch, tyreModel } from '../../../src/engine/physics/tyre.ts';
import { vectorOf } from '../../../src/engine/physics/vector.ts';
import { degrees } from '../../../src/geometry/scalar.ts';
import { expectWithin, rig } from './rig.js';

const { model } = rig().car;
const expectAll = (values, expected, share = 1e-4) =>
  expected.forEach((each, i) =>
    each ? expectWithin(values[i], each, share) : expect(values[i]).toBeCloseTo(0),
  );
const onAxles = (name) => [model.front[name], model.rear[name]];

function settledPatch(width, load, inputs) {
  const tyre = tyreModel(standInTyre(), width, 1, 1);
  const patch = Object.assign(new ContactPatch(), {
    load: load / tyre.widthFactor,
    surfaceGrip: 1,
    ...inputs,
  });
  for (let i = 0; i < 50; i++) patch.update(tyre);
  return patch;
}

describe('the laws, one at a time', () => {
  it('carry the car at rest', () => {
    expectAll([model.mass], [1628.47]);
    expectAll(onAxles('spring'), [84094.5, 70078.7]);
    expectAll(onAxles('staticLoad'), [3834.08, 4153.58]);
    expectAll(onAxles('staticCompression'), [0.045592, 0.05927]);
    expectAll(onAxles('footDepth'), [0.502793, 0.51647]);
    const { car, run } = rig();
    car.isHeld = true;
    run(3);
    expectWithin(car.body.position.y, 0.4572, 1e-3);
    // Tops outward: to the left on the left.
    const leans = car.wheels.map(({ alignment }) => degrees(alignment.lean));
    expectAll(leans, [1.6025, -1.6025, 1.5999, -1.5999], 0.01);
  });

  it('damp and shake the front wheels', () => {
    const forces = [0.1016, 0.762, 2, -0.2].map((speed) => speed * damping(model.front, speed));
    expectAll(forces, [898.9, 4045.1, 0, -2225]);
    expectAll([roughness(model.front, 9, 30)], [0.9867]);
  });

  it('give the tyre its curve', () => {
    const gripAt = (slip) =>
      -settledPatch(275, 4005, { lengthwiseSlip: slip / 16.098 }).lengthwiseForce / 4005 / 1.19;
    expectAll([0.5, 1, 2, 5].map(gripAt), [0.46493, 0.77414, 0.98281, 0.959]);
    expect(gripAt(2.678)).toBeGreaterThan(Math.max(gripAt(2.67), gripAt(2.686)));
  });

  it.each([
    [275, 4005, 0.05, 0, 0, 1, 0.8049, -3218.5, 0],
    [275, 8010, 0.05, 0, 0, 1, 0.7331, -4960.9, 0],
    [335, 4005, 0.05, 0, 0, 1, 0.8152, -3349.2, 0],
    [275, 4005, 0.05, 0, 0, 0.8, 1.0062, -2961.9, 0],
    [275, 4005, 0.05, 0, 0.03, 1, 0.821, -3428.5, 0],
    [275, 4005, 0, -0.1, 0, 1, 1.6098, 0, 4493.9],
    [275, 4005, 0.05, 0.1, 0, 1, 1.7999, -2060.2, -4120.4],
    [275, 4005, 0, 1, 0, 1, 16.098, 0, -4124.6],
  ])('give the forces of a %d mm tyre under %d N, slips %d and %d, camber %d, grip %d', (...row) => {
    const [width, load, sideSlip, lengthwiseSlip, camber, surfaceGrip, ...expected] = row;
    const patch = settledPatch(width, load, { sideSlip, lengthwiseSlip, camber, surfaceGrip });
    expectAll([patch.combinedSlip, patch.sideForce, patch.lengthwiseForce], expected);
  });

  it('give the engine its torque at part throttle', () => {
    expectAll([model.engine.idleOpening], [0.029576]);
    const torques = [1, 0.5, 0.25, 0].map((throttle) =>
      Object.assign(new Engine(model.engine), { rpm: 3700 }).run(throttle, 1, 0),
    );
    expectAll(torques, [662.2, 522.3, 188.9, -144.4], 5e-4);
  });

  it('drive and brake the wheels', () => {
    const { drivetrain, wheels, controls } = rig().car;
    for (const wheel of wheels) wheel.spin = (3600 * 0.10472) / (1.78 * 4.1);
    controls.gear = 2;
    for (let i = 0; i < 200; i++) {
      drivetrain.engine.rpm = 3700;
      drivetrain.update(controls, false);
    }
    const forces = wheels.map(({ driveTorque, axle }) => driveTorque / axle.radius);
    expectAll([drivetrain.clutchTorque, ...forces], [490, 0, 0, 5260.4, 5260.4]);
    expectAll(onAxles('brakeForce'), [9345, 7342.5]);
  });

  it('give drag and downforce at 50 m/s', () => {
    const { car } = rig({ speed: 50 });
    pushAir(car);
    expectAll(car.body.force.toArray(), [0, -752.7 - 1881.8, -1013.3 - 382.1]);
    expectAll([model.air.front.lift * 2500, model.air.bodyDrag.z * 2500], [-752.7, 1013.3]);
  });

  it.each([
    [0, 2494.8],
    [1, 262.5],
    [2, 0],
  ])('steady the car at realism %d', (realism, moment) => {
    const { car } = rig({ speed: 25, realism });
    Object.assign(car, { steering: 0.1 / model.lock, wheelsDown: 4 });
    car.body.spin.y = 0.3;
    steady(car, car.wheels);
    expectAll([car.body.moment.y], [moment]);
  });

  it("reduce a player's steering at 30 m/s", () => {
    const { car } = rig({ speed: 30 });
    car.controls.steering = 1;
    expect(wantedSteering(car)).toBe(1);
    car.aids.playerSteering = true;
    expectAll([wantedSteering(car)], [0.75]);
  });

  it('stop a sinking front foot', () => {
    const { body } = rig().car;
    const foot = vectorOf([model.front.halfTrack, -model.front.footDepth, model.front.z]).add(body.position);
    expectAll([body.stoppingImpulse(foot, vectorOf([0, 1, 0]), vectorOf([0, -1, 0]))], [376.19]);
  });
});

describe('whole runs', () => {
  const straighten = ({ body, controls }) => void (controls.steering = -body.forward.x - 0.2 * body.spin.y);

  it('accelerate at full throttle', () => {
    const { car, run } = rig();
    car.controls.throttle = 1;
    let seconds = 0;
    const upshifts = [];
    const until = (isDone) =>
      (seconds += run(120, () => {
        if (car.drivetrain.shifter.requested > upshifts.length + 1) upshifts.push(car.speed);
        return straighten(car) || isDone();
      }));
    const times = [() => car.speed > 26.82, () => car.speed > 44.7, () => car.body.position.z > 402.3].map(
      until,
    );
    const trapSpeed = car.speed;
    until(() => false);
    expectAll([...times, trapSpeed], [4.66, 10, 12.9, 50.4], 0.005);
    expectAll(upshifts, [17.4, 26.5, 36.7, 48.1, 65.5], 0.005);
    expectWithin(car.speed, 74.4, 0.005);
    expect(car.drivetrain.gear).toBe(6);
  });

  it('coast in neutral', () => {
    const { car, run } = rig({ speed: 50 });
    car.controls.gear = 0;
    run(10, () => straighten(car));
    expectWithin(car.speed, 41.7, 0.005);
  });

  it.each([
    [0, 44.4],
    [1, 56],
  ])('stop from 30 m/s with ABS at %d', (abs, metres) => {
    const { car, run } = rig({ speed: 30 });
    Object.assign(car.controls, { gear: 0, brake: 1 });
    car.aids.abs = abs;
    const start = car.body.position.z;
    run(10, () => car.speed < 0.1);
    expectWithin(car.body.position.z - start, metres, 0.005);
  });

  it.each([
    [0.05, 0.229],
    [0.1, 0.32],
  ])('circle at 25 m/s with the steering at %d', (steering, yawRate) => {
    const { car, run } = rig({ speed: 25 });
    const { controls } = car;
    Object.assign(controls, { gear: 3, steering });
    run(15, () => void (controls.throttle = Math.min(1, Math.max(0, 0.25 + (25 - car.speed)))));
    expectWithin(car.body.spin.y, yawRate, 0.005);
  });
});
