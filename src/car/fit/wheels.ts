// Finds the road wheels among a model's pieces. The model stands with y up and its length along z.
import { maxBy, groupBy } from '../../base/collections.ts';
import { smallest } from '../../geometry/series.ts';
import { type Vec3, boundsOf, planLength, pointAt } from '../../geometry/vector.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { centreOf, meshBounds, sizeOf, vertexCount } from '../../mesh/mesh.ts';
import { type Transform, pitchCorrection } from '../../mesh/transform.ts';
import { isNamed, namesWheel, wordsAbout } from './names.ts';
import { type Piece, pieceOf } from './pieces.ts';

/** A pair of wheels, in the mesh's coordinates. */
export interface AxleFit {
  z: number;
  hubY: number;
  radius: number;
  track: number;
  width: number;
  /** Of the model's own wheels; none when the axle is an estimate. */
  vertices: number[];
}

/** How far a vertex lies from the axle through `hub`. */
export const distanceFromAxle = ({ positions }: CarMesh, vertex: number, hub: Vec3): number =>
  planLength(positions[3 * vertex + 1] - hub[1], positions[3 * vertex + 2] - hub[2]);

const radiusOf = ({ size }: Piece) => Math.max(size[1], size[2]) / 2;

/** Whether it is nearly as tall as long, when seen from the side. */
const isSquare = ({ size: [, height, length] }: Piece, share: number) =>
  height > share * length && length > share * height;

/** A circle, or a polygon of six sides or more, when seen from the side. */
function isRound(mesh: CarMesh, piece: Piece): boolean {
  const reach = 1.17 * radiusOf(piece);
  return (
    isSquare(piece, 0.8) &&
    piece.vertices.every((vertex) => distanceFromAxle(mesh, vertex, piece.centre) <= reach)
  );
}

const hasWheelName = ({ origin }: Piece) => namesWheel(wordsAbout(origin));

/** A piece that is a tyre by its name or shape, wherever it lies. */
interface Tyre extends Piece {
  /** How far above the road it may be, as a share of its height. A name is surer than a shape. */
  mostLift: number;
}

/** `names` are the user's, and shut out all else. */
function tyresAmong(mesh: CarMesh, pieces: readonly Piece[], names?: readonly string[]): Tyre[] {
  const [, , carLength] = sizeOf(mesh);
  return pieces.flatMap((piece) => {
    const [width, height, length] = piece.size;
    if (height < 0.04 * carLength || length > 0.5 * carLength || !isSquare(piece, 0.6)) return [];
    if (names)
      return names.some((name) => isNamed(piece.origin.object, name)) ? { ...piece, mostLift: 1 } : [];
    if (hasWheelName(piece)) return { ...piece, mostLift: 0.45 };
    const isBrakeDisc = height < 0.1 * carLength && width < 0.15 * height;
    return !isBrakeDisc && isRound(mesh, piece) ? { ...piece, mostLift: 0.2 } : [];
  });
}

/** A steering wheel or a spare is round and may be called a wheel, but it does not stand on the road. */
function roadTyresAmong(mesh: CarMesh, pieces: readonly Piece[], names?: readonly string[]): Tyre[] {
  const road = meshBounds(mesh).min[1];
  return tyresAmong(mesh, pieces, names).filter(
    ({ min, size, mostLift }) => min[1] - road < mostLift * size[1],
  );
}

/** The turn that brings the lowest tyre at each end onto one road, for a car left nose up or down. */
export function pitchOntoRoad(
  mesh: CarMesh,
  pieces: readonly Piece[],
  names?: readonly string[],
): Transform | undefined {
  const [, , middleZ] = centreOf(mesh);
  const ends = groupBy(tyresAmong(mesh, pieces, names), ({ centre }) => centre[2] > middleZ);
  if (ends.size < 2) return undefined;
  const [one, other] = [...ends.values()].map((tyres) => maxBy(tyres, ({ min }) => -min[1]));
  const slope = (one.min[1] - other.min[1]) / (one.centre[2] - other.centre[2]);
  return Math.abs(slope) > 0.01 && Math.abs(slope) < 0.6 ? pitchCorrection(-slope) : undefined;
}

/** Whether a piece is part of the wheel that `tyre` belongs to: a rim, a nut, a tread block, a brake. */
function isInWheel(mesh: CarMesh, piece: Piece, tyre: Piece): boolean {
  const radius = radiusOf(tyre);
  const margin = Math.max(0.5 * tyre.size[0], 0.3 * radius);
  if (piece.min[0] < tyre.min[0] - margin || piece.max[0] > tyre.max[0] + margin) return false;
  const isWithin = (radii: number) =>
    piece.vertices.every((vertex) => distanceFromAxle(mesh, vertex, tyre.centre) <= radii * radius);
  return isWithin(1.5) && (isWithin(1.08) || hasWheelName(piece));
}

