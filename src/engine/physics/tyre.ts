// The tyre: both slips are scaled, merged and put through one curve (docs/formats/viper-physics.md).
import type { Tyre } from '../../formats/viper/tyre.ts';
import { clamp, radians } from '../../geometry/scalar.ts';
import { FLOAT_ZERO, toSi } from './constants.ts';
import { atan, cos, sin } from './trig.ts';

/** A quantity that changes in step with the load. Nothing limits it, so enough load makes it negative. */
export interface LoadLine {
  base: number;
  slope: number;
}

function lineThrough(loads: number[], values: number[]): LoadLine {
  const slope = (values[1] - values[0]) / (loads[1] - loads[0]);
  return { base: values[0] - slope * loads[0], slope };
}

/** A `.tir` in SI units, as fitted to one axle of a car. */
export function tyreModel(tyre: Tyre, widthMm: number, gripScale: number, stiffnessScale: number) {
  const loadsOf = (points: { load: number }[]) => points.map(({ load }) => load * toSi.poundsForce);
  const [b, c, d, e] = tyre.pacejka;
  return {
    /** A wide tyre acts as a lightly loaded one, and so grips better. */
    widthFactor: widthMm / tyre.referenceWidth,
    inertia: tyre.inertia * toSi.poundSquareFeet,
    curve: { b, c, d, e },
    friction: lineThrough(
      loadsOf(tyre.friction),
      tyre.friction.map(({ coefficient }) => coefficient),
    ),
    /** Cornering stiffness for each newton of load. */
    stiffness: lineThrough(
      loadsOf(tyre.cornering),
      tyre.cornering.map(
        ({ load, stiffness }) => (stiffness * toSi.poundsPerDegree) / (load * toSi.poundsForce),
      ),
    ),
    gripScale,
    stiffnessScale,
    camberStiffness: tyre.camberStiffnessScale,
    lengthwiseStiffness: tyre.longitudinalStiffnessScale,
    lengthwiseFriction: tyre.longitudinalFrictionScale,
    bestCamberSine: sin(radians(tyre.bestCamber)),
    bestCamberGain: tyre.bestCamberGain,
  };
}
export type TyreModel = ReturnType<typeof tyreModel>;

/** `load` is in newtons, over the width factor. */
export const frictionAt = ({ friction, gripScale }: TyreModel, load: number): number =>
  (friction.base + friction.slope * load) * gripScale;

/** Pacejka's formula: the share of the friction that a combined slip calls up. */
function gripAt({ b, c, d, e }: TyreModel['curve'], slip: number): number {
  return d * sin(c * atan(b * (1 - e) * slip + e * atan(b * slip)));
}

/** Where one tyre meets the road. Set the first six fields, and `update` gives the rest. */
export class ContactPatch {
  /** In newtons, over the width factor. */
  load = 0;
  /** The tangent of the slip angle; positive when sliding to the right. */
  sideSlip = 0;
  /** Positive in braking. */
  lengthwiseSlip = 0;
  /** To the road, in radians; positive with the top to the left. */
  camber = 0;
  surfaceGrip = FLOAT_ZERO;
  /** Above 10 m/s the slips are smoothed less. */
  isFast = false;

  /** The slips, scaled by stiffness over friction and smoothed. The driving aids read them. */
  smoothedSideSlip = 0;
  smoothedLengthwiseSlip = 0;
  combinedSlip = 0;
  /** In newtons: to the right, and forward. */
  sideForce = 0;
  lengthwiseForce = 0;

  update(tyre: TyreModel): void {
    const { load, sideSlip, lengthwiseSlip, camber } = this;
    const side = sideSlip >= 0 ? 1 : -1;
    const friction = frictionAt(tyre, load) * this.surfaceGrip;
    const sideFriction =
      friction * (1 + tyre.bestCamberGain * clamp((side * camber) / tyre.bestCamberSine, -1, 1));
    const lengthwiseFriction = friction * tyre.lengthwiseFriction;
    const stiffness = tyre.stiffness.base + tyre.stiffness.slope * load;
    const sideScale = (stiffness * tyre.stiffnessScale) / sideFriction;
    const lengthwiseScale = (stiffness * tyre.stiffnessScale * tyre.lengthwiseStiffness) / lengthwiseFriction;

    const scaledSideSlip = sideScale * sideSlip;
    const kept = this.isFast ? 0.4 : 0.6;
    this.smoothedSideSlip = (1.4 - kept) * scaledSideSlip + kept * this.smoothedSideSlip;
    this.smoothedLengthwiseSlip =
      (1 - kept) * lengthwiseScale * lengthwiseSlip + kept * this.smoothedLengthwiseSlip;

    const camberThrust = clamp((stiffness * tyre.camberStiffness * camber) / sideFriction, -0.9, 0.9);
    const sideShare = 1 - side * camberThrust;
    const across = scaledSideSlip / sideShare;
    const along = this.smoothedLengthwiseSlip;
    const slip = Math.sqrt(across * across + along * along);

    // In a full slide the force opposes the sliding; before that, the stiffer direction takes more of it.
    const ratio = sideScale / lengthwiseScale;
    const sideWeight = slip > 2 * Math.PI ? 1 : (1 + ratio - (1 - ratio) * cos(slip / 2)) / 2;
    const sideways = sideWeight * sideSlip;
    const size = Math.sqrt(sideways * sideways + lengthwiseSlip * lengthwiseSlip);
    const grip = gripAt(tyre.curve, slip) / (size < 1.2e-7 ? 1 : size);

    const trueLoad = tyre.widthFactor * load;
    this.combinedSlip = slip;
    this.sideForce = -trueLoad * sideFriction * (grip * sideShare * sideways + camberThrust);
    this.lengthwiseForce = -trueLoad * lengthwiseFriction * grip * lengthwiseSlip;
  }

  /** Takes the tyre off the road. */
  lift(): void {
    this.load = this.smoothedSideSlip = this.smoothedLengthwiseSlip = this.combinedSlip = 0;
    this.sideForce = this.lengthwiseForce = 0;
  }
}
