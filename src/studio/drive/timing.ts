// Lap and sector times, by the sector numbers of the centre line.
import { type LinePoint, placeAtDistance, pointOnLine } from '../../engine/line-query.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { clamp } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';

interface LapTime {
  seconds: number;
  sectors: number[];
}

/** In one update, so that a short cut across the infield is not a jump round the lap. */
const LONGEST_STRIDE_METRES = 5;

export class LapTimer {
  /** From 1; 0 until the car has crossed the line. */
  lap = 0;
  /** Since the lap began. */
  seconds = 0;
  /** Those finished in this lap. */
  sectors: number[] = [];
  last?: LapTime;
  best?: LapTime;
  /** Where each sector ends, in metres from the line. */
  readonly sectorEnds: readonly number[];

  readonly #centre: Line;
  /** From the line at which this lap began. It falls when the car goes the wrong way, so no lap is had for free. */
  #metres: number;

  /** For a car that starts `metres` past the line, or before it when negative. */
  constructor(centre: Line, metres: number) {
    const starts = centre.nodes.filter(({ sector }, i) => i > 0 && sector !== centre.nodes[i - 1].sector);
    this.sectorEnds = [...starts.map(({ distance }) => distance), lapLength(centre)];
    this.#centre = centre;
    this.#metres = metres;
  }

  /** The middle of the road, level with the car. */
  get roadPoint(): LinePoint {
    return pointOnLine(this.#centre, placeAtDistance(this.#centre, this.#metres));
  }

  /** The car has come to this place in so many seconds. */
  update([x, , z]: Vec3, seconds: number): void {
    const { position, heading } = this.roadPoint;
    const lead = (x - position[0]) * heading[0] + (z - position[1]) * heading[1];
    // Half the lead at most: far outside a bend, the whole of it would overshoot and swing.
    this.#metres += clamp(lead / 2 || 0, -LONGEST_STRIDE_METRES, LONGEST_STRIDE_METRES);
    if (this.lap === 0) {
      if (this.#metres >= 0) this.lap = 1;
      return;
    }
    this.seconds += seconds;
    if (this.#metres < this.sectorEnds[this.sectors.length]) return;
    this.sectors = [...this.sectors, this.sectors.reduce((left, sector) => left - sector, this.seconds)];
    if (this.sectors.length === this.sectorEnds.length) this.#finishLap();
  }

  #finishLap(): void {
    this.last = { seconds: this.seconds, sectors: this.sectors };
    if (!this.best || this.seconds < this.best.seconds) this.best = this.last;
    this.#metres -= lapLength(this.#centre);
    this.lap++;
    this.seconds = 0;
    this.sectors = [];
  }
}
