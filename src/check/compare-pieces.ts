// The triangles and solids of a track, in a form that can be matched between two versions of it.
import { PlanIndex, planBoxOf } from '../geometry/plan-index.ts';
import { cornersAt } from '../geometry/triangle-index.ts';
import { type Triangle, centroidOf } from '../geometry/triangle-soup.ts';
import { type Bounds, type Vec3, boundsOf, distance } from '../geometry/vector.ts';
import { isSteep } from './drawn.ts';

/** An exported box may grow by 2 mm each way, to keep its corners apart from a neighbour's. */
const DRIFT_METRES = 0.005;

/** A triangle or a solid, with sample points on it. */
export interface Piece {
  /** The same in both versions if the piece has not changed. */
  key: string;
  corners: () => Vec3[];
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
    this.key = this.corners().map(keyOf).sort().join(' ');
  }

  corners(): Triangle {
    return cornersAt(this.#corners, this.#triangle);
  }

  points(): Vec3[] {
    return [centroidOf(this.corners())];
  }

  get bounds(): Bounds {
    return boundsOf(this.corners());
  }

  get isUpright(): boolean {
    return isSteep(this.#corners, this.#triangle);
  }
}

export const trianglePieces = (corners: Float32Array): Piece[] =>
  Array.from({ length: corners.length / 9 }, (_, triangle) => new TrianglePiece(corners, triangle));

/** A trip through a modelling program moves points a little, and may turn a box end for end. */
function isSame(a: Piece, b: Piece): boolean {
  const others = b.corners();
  return a.corners().every((corner) => others.some((other) => distance(corner, other) < DRIFT_METRES));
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
