// The triangles and solids of a track, in a form that can be matched between two versions of it.
import { PlanIndex, planBoxOf } from '../geometry/plan-index.ts';
import { cornersAt } from '../geometry/triangle-index.ts';
import { centroidOf } from '../geometry/triangle-soup.ts';
import { type Bounds, type Vec3, boundsOf, distance } from '../geometry/vector.ts';
import { isSteep } from './drawn.ts';

const DRIFT_METRES = 0.003;

/** A triangle or a solid, with sample points on it. */
export interface Piece {
  /** The same in both versions if the piece has not changed. */
  key: string;
  points: () => Vec3[];
  bounds: Bounds;
  /** A wall or a solid, not a floor. */
  isUpright: boolean;
}

const millimetres = (metres: number) => Math.round(1000 * metres);

export const keyOf = (point: Vec3) =>
  `${millimetres(point[0])},${millimetres(point[1])},${millimetres(point[2])}`;

/** A track has up to hundreds of thousands, and few are looked at, so only the key is kept. */
class TrianglePiece implements Piece {
  readonly key: string;
  readonly #corners: Float32Array;
  readonly #triangle: number;

  constructor(corners: Float32Array, triangle: number) {
    this.#corners = corners;
    this.#triangle = triangle;
    this.key = cornersAt(corners, triangle).map(keyOf).sort().join(' ');
  }

  points(): Vec3[] {
    return [centroidOf(cornersAt(this.#corners, this.#triangle))];
  }

  get bounds(): Bounds {
    return boundsOf(cornersAt(this.#corners, this.#triangle));
  }

  get isUpright(): boolean {
    return isSteep(this.#corners, this.#triangle);
  }
}

export const trianglePieces = (corners: Float32Array): Piece[] =>
  Array.from({ length: corners.length / 9 }, (_, triangle) => new TrianglePiece(corners, triangle));

/** A trip through a modelling program moves points a little, and may turn a box end for end. */
function isSame(a: Piece, b: Piece): boolean {
  const meet = (from: Vec3, to: Vec3) => distance(from, to) < DRIFT_METRES;
  if (!meet(a.bounds.min, b.bounds.min) || !meet(a.bounds.max, b.bounds.max)) return false;
  const others = b.points();
  return a.points().every((point) => others.some((other) => meet(point, other)));
}

export function missingFrom(pieces: readonly Piece[], wanted: readonly Piece[]): Piece[] {
  const [keys, wantedKeys] = [pieces, wanted].map((some) => new Set(some.map(({ key }) => key)));
  const others = new PlanIndex(
    pieces.filter(({ key }) => !wantedKeys.has(key)),
    ({ bounds }) => planBoxOf([bounds.min]),
  );
  return wanted.filter((piece) => {
    if (keys.has(piece.key)) return false;
    const [x, , z] = piece.bounds.min;
    return !others.near(x, z, DRIFT_METRES).some((other) => isSame(piece, other));
  });
}
