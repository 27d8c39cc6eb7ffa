// The three cars that an AI driver watches (docs/formats/viper-racing-ai.md).
import { planLength } from '../../geometry/vector.ts';
import type { Racer } from './racer.ts';

const WATCHED = 3;
const TOUCHING_METRES = 4;
/** Greater than any distance in the game's world. */
const RANK_STEP = 100_000;

/** Another car, measured along and across the driver's own velocity. */
export interface Neighbour {
  racer: Racer;
  ahead: number;
  right: number;
  /** How fast those two grow. */
  aheadRate: number;
  rightRate: number;
  /** The lowest are watched. */
  rank: number;
}

function measure(neighbour: Neighbour, own: Racer): void {
  const { position, velocity, forward } = own.car.body;
  const other = neighbour.racer.car.body;
  const x = other.position.x - position.x;
  const z = other.position.z - position.z;
  const speed = planLength(velocity.x, velocity.z);
  const alongX = speed > 0 ? velocity.x / speed : forward.x;
  const alongZ = speed > 0 ? velocity.z / speed : forward.z;
  const rateX = other.velocity.x - velocity.x;
  const rateZ = other.velocity.z - velocity.z;
  neighbour.ahead = x * alongX + z * alongZ;
  neighbour.right = x * alongZ - z * alongX;
  neighbour.aheadRate = rateX * alongX + rateZ * alongZ;
  neighbour.rightRate = rateX * alongZ - rateZ * alongX;

  const distance = planLength(x, z);
  const isBehind = speed * neighbour.ahead < -0.1;
  neighbour.rank = distance + RANK_STEP * ((distance < TOUCHING_METRES ? 0 : 2) + (isBehind ? 1 : 0));
}

export class Neighbours {
  /** How many of `ranked` the driver watches. */
  readonly watched: number;
  readonly ranked: Neighbour[];
  readonly #own: Racer;

  constructor(own: Racer, field: readonly Racer[]) {
    this.#own = own;
    this.ranked = field
      .filter((racer) => racer !== own)
      .map((racer) => ({ racer, ahead: 0, right: 0, aheadRate: 0, rightRate: 0, rank: 0 }));
    this.watched = Math.min(WATCHED, this.ranked.length);
  }

  /** An insertion sort, since the order seldom changes between ticks. */
  update(): void {
    const { ranked } = this;
    for (let i = 0; i < ranked.length; i++) {
      const neighbour = ranked[i];
      measure(neighbour, this.#own);
      let at = i;
      for (; at > 0 && ranked[at - 1].rank > neighbour.rank; at--) ranked[at] = ranked[at - 1];
      ranked[at] = neighbour;
    }
  }
}