function wheelParts(mesh: CarMesh, pieces: readonly Piece[], tyres: readonly Piece[]): Piece[] {
  return pieces.filter((piece) =>
    tyres.some((tyre) => tyre.vertices === piece.vertices || isInWheel(mesh, piece, tyre)),
  );
}

/** Wheels that make no axles, as when one is modelled for a game to repeat. They would hang from the body. */
export function oddWheels(mesh: CarMesh, pieces: readonly Piece[]): Piece[] {
  const { min, max } = meshBounds(mesh);
  const inset = 0.1 * (max[0] - min[0]);
  const isAtFlank = (tyre: Piece) => tyre.min[0] < min[0] + inset || tyre.max[0] > max[0] - inset;
  const tyres = roadTyresAmong(mesh, pieces).filter((tyre) => hasWheelName(tyre) || isAtFlank(tyre));
  const parts = wheelParts(mesh, pieces, tyres);
  return parts.length < pieces.length ? parts : [];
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
export function treadOf({ positions }: CarMesh, vertices: readonly number[], middleX: number) {
  const points = vertices.map((vertex) => pointAt(positions, vertex));
  const sides = [-1, 1].map((side) => {
    const tyre = points.filter(([x]) => side * (x - middleX) > 0);
    const { min, max } = boundsOf(tyre);
    return { middle: side * ((min[0] + max[0]) / 2 - middleX), width: widthOf(tyre) };
  });
  // A lone wheel in the middle, as on a three-wheeler, has two halves and so a very narrow track.
  return { track: sides[0].middle + sides[1].middle, width: (sides[0].width + sides[1].width) / 2 };
}

function axleOf(mesh: CarMesh, tyres: readonly Piece[], pieces: readonly Piece[], middleX: number): AxleFit {
  const rubber = pieceOf(
    mesh,
    tyres.flatMap(({ vertices }) => vertices),
  );
  const radius = rubber.size[1] / 2;
  const [, hubY, z] = rubber.centre;
  // Only the outer part, as a piece may be both wheels and the axle between them.
  const outer = rubber.vertices.filter(
    (vertex) => distanceFromAxle(mesh, vertex, rubber.centre) > 0.6 * radius,
  );
  return {
    z,
    hubY,
    radius,
    ...treadOf(mesh, outer, middleX),
    vertices: wheelParts(mesh, pieces, tyres).flatMap(({ vertices }) => vertices),
  };
}

/** The axles from the lowest z to the highest, or none unless there are two or more. */
function axlesFrom(
  mesh: CarMesh,
  pieces: readonly Piece[],
  found: readonly Piece[],
  mustBeWide: boolean,
): AxleFit[] {
  const car = meshBounds(mesh);
  const tyres = found.toSorted((a, b) => b.size[1] - a.size[1]);
  const rows: Piece[][] = [];
  for (const tyre of tyres.filter(({ size }) => size[1] > 0.4 * tyres[0].size[1])) {
    const row = rows.find(([first]) => Math.abs(first.centre[2] - tyre.centre[2]) < 0.45 * first.size[2]);
    if (row) row.push(tyre);
    else rows.push([tyre]);
  }
  const middleX = (car.min[0] + car.max[0]) / 2;
  const axles = rows.map((row) => axleOf(mesh, row, pieces, middleX)).filter(({ track }) => track > 0);
  const leavesBody = new Set(axles.flatMap(({ vertices }) => vertices)).size < vertexCount(mesh);
  // A body without its wheels may rest on its differentials, which are round too.
  const isWide = !mustBeWide || axles.some(({ track }) => track > 0.4 * (car.max[0] - car.min[0]));
  return axles.length >= 2 && leavesBody && isWide ? axles.sort((a, b) => a.z - b.z) : [];
}

export function findAxles(mesh: CarMesh, pieces: readonly Piece[], names?: readonly string[]): AxleFit[] {
  return axlesFrom(mesh, pieces, roadTyresAmong(mesh, pieces, names), names === undefined);
}

/** What keeps a full set of wheels off the road, such as a forgotten cube. */
export function belowWheels(mesh: CarMesh, pieces: readonly Piece[], names?: readonly string[]): Piece[] {
  const [, , carLength] = sizeOf(mesh);
  const tyres = tyresAmong(mesh, pieces, names).filter(({ size }) => size[1] > 0.1 * carLength);
  const axles = axlesFrom(mesh, pieces, tyres, true);
  if (axles.length === 0) return [];
  const belowRoad = smallest(axles.map(({ hubY, radius }) => hubY - 1.2 * radius));
  return pieces.filter(({ min }) => min[1] < belowRoad);
}
