// Where the game puts a car's wheels, in metres and body coordinates (docs/formats/viper-cars.md).
import type { Physics } from '../formats/viper/physics.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { ResolvedCar } from './car-setup.ts';
import { METRES_PER_INCH } from './units.ts';

export type Axle = 'front' | 'rear';

export function tyreRadius(physics: Physics, axle: Axle): number {
  const tyre = axle === 'front' ? 'ftyre' : 'rtyre';
  const sidewall = (physics[`${tyre}_width`] / 1000) * (physics[`${tyre}_aspect`] / 100);
  return (physics[`${tyre}_rim`] * METRES_PER_INCH) / 2 + sidewall;
}

export interface WheelPlace {
  axle: Axle;
  side: 'left' | 'right';
  hub: Vec3;
  radius: number;
  width: number;
}

/** The left and the right wheel of an axle. The origin lies midway between the axles. */
export function wheelPair(
  axle: Axle,
  { track, radius, width }: { track: number; radius: number; width: number },
  hubY: number,
  wheelbase: number,
): WheelPlace[] {
  const z = (axle === 'front' ? wheelbase : -wheelbase) / 2;
  return [
    { axle, side: 'left', hub: [-track / 2, hubY, z], radius, width },
    { axle, side: 'right', hub: [track / 2, hubY, z], radius, width },
  ];
}

/** The wheels at rest in a race, in the game's order. The body's y = 0 is one ride height above the road. */
export function wheelPlaces(car: ResolvedCar): WheelPlace[] {
  const { physics } = car;
  return (['front', 'rear'] as const).flatMap((axle) => {
    const side = axle === 'front' ? 'f' : 'r';
    const radius = tyreRadius(physics, axle);
    const size = {
      track: Math.abs(physics[`${side}track`]) * METRES_PER_INCH,
      radius,
      width: physics[`${side}tyre_width`] / 1000,
    };
    return wheelPair(
      axle,
      size,
      radius - car[axle].clearanceInches * METRES_PER_INCH,
      physics.wheelbase * METRES_PER_INCH,
    );
  });
}

/** What each wheel of an axle carries at rest. */
export function wheelLoadPounds({ massPounds, physics }: ResolvedCar, axle: Axle): number {
  const percent = axle === 'front' ? physics.weight_distribution : 100 - physics.weight_distribution;
  return (massPounds * percent) / 200;
}

/** How far that load presses the spring. */
export const sagInches = (car: ResolvedCar, axle: Axle): number =>
  wheelLoadPounds(car, axle) / car[axle].springs;

/**
 * The sideways acceleration, in g, at which the inner wheels lift. Tyres give about 1.2.
 * Their forces act below the road, by as much as the springs sag.
 */
export function tippingG(car: ResolvedCar): number {
  const { ftrack, rtrack, cm_height } = car.physics;
  const travel = (axle: Axle) => car[axle].clearanceInches + sagInches(car, axle);
  return (ftrack + Math.abs(rtrack)) / 4 / (cm_height + (travel('front') + travel('rear')) / 2);
}
