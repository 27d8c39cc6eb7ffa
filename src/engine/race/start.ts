// Putting cars down for the start.
import { clamp } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { GRID_DROP_METRES, gridSlotMetres, gridSlots } from '../grid.ts';
import { groundAt, onGround } from '../ground-query.ts';
import {
  type LinePlace,
  fieldAt,
  placeAtDistance,
  placesOnCentre,
  pointOnLine,
  pointsOf,
} from '../line-query.ts';
import { vectorOf } from '../physics/vector.ts';
import type { RaceTrack } from './race-track.ts';
import type { Racer } from './racer.ts';

const FASTEST_START = 70;
const UP: Vec3 = [0, 1, 0];

export function formGrid({ centre, course }: RaceTrack, racers: readonly Racer[]): void {
  gridSlots(centre, racers.length).forEach(({ position, heading }, index) => {
    const racer = racers[index];
    racer.car.place(onGround(course.ground, position, GRID_DROP_METRES), heading);
    racer.car.isHeld = true;
    racer.startAt(placeAtDistance(centre, -gridSlotMetres(index)));
  });
}

/** Puts a car on the racing line at its target speed, square to the road. The game has no such start. */
export function startFlying({ centre, racing, course }: RaceTrack, racer: Racer, place: LinePlace): void {
  const { car } = racer;
  const { body } = car;
  const { position, heading } = pointOnLine(racing, place);
  const origin = onGround(course.ground, position);
  car.place(origin, heading);
  body.up.copy(vectorOf(groundAt(course.ground, ...position)?.normal ?? UP));
  body.forward.flatten(body.up).normalise();
  body.right.setCross(body.up, body.forward);
  body.position.copy(vectorOf(origin)).addScaled(body.up, car.model.rideHeight + car.model.centreOfMass.y);
  car.hull.follow();
  car.setRolling(clamp(fieldAt(racing, place, 'speed'), 0, FASTEST_START));
  // Followed from the start line, so that a crossing cannot mislead it.
  racer.startAt(placesOnCentre(pointsOf(racing), centre)[place.segment]);
}
