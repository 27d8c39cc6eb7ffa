// Finds the road wheels among a model's pieces. The model stands with y up and its length along z.
import { smallest } from '../../geometry/series.ts';
import { type Bounds, type Vec3, boundsOf, planLength, pointAt } from '../../geometry/vector.ts';
import { type Surface, surfaceBounds } from '../surface/surface.ts';
import { isNamed, vocabulary, wordsAbout } from './names.ts';
import { type Piece, pieceOf } from './pieces.ts';

/** A pair of wheels, in the surface's coordinates. */
export interface AxleFit {
  z: number;
  hubY: number;
  radius: number;
  track: number;
  width: number;
  /** Of the model's own wheels; none when the axle is an estimate. */
  vertices: number[];
}

/** A circle, or a polygon of six sides or more, when seen from the side. */
function isRound({ positions }: Surface, { vertices, centre, size }: Piece): boolean {
  const reach = 1.17 * (Math.max(size[1], size[2]) / 2);
  const isWithin = (vertex: number) =>
    planLength(positions[3 * vertex + 1] - centre[1], positions[3 * vertex + 2] - centre[2]) <= reach;
  return size[1] > 0.8 * size[2] && size[2] > 0.8 * size[1] && vertices.every(isWithin);
}

function hasWheelName({ origin }: Piece, names?: readonly string[]): boolean {
  if (names) return names.some((name) => isNamed(origin, name));
  const words = wordsAbout(origin);
  return vocabulary.wheel.test(words) && !vocabulary.notWheel.test(words);
}

/** A steering wheel or a spare is round and may be called a wheel, but it does not stand on the road. */
function tyresAmong(
  surface: Surface,
  pieces: readonly Piece[],
  car: Bounds,
  names?: readonly string[],
): Piece[] {
  const carLength = car.max[2] - car.min[2];
  return pieces.filter((piece) => {
    const [width, height, length] = piece.size;
    if (height < 0.04 * carLength || length > 0.5 * carLength) return false;
    const lift = (piece.min[1] - car.min[1]) / height;
    const isSquarish = height > 0.6 * length && length > 0.6 * height;
    if (lift < (names ? 1 : 0.45) && isSquarish && hasWheelName(piece, names)) return true;
    const isBrakeDisc = height < 0.1 * carLength && width < 0.15 * height;
    return lift < 0.2 && !names && !isBrakeDisc && isRound(surface, piece);
  });
}

/** Whether a piece is part of the wheel that `tyre` belongs to: a rim, a nut, a tread block, a brake. */
function isInWheel({ positions }: Surface, piece: Piece, tyre: Piece): boolean {
  const radius = Math.max(tyre.size[1], tyre.size[2]) / 2;
  const margin = Math.max(0.5 * tyre.size[0], 0.3 * radius);
  if (piece.min[0] < tyre.min[0] - margin || piece.max[0] > tyre.max[0] + margin) return false;
  const reach = (hasWheelName(piece) ? 1.5 : 1.08) * radius;
  return piece.vertices.every(
    (vertex) =>
      planLength(positions[3 * vertex + 1] - tyre.centre[1], positions[3 * vertex + 2] - tyre.centre[2]) <=
      reach,
  );
}

/** The slopes that a steered wheel is tried at, from straight ahead to nearly 40° each way. */
const STEERING_SLOPES = Array.from({ length: 33 }, (_, step) => (step - 16) / 20);

/** Models are often shown with their wheels steered, so this is the least width in any direction. */
function widthOf(tyre: readonly Vec3[]): number {
  const widths = STEERING_SLOPES.map((slope) => {
    let [least, most] = [Infinity, -Infinity];
    for (const point of tyre) {
      least = Math.min(least, point[0] - slope * point[2]);
      most = Math.max(most, point[0] - slope * point[2]);
    }
    return (most - least) / planLength(1, slope);
  });
  return smallest(widths);
}

/** The track and the tyres' width, from how far the vertices given lie to each side of `middleX`. */
export function treadOf({ positions }: Surface, vertices: readonly number[], middleX: number) {
  const points = vertices.map((vertex) => pointAt(positions, vertex));
  const sides = [-1, 1].map((side) => {
    const tyre = points.filter(([x]) => side * (x - middleX) > 0);
    const { min, max } = boundsOf(tyre);
    return { middle: side * ((min[0] + max[0]) / 2 - middleX), width: widthOf(tyre) };
  });
  // A lone wheel in the middle, as on a three-wheeler, has two halves and so a very narrow track.
  return { track: sides[0].middle + sides[1].middle, width: (sides[0].width + sides[1].width) / 2 };
}

function axleOf(
  surface: Surface,
  tyres: readonly Piece[],
  pieces: readonly Piece[],
  middleX: number,
): AxleFit {
  const parts = pieces.filter(
    (piece) => tyres.includes(piece) || tyres.some((tyre) => isInWheel(surface, piece, tyre)),
  );
  const rubber = pieceOf(
    surface,
    tyres.flatMap(({ vertices }) => vertices),
  );
  const radius = rubber.size[1] / 2;
  const [, hubY, z] = rubber.centre;
  // Only the outer part, as a piece may be both wheels and the axle between them.
  const outer = rubber.vertices.filter(
    (vertex) =>
      planLength(surface.positions[3 * vertex + 1] - hubY, surface.positions[3 * vertex + 2] - z) >
      0.6 * radius,
  );
  return {
    z,
    hubY,
    radius,
    ...treadOf(surface, outer, middleX),
    vertices: parts.flatMap(({ vertices }) => vertices),
  };
}

/** The axles from the lowest z to the highest, or none unless there are two or more. */
export function findAxles(
  surface: Surface,
  groups: readonly number[][],
  names?: readonly string[],
): AxleFit[] {
  const car = surfaceBounds(surface);
  const pieces = groups.map((vertices) => pieceOf(surface, vertices));
  const tyres = tyresAmong(surface, pieces, car, names).sort((a, b) => b.size[1] - a.size[1]);
  const rows: Piece[][] = [];
  for (const tyre of tyres.filter(({ size }) => size[1] > 0.4 * tyres[0].size[1])) {
    const row = rows.find(([first]) => Math.abs(first.centre[2] - tyre.centre[2]) < 0.45 * first.size[2]);
    if (!row?.push(tyre)) rows.push([tyre]);
  }
  const middleX = (car.min[0] + car.max[0]) / 2;
  const axles = rows.map((row) => axleOf(surface, row, pieces, middleX)).filter(({ track }) => track > 0);
  const leavesBody = new Set(axles.flatMap(({ vertices }) => vertices)).size < surface.originOf.length;
  // A body without its wheels may rest on its differentials, which are round too.
  const isWide = names !== undefined || axles.some(({ track }) => track > 0.4 * (car.max[0] - car.min[0]));
  return axles.length >= 2 && leavesBody && isWide ? axles.sort((a, b) => a.z - b.z) : [];
}
