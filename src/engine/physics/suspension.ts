// The spring, damper and alignment of one wheel (docs/formats/viper-physics.md).
import { radians } from '../../geometry/scalar.ts';
import { METRES_PER_INCH } from '../units.ts';
import type { AxleModel } from './car-model.ts';
import { TICK } from './constants.ts';
import { cos, sin } from './trig.ts';

/** In newtons. A wheel can carry no more, whatever its spring. */
export const GREATEST_WHEEL_LOAD = 17_800;

/** The bump stop takes the last inch of the travel. */
export const BUMP_STOP_METRES = METRES_PER_INCH;

/** In N·s/m. The bump damper fades with speed, and is gone above 1.75 m/s. */
export function damping(axle: AxleModel, compressionSpeed: number): number {
  return compressionSpeed <= 0 ? axle.rebound : axle.bump * Math.max(0, 1.06154 - 0.60569 * compressionSpeed);
}

/** The share by which a rough surface raises or lowers the load. Stiffer springs shake more. */
export function roughness(axle: AxleModel, bumpFactor: number, speed: number): number {
  const kick = (1.22917 * speed - 0.00234375 * speed * speed) * Math.min(1, speed);
  return 0.3 * bumpFactor * axle.spring * 1.25e-7 * kick;
}

/** The compression of a wheel in the air, which its spring pushes down against the damper. */
export function drooped(axle: AxleModel, last: number, damper: number, antiRoll: number): number {
  return ((damper * last) / TICK - antiRoll) / (damper / TICK + axle.spring);
}

/** Which way a wheel points and leans. */
export class Alignment {
  /** Of the heading, which is positive to the right. */
  sine = 0;
  cosine = 1;
  /** In radians; positive with the top to the left. */
  lean = 0;
  /** Leftward, in thousands of pounds. It bends the suspension. */
  private smoothedSideForce = 0;

  /** `side` is -1 on the left and 1 on the right. `sideForce` is over the tyre's width factor. */
  update(axle: AxleModel, side: number, compression: number, steeringAngle: number, sideForce: number): void {
    const force = (this.smoothedSideForce = 0.9 * this.smoothedSideForce - (0.1 * sideForce) / 4450);
    // Counted from mid-travel, so it is not 0 at rest.
    const bumpInches = (compression - axle.travel / 2) / METRES_PER_INCH;
    const toe = side * (axle.toe + axle.bumpToe * bumpInches) - axle.toeCompliance * force;
    const camber = side * (axle.camber + axle.bumpCamber * bumpInches) + axle.camberCompliance * force;
    this.point(steeringAngle - radians(toe));
    this.lean = radians(-camber * this.cosine - axle.caster * this.sine);
  }

  /** A broken wheel points outward, wobbles as it turns, and leans inward. */
  updateBroken(side: number, rollAngle: number): void {
    this.point(radians(15 * side + 5 * sin(rollAngle)));
    this.lean = radians(10 * side);
  }

  private point(heading: number): void {
    this.sine = sin(heading);
    this.cosine = cos(heading);
  }
}
