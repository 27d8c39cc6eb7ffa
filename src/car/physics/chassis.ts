// The `.cf` fields that follow from the body's shape.
import type { Axle } from '../../engine/car-wheels.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import { clamp } from '../../geometry/scalar.ts';

export interface AxleSize {
  /** Between the middles of its tyres. */
  track: number;
  tyreRadius: number;
  tyreWidth: number;
}

/** What the physics needs to know of a body, in metres. */
export interface Chassis extends Record<Axle, AxleSize> {
  length: number;
  width: number;
  /** From the underside to the roof. */
  height: number;
  wheelbase: number;
  /** From the road to the underside. */
  clearance: number;
}

const inches = (metres: number) => metres / METRES_PER_INCH;

/** A rim and a sidewall that add up to the radius exactly. */
function tyreSize({ tyreRadius, tyreWidth }: AxleSize) {
  const rim = Math.max(1, Math.round(inches(1.32 * tyreRadius)));
  const sidewall = tyreRadius - (rim * METRES_PER_INCH) / 2;
  return { width: 1000 * tyreWidth, aspect: (100 * sidewall) / tyreWidth, rim };
}

/** A third of the way up the body, but lower in a tall or narrow car, which would otherwise roll over. */
function centreOfMassHeight({ height, clearance, front, rear }: Chassis): number {
  const safeFromRolling = (front.track + rear.track) / 4 / 1.5 - clearance;
  return clamp(safeFromRolling, 0.05, Math.max(0.05, 0.3 * height));
}

export function chassisFields(chassis: Chassis) {
  const [front, rear] = [tyreSize(chassis.front), tyreSize(chassis.rear)];
  // Equal ends, so that no set-up can lift the body off its wheels.
  const clearance = inches(chassis.clearance);
  const centreHeight = inches(centreOfMassHeight(chassis));
  return {
    width: inches(chassis.width),
    height: inches(chassis.height + chassis.clearance),
    wheelbase: inches(chassis.wheelbase),
    ftrack: inches(chassis.front.track),
    rtrack: inches(chassis.rear.track),
    fground_clearance1: clearance,
    fground_clearance2: clearance,
    rground_clearance1: clearance,
    rground_clearance2: clearance,
    cm_height: centreHeight,
    cp_height: 1.38 * centreHeight,
    cp_long: 0.53 * inches(chassis.wheelbase),
    ftyre_width: front.width,
    ftyre_aspect: front.aspect,
    ftyre_rim: front.rim,
    rtyre_width: rear.width,
    rtyre_aspect: rear.aspect,
    rtyre_rim: rear.rim,
  } satisfies Partial<Physics>;
}

/** Those of a solid box, reduced to what the stock cars have for their size. */
export function inertiaFields({ length, width, height }: Chassis, massPounds: number) {
  const box = (a: number, b: number) => (massPounds * (inches(a) ** 2 + inches(b) ** 2)) / 144 / 12;
  return { mx: 0.92 * box(length, height), my: 0.85 * box(length, width), mz: 0.65 * box(width, height) };
}
