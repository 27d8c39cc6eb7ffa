// The engine: its torque at any throttle, its idle and its starter (docs/formats/viper-physics.md).
import { type EnginePeaks, curveTorque } from '../car-power.ts';
import type { ResolvedCar } from '../car-setup.ts';
import { TICK, toSi } from './constants.ts';

export const STALL_RPM = 400;
const STARTER_TORQUE = 80;

export function engineModel({ physics, powerHp, torquePoundFeet }: ResolvedCar) {
  const { power_rpm: powerRpm, torque_rpm: torqueRpm, idle_speed: idleRpm, redline } = physics;
  const peaks: EnginePeaks = { powerHp, powerRpm, torquePoundFeet, torqueRpm };
  const idleDrag = physics.engine_drag * idleRpm;
  const idleEffect = idleDrag / (curveTorque(peaks, idleRpm) + idleDrag);
  return {
    peaks,
    idleRpm,
    redline,
    /** N·m for each rpm. */
    drag: physics.engine_drag * toSi.poundFeet,
    inertia: physics.engine_inertia * toSi.poundSquareFeet,
    /** The opening that is left with the pedal up, and that just holds the idle. */
    idleOpening: (idleEffect * Math.max(1000, idleRpm)) / redline,
  };
}
export type EngineModel = ReturnType<typeof engineModel>;

/** Net of the engine's own drag, in N·m. At low revs a small opening is enough for all of it. */
function engineTorque(engine: EngineModel, rpm: number, throttle: number): number {
  const drag = engine.drag * rpm;
  if (rpm <= STALL_RPM || rpm >= engine.redline) return -drag;
  const opening = engine.idleOpening + (1 - engine.idleOpening) * throttle;
  const effect = Math.min(1, (opening * engine.redline) / Math.max(1000, rpm));
  return effect * (toSi.poundFeet * curveTorque(engine.peaks, rpm) + drag) - drag;
}

export class Engine {
  rpm = 0;
  private isStarting = false;
  private readonly model: EngineModel;

  constructor(model: EngineModel) {
    this.model = model;
  }

  get isStalled(): boolean {
    return this.rpm <= STALL_RPM;
  }

  /** Runs for a tick against the clutch, and gives the torque that was left to speed it up. */
  run(throttle: number, engagement: number, clutchTorque: number): number {
    this.isStarting = this.isStalled && (this.isStarting || engagement < 0.01);
    const starter = this.isStarting ? STARTER_TORQUE : 0;
    const torque = engineTorque(this.model, this.rpm, throttle) + starter - clutchTorque;
    this.rpm += (torque * TICK) / (this.model.inertia * toSi.rpm);
    return torque;
  }
}
