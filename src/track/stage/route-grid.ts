// The cheapest way between two places that keeps away from a road, found on a grid of squares.
import type { PathPoint } from '../../geometry/polyline.ts';
import { type Vec2, boundsOf } from '../../geometry/vector.ts';

/** Squares grow with the land, so that the search takes no longer for a long stage. */
const MOST_ACROSS = 200;
const LEAST_SQUARE_METRES = 12;
const NEAREST_METRES = 24;

export class RouteGrid {
  readonly squareMetres: number;
  readonly #corner: Vec2;
  readonly #columns: number;
  readonly #rows: number;

  /** It covers `places` and `margin` round them, but is no more than `widest` metres across. */
  constructor(places: readonly PathPoint[], margin: number, widest: number) {
    const { min, max } = boundsOf(places.map(([x, , z]) => [x, 0, z]));
    const sizes = [0, 2].map((axis) => Math.min(widest, max[axis] - min[axis] + 2 * margin));
    this.squareMetres = Math.max(LEAST_SQUARE_METRES, Math.max(...sizes) / MOST_ACROSS);
    this.#corner = [(min[0] + max[0] - sizes[0]) / 2, (min[2] + max[2] - sizes[1]) / 2];
    [this.#columns, this.#rows] = sizes.map((metres) => Math.ceil(metres / this.squareMetres) + 1);
  }

  #squareOf([x, , z]: PathPoint): number {
    const [column, row] = [x, z].map((metres, k) =>
      Math.round((metres - this.#corner[k]) / this.squareMetres),
    );
    return row * this.#columns + column;
  }

  get #steps(): number[] {
    return [1, this.#columns, this.#columns - 1, this.#columns + 1];
  }

  /** The least cost from any source to each square, where a metre in a square costs its price. The rim is never entered. */
  #costsFrom(sources: readonly PathPoint[], prices: Float64Array): Float64Array {
    const [columns, steps] = [this.#columns, this.#steps];
    const costs = new Float64Array(prices.length).fill(Infinity);
    for (const source of sources) costs[this.#squareOf(source)] = 0;
    const lengths = [1, 1, Math.SQRT2, Math.SQRT2].map((squares) => squares * this.squareMetres);
    // Sweeps up and down the grid in turn carry the costs round every obstacle.
    for (let way = 1, quietSweeps = 0; quietSweeps < 2; way = -way, quietSweeps++) {
      for (let k = columns; k < costs.length - columns; k++) {
        const at = way > 0 ? k : costs.length - 1 - k;
        if ((at + 1) % columns < 2) continue;
        for (let i = 0; i < 4; i++) {
          const cost = costs[at - way * steps[i]] + lengths[i] * prices[at];
          if (cost >= costs[at] - 1e-6) continue;
          costs[at] = cost;
          quietSweeps = -1;
        }
      }
    }
    return costs;
  }

  /** It stays `clearance` metres from `avoided` wherever it can. Nothing if those shut an end in. */
  route(
    from: PathPoint,
    to: PathPoint,
    avoided: readonly PathPoint[],
    clearance: number,
  ): Vec2[] | undefined {
    const nearest = Math.max(NEAREST_METRES, 1.3 * this.squareMetres);
    const prices = this.#costsFrom(avoided, new Float64Array(this.#columns * this.#rows).fill(1)).map(
      (metres) => (metres < nearest ? Infinity : 1 + 12 * Math.max(0, clearance / metres - 1)),
    );
    const costs = this.#costsFrom([to], prices);
    const steps = this.#steps.flatMap((step) => [step, -step]);
    const route: Vec2[] = [];
    for (let at = this.#squareOf(from); costs[at] > 0;) {
      if (costs[at] === Infinity) return undefined;
      const here = at;
      const costBy = (step: number) =>
        costs[here + step] + (steps.indexOf(step) < 4 ? 1 : Math.SQRT2) * this.squareMetres * prices[here];
      at += steps.reduce((best, step) => (costBy(step) < costBy(best) ? step : best));
      const square = [at % this.#columns, Math.floor(at / this.#columns)];
      route.push(square.map((count, k) => this.#corner[k] + count * this.squareMetres) as Vec2);
    }
    return route.slice(0, -1);
  }
}
