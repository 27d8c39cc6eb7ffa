// From the engine through the clutch, gearbox and differentials to the wheels (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';
import type { CarModel } from './car-model.ts';
import { TICK, toSi } from './constants.ts';
import type { Controls } from './controls.ts';
import { Engine } from './engine.ts';
import { NEUTRAL, Shifter, gearRatio, strongestGear } from './shifter.ts';
import type { Wheel } from './wheel.ts';

const GEARBOX_INERTIA = 0.2114;
const GREATEST_GEARBOX_DRAG = 400;

const meanRpm = (left: Wheel, right: Wheel) => (left.spin + right.spin) / 2 / toSi.rpm;

/** An axle's differential: half each, and a viscous share from the faster wheel to the slower. */
function driveAxle(left: Wheel, right: Wheel, torque: number): void {
  const moved = (left.axle.limitedSlip * (left.spin - right.spin)) / toSi.rpm;
  left.driveTorque = torque / 2 - moved;
  right.driveTorque = torque / 2 + moved;
}

export class Drivetrain {
  private readonly model: CarModel;
  private readonly wheels: readonly Wheel[];
  private readonly engine: Engine;
  private readonly shifter: Shifter;
  private gearboxRpm = 0;
  /** Smoothed. The clutch never locks: it passes torque by slipping. */
  private clutchTorque = 0;

  constructor(model: CarModel, wheels: readonly Wheel[]) {
    this.model = model;
    this.wheels = wheels;
    this.engine = new Engine(model.engine);
    this.shifter = new Shifter(model);
  }

  get rpm(): number {
    return this.engine.rpm;
  }

  /** 0 is neutral and -1 reverse. */
  get gear(): number {
    return this.shifter.gear;
  }

  get smoothedThrottle(): number {
    return this.shifter.smoothedThrottle;
  }

  /** Puts a running engine in the gear that suits the wheels' speed. */
  matchWheels(): void {
    const { model, shifter } = this;
    shifter.select(strongestGear(model, this.outputRpm()));
    shifter.engagement = 1;
    this.gearboxRpm = gearRatio(model, shifter.gear) * this.outputRpm();
    this.engine.rpm = Math.max(model.engine.idleRpm, this.gearboxRpm);
  }

  /** Sets each wheel's drive torque, and gives the torque that the body feels about its forward axis. */
  update(controls: Controls, isHeld: boolean): number {
    const { model, engine, shifter } = this;
    const outputRpm = this.outputRpm();
    shifter.update(controls, engine, this.gearboxRpm, outputRpm);
    const ratio = gearRatio(model, shifter.gear);
    if (shifter.gear !== NEUTRAL) this.gearboxRpm = ratio * outputRpm;

    const engagement = isHeld ? 0 : shifter.engagement;
    const capacity = engagement * model.clutchCapacity;
    const slipTorque = 0.0025 * model.clutchCapacity * (engine.rpm - this.gearboxRpm);
    this.clutchTorque = 0.85 * this.clutchTorque + 0.15 * clamp(slipTorque, -capacity, capacity);
    const passed = engagement * engagement * this.clutchTorque;
    const reaction = engine.run(shifter.throttle, engagement, passed);

    const drag = clamp(model.gearboxDrag * this.gearboxRpm, -GREATEST_GEARBOX_DRAG, GREATEST_GEARBOX_DRAG);
    const torque = passed - drag;
    this.driveWheels(ratio * torque);
    if (shifter.gear !== NEUTRAL) return reaction;
    this.gearboxRpm += (torque * TICK) / (GEARBOX_INERTIA * toSi.rpm);
    return reaction + torque;
  }

  private outputRpm(): number {
    const { wheels, model } = this;
    const front = meanRpm(wheels[0], wheels[1]);
    const rear = meanRpm(wheels[2], wheels[3]);
    return (
      model.finalDrive *
      (model.drive === 'rear' ? rear : model.drive === 'front' ? front : (front + rear) / 2)
    );
  }

  private driveWheels(torque: number): void {
    const { wheels } = this;
    const { drive, finalDrive, centreLimitedSlip } = this.model;
    if (drive === 'rear') return driveAxle(wheels[2], wheels[3], finalDrive * torque);
    if (drive === 'front') return driveAxle(wheels[0], wheels[1], finalDrive * torque);
    const moved =
      centreLimitedSlip * finalDrive * (meanRpm(wheels[0], wheels[1]) - meanRpm(wheels[2], wheels[3]));
    driveAxle(wheels[0], wheels[1], finalDrive * (torque / 2 - moved));
    driveAxle(wheels[2], wheels[3], finalDrive * (torque / 2 + moved));
  }
}
