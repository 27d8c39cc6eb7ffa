// After a mistake, an AI driver moves its target sideways there on later laps (docs/formats/viper-racing-ai.md).
import { wrap } from '../../geometry/scalar.ts';
import type { LineCursor } from './line-cursor.ts';
import { sideOf } from './steering.ts';

const WAIT_AT_START = 13;
const WAIT_AFTER_TRAFFIC = 7;

export class Learning {
  /** For each segment, in metres to the right. */
  readonly shifts: Float64Array;
  readonly #locked = new Set<number>();
  #segment: number;
  #segmentsToWait = WAIT_AT_START;
  #wasOffRoad = false;
  #offsetAtWall: number | undefined;

  /** `notes` are the shifts of the driver's `.dnt`. */
  constructor({ nodes, segment }: LineCursor, notes?: ArrayLike<number>) {
    this.shifts = new Float64Array(nodes.length);
    if (notes?.length === nodes.length) this.shifts.set(notes);
    this.#segment = segment;
  }

  shiftAt(place: LineCursor): number {
    const own = this.shifts[place.segment];
    return own === 0 ? 0 : place.blend(own, this.shifts[(place.segment + 1) % this.shifts.length]);
  }

  /** A mistake in traffic says nothing about the line. */
  wait(): void {
    this.#segmentsToWait = Math.max(this.#segmentsToWait, WAIT_AFTER_TRAFFIC);
  }

  /** Offsets are from the centre line. */
  strikeWall(offset: number): void {
    this.#offsetAtWall = offset;
  }

  update(segment: number, hasWheelOff: boolean, offset: number): void {
    if (segment !== this.#segment) {
      const isMarked = this.#wasOffRoad || this.#offsetAtWall !== undefined;
      if (this.#segmentsToWait > 0) this.#segmentsToWait--;
      else if (isMarked && segment === (this.#segment + 1) % this.shifts.length)
        this.#correct(this.#segment, -sideOf(this.#offsetAtWall ?? offset));
      this.#segment = segment;
      this.#wasOffRoad = false;
      this.#offsetAtWall = undefined;
    }
    this.#wasOffRoad ||= hasWheelOff;
  }

  #correct(segment: number, side: number): void {
    this.#push(segment, side);
    for (const away of [1, 2]) {
      const metres = side * (1 - away / 3);
      if (this.#push(segment - away, metres)) this.#push(segment + away, metres);
    }
  }

  /** Tells whether the segment moved. One that has gone far, or is pushed back, locks for good. */
  #push(unwrapped: number, metres: number): boolean {
    const segment = wrap(unwrapped, this.shifts.length);
    const shift = this.shifts[segment];
    if (Math.abs(shift) > 4 || shift * Math.sign(metres) < -0.1) this.#locked.add(segment);
    if (this.#locked.has(segment)) return false;
    this.shifts[segment] += metres;
    return true;
  }
}
