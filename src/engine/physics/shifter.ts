// The automatic clutch, and automatic choice of gear (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';
import { curveTorque } from '../car-power.ts';
import { FLOAT_ZERO } from './constants.ts';
import type { CarModel } from './car-model.ts';
import type { Controls } from './controls.ts';
import type { Engine } from './engine.ts';

export const NEUTRAL = 0;
const REVERSE = -1;

/** The change in the clutch's engagement in a tick. */
const CLUTCH_STEP = 0.128;

/** Within this of the idle speed the clutch slips, which launches the car and keeps it from stalling. */
const SLIPPING_RPM = 1000;

export function gearRatio({ gears }: CarModel, gear: number): number {
  return gear === NEUTRAL ? 0 : gear === REVERSE ? -gears[0] : gears[gear - 1];
}

/** The gear that would pull hardest. Those below the present one are judged `margin` rpm faster. */
export function strongestGear(
  { gears, engine }: CarModel,
  outputRpm: number,
  present = 0,
  margin = 0,
): number {
  let best = present || 1;
  for (let gear = 1, strongest = 0; gear <= gears.length; gear++) {
    const ratio = gears[gear - 1];
    const rpm = ratio * (gear < present ? outputRpm + margin : outputRpm);
    const pull = rpm > engine.redline - 200 ? 0 : ratio * curveTorque(engine.peaks, rpm);
    if (pull < strongest) continue;
    strongest = pull;
    best = gear;
  }
  return best;
}

/** Stands between the driver and the drivetrain, and works the clutch and the throttle through a shift. */
export class Shifter {
  /** The gear in mesh. */
  gear = NEUTRAL;
  engagement = FLOAT_ZERO;
  throttle = FLOAT_ZERO;
  smoothedThrottle = 0;
  private requested = NEUTRAL;
  private isUpshift = false;
  private phase: 'settled' | 'opening' | 'pause' | 'blip' | 'closing' = 'settled';
  private readonly model: CarModel;

  constructor(model: CarModel) {
    this.model = model;
  }

  /** At once, with no shift. */
  select(gear: number): void {
    this.gear = this.requested = gear;
    this.phase = 'settled';
  }

  /** `gearboxRpm` is the speed of the gearbox's input in the last tick, and `outputRpm` that of its output. */
  update(controls: Controls, engine: Engine, gearboxRpm: number, outputRpm: number): void {
    this.smoothedThrottle = 0.7 * this.smoothedThrottle + 0.3 * controls.throttle;
    if (controls.gear !== undefined) this.request(clamp(controls.gear, REVERSE, this.model.gears.length));
    else if (this.requested === this.gear) this.request(this.automaticGear(gearboxRpm));
    if (engine.isStalled) this.phase = 'settled';
    this.stepPhase(controls, engine.rpm, outputRpm);

    const aboveIdle = engine.rpm - this.model.engine.idleRpm;
    if (aboveIdle < SLIPPING_RPM && this.phase !== 'blip') {
      this.engagement = Math.min(this.engagement, Math.max(0, aboveIdle) / SLIPPING_RPM);
      this.throttle = controls.throttle;
    }
  }

  private automaticGear(gearboxRpm: number): number {
    const { model, gear } = this;
    if (gear <= NEUTRAL || gearboxRpm < model.engine.idleRpm) return 1;
    if (this.phase !== 'settled') return gear;
    const margin = (500 * (1 + this.smoothedThrottle) * model.redline) / 8500;
    return strongestGear(model, gearboxRpm / gearRatio(model, gear), gear, margin);
  }

  private request(gear: number): void {
    if (gear === this.requested) return;
    if (this.phase === 'closing' && gear <= 1) this.select(gear);
    this.requested = gear;
  }

  private stepPhase(controls: Controls, engineRpm: number, outputRpm: number): void {
    if (this.phase === 'settled' && this.requested !== this.gear) {
      this.isUpshift = this.requested > this.gear;
      if (this.gear > NEUTRAL && this.requested > NEUTRAL) this.phase = 'opening';
      else this.mesh();
    }
    this.throttle = 0;
    switch (this.phase) {
      case 'settled':
        this.engagement = controls.clutch;
        this.throttle = controls.throttle;
        break;
      case 'opening':
        this.engagement -= CLUTCH_STEP;
        if (this.isUpshift && this.engagement < 0.5) this.gear = NEUTRAL;
        if (this.engagement >= 0) break;
        this.engagement = 0;
        this.phase = this.isUpshift ? 'pause' : 'blip';
        break;
      case 'pause':
        this.mesh();
        break;
      case 'blip': {
        const needed = gearRatio(this.model, this.requested) * outputRpm;
        this.gear = NEUTRAL;
        this.engagement = this.throttle = 1;
        if (engineRpm > needed || needed >= this.model.redline) this.mesh();
        break;
      }
      case 'closing':
        this.engagement += CLUTCH_STEP;
        if (this.gear <= 1) this.throttle = controls.throttle;
        if (this.engagement <= 1) break;
        this.engagement = 1;
        this.phase = 'settled';
    }
  }

  private mesh(): void {
    this.engagement = 0;
    this.gear = this.requested;
    this.phase = 'closing';
  }
}
