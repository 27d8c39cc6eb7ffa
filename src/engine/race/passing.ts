// How an AI driver goes round a slower car (docs/formats/viper-racing-ai.md).
import { wrap } from '../../geometry/scalar.ts';
import type { RigidBody } from '../physics/rigid-body.ts';
import { FLOAT_ZERO } from '../physics/constants.ts';
import { LineCursor } from './line-cursor.ts';
import { sideOf } from './steering.ts';

const BERTH_METRES = 6.7056;

/** Nearer cars are left to the rules for close racing. */
export const LEAST_PASSING_METRES = 8.941;

export class Passing {
  /** Of the target, in metres to the right. */
  shift = FLOAT_ZERO;
  isHeadOn = false;
  readonly #own: LineCursor;
  readonly #other: LineCursor;
  #threats = 0;
  /** Of the soonest contact: when, how far from the racing line, and how far that is from the centre line. */
  #seconds = Infinity;
  #offset = FLOAT_ZERO;
  #lineOffset = FLOAT_ZERO;

  /** `own` is the driver's place on its racing line. */
  constructor(own: LineCursor) {
    this.#own = own;
    this.#other = new LineCursor(own);
  }

  /** Before each tick's neighbours are noticed. */
  clear(): void {
    this.#threats = 0;
    this.#seconds = Infinity;
    this.isHeadOn = false;
  }

  /** Tells whether a car is a threat to a driver at this speed. */
  notice({ position, velocity }: RigidBody, speed: number, halfWidth: number): boolean {
    const own = this.#own;
    const place = this.#other;
    const reach = 4 * speed;
    const { segmentLength } = own.start;
    if ((position.x - own.x) ** 2 + (position.z - own.z) ** 2 > (reach + 2 * segmentLength) ** 2)
      return false;
    place.moveTo(own.segment, own.t, true);
    place.follow(position.x, position.z, true);
    const metres = wrap(place.metres - own.metres, own.lapMetres);
    if (place.isOffLine || metres - place.t * place.start.segmentLength > reach) return false;

    const along = velocity.x * place.headingX + velocity.z * place.headingZ;
    const lineOffset = place.blend(place.start.offset, place.end.offset);
    if (!(speed - along > 1.333 && Math.abs(place.metresRight + lineOffset) < halfWidth)) return false;
    this.#threats++;
    const seconds = metres / (speed - along);
    if (along < -22.222) this.isHeadOn = true;
    else if (seconds < this.#seconds) {
      this.#seconds = seconds;
      this.#offset =
        place.metresRight + seconds * (velocity.x * place.headingZ - velocity.z * place.headingX);
      this.#lineOffset = lineOffset;
    }
    return true;
  }

  /** At a decision: sets the shift, and gives the factor for the target speed. */
  decide(lookAheadSeconds: number, halfWidth: number): number {
    const seconds = this.#seconds;
    const fromDriver = this.#offset - this.#own.metresRight;
    if (!(seconds > 0.3 && seconds < 4 && Math.abs(fromDriver) < BERTH_METRES)) return 1;
    const fromCentre = this.#offset + this.#lineOffset;
    const side = sideOf(Math.abs(fromCentre) > halfWidth - 5.715 ? fromCentre : fromDriver);
    this.shift =
      ((this.#offset - BERTH_METRES * side) * lookAheadSeconds) / Math.max(lookAheadSeconds, seconds);
    return this.#threats > 1 ? 0.5 : 1;
  }

  /** After each decision. */
  fade(): void {
    this.shift *= 0.986;
  }
}
