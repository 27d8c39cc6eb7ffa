// Where the game puts a car's wheels, in metres and body coordinates (docs/formats/viper-cars.md).
import type { Physics } from '../formats/viper/physics.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { ResolvedCar } from './car-setup.ts';

export const METRES_PER_INCH = 0.0254;

export type Axle = 'front' | 'rear';

export function tyreRadius(physics: Physics, axle: Axle): number {
  const side = axle === 'front' ? 'f' : 'r';
  const sidewall = (physics[`${side}tyre_width`] / 1000) * (physics[`${side}tyre_aspect`] / 100);
  return (physics[`${side}tyre_rim`] * METRES_PER_INCH) / 2 + sidewall;
}

export interface WheelPlace {
  axle: Axle;
  side: 'left' | 'right';
  hub: Vec3;
  radius: number;
  width: number;
}

/** The wheels at rest in a race, in the game's order. The body's y = 0 is one ride height above the road. */
export function wheelPlaces(car: ResolvedCar): WheelPlace[] {
  const { physics } = car;
  return (['front', 'rear'] as const).flatMap((axle) => {
    const isFront = axle === 'front';
    const radius = tyreRadius(physics, axle);
    const width = (isFront ? physics.ftyre_width : physics.rtyre_width) / 1000;
    const x = (Math.abs(isFront ? physics.ftrack : physics.rtrack) * METRES_PER_INCH) / 2;
    const y = radius - car[axle].clearanceInches * METRES_PER_INCH;
    const z = ((isFront ? 1 : -1) * physics.wheelbase * METRES_PER_INCH) / 2;
    return [
      { axle, side: 'left', hub: [-x, y, z], radius, width },
      { axle, side: 'right', hub: [x, y, z], radius, width },
    ] satisfies WheelPlace[];
  });
}

/** The sideways acceleration, in g, at which the inner wheels lift. Tyres give about 1.2. */
export function tippingG(car: ResolvedCar): number {
  const { ftrack, rtrack, cm_height } = car.physics;
  const clearance = (car.front.clearanceInches + car.rear.clearanceInches) / 2;
  return (ftrack + Math.abs(rtrack)) / 4 / (cm_height + clearance);
}
