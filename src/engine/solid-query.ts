// How the game finds and touches a track's solids (docs/formats/viper-tracks.md).
import type { Solid, Solids } from '../formats/viper/solids.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Vec3, addScaled, normalised, scale } from '../geometry/vector.ts';

/** A cell of the quadtree, in tenths of a metre. It holds points above `low`, up to and including `high`. */
export interface Cell {
  lowX: number;
  highX: number;
  lowZ: number;
  highZ: number;
}

/** To the metre. */
export const CELL_UNITS = 10;

const REACH = 40_000_000;
export const ROOT_CELL: Cell = { lowX: -REACH, highX: REACH, lowZ: -REACH, highZ: REACH };

const toCellUnits = (metres: number): number => Math.trunc(Math.fround(CELL_UNITS * Math.fround(metres)));

// Toward zero, not down: the two differ for negative cells.
const midpoint = (low: number, high: number) => ((low + high) / 2) | 0;

/** Child 0 to 3 of a cell: bit 0 is the high x half and bit 1 the high z half. */
export function childCell({ lowX, highX, lowZ, highZ }: Cell, child: number): Cell {
  const x = midpoint(lowX, highX);
  const z = midpoint(lowZ, highZ);
  return {
    lowX: child & 1 ? x : lowX,
    highX: child & 1 ? highX : x,
    lowZ: child & 2 ? z : lowZ,
    highZ: child & 2 ? highZ : z,
  };
}

/** The leaf that holds a point, and the solids that are listed on the way down to it. */
function leafAt({ index, nodes }: Solids, cellX: number, cellZ: number): Cell & { listed: number[] } {
  const { first, end, children } = nodes;
  const listed: number[] = [];
  let { lowX, highX, lowZ, highZ } = ROOT_CELL;
  for (let node = 0, steps = 0; node < first.length && steps < first.length; steps++) {
    for (let i = first[node]; i < end[node] && i < index.length; i++) listed.push(index[i]);
    if (children[node] === 0) break;
    const x = midpoint(lowX, highX);
    const z = midpoint(lowZ, highZ);
    node = children[node] + (cellX > x ? 1 : 0) + (cellZ > z ? 2 : 0);
    if (cellX > x) lowX = x;
    else highX = x;
    if (cellZ > z) lowZ = z;
    else highZ = z;
  }
  return { lowX, highX, lowZ, highZ, listed };
}

/** The solids that a body whose origin is here is tested against. One that is listed twice pushes twice. */
export const solidsNear = (solids: Solids, x: number, z: number): number[] =>
  leafAt(solids, toCellUnits(x), toCellUnits(z)).listed;

/** As `solidsNear`, for the points of a path: it searches again only when one lies in another leaf. */
export function solidsAlong(solids: Solids): (x: number, z: number) => readonly number[] {
  let leaf = leafAt(solids, 0, 0);
  return (x, z) => {
    const cellX = toCellUnits(x);
    const cellZ = toCellUnits(z);
    const isInLeaf = cellX > leaf.lowX && cellX <= leaf.highX && cellZ > leaf.lowZ && cellZ <= leaf.highZ;
    if (!isInLeaf) leaf = leafAt(solids, cellX, cellZ);
    return leaf.listed;
  };
}

/** Half the size, along its own axes, of the smallest box round a solid. */
export function halfExtentsOf(solid: Solid): Vec3 {
  if (solid.kind === 'box') return solid.halfExtents;
  if (solid.kind === 'unknown') return [0, 0, 0];
  return [solid.radius, solid.radius, solid.radius + (solid.kind === 'tube' ? solid.halfLength : 0)];
}

/** How far a solid's box reaches from its middle along a direction of the plan, times the direction's length. */
export function reachAlong(solid: Solid, x: number, z: number): number {
  const extents = halfExtentsOf(solid);
  let reach = 0;
  for (let i = 0; i < 3; i++) reach += extents[i] * Math.abs(x * solid.axes[i][0] + z * solid.axes[i][2]);
  return reach;
}

/** The rectangle round a solid, and so many metres further. */
export function cellRound(solid: Solid, margin: number): Cell {
  const [x, , z] = solid.centre;
  const reachX = reachAlong(solid, 1, 0) + margin;
  const reachZ = reachAlong(solid, 0, 1) + margin;
  return {
    lowX: CELL_UNITS * (x - reachX),
    highX: CELL_UNITS * (x + reachX),
    lowZ: CELL_UNITS * (z - reachZ),
    highZ: CELL_UNITS * (z + reachZ),
  };
}

export const cellsOverlap = (a: Cell, b: Cell): boolean =>
  a.lowX <= b.highX && a.highX >= b.lowX && a.lowZ <= b.highZ && a.highZ >= b.lowZ;

export interface SolidContact {
  /** The way the sphere is pushed. */
  normal: Vec3;
  /** From the sphere's centre to the solid's surface. */
  distance: number;
}

/** A box stops a sphere this far short of its surface. */
export const BOX_SKIN = 0.2;
const BOX_DEAD_ZONE = 0.05;

/** How far a coordinate lies outside -half to half. */
const beyond = (local: number, half: number) => local - clamp(local, -half, half);

const along = (axis: Vec3, x: number, y: number, z: number) => axis[0] * x + axis[1] * y + axis[2] * z;

/** Whether a sphere of a body touches a solid. A centre inside a box, or past its open end, feels nothing. */
export function sphereOnSolid(solid: Solid, centre: Vec3, radius: number): SolidContact | undefined {
  if (solid.kind === 'unknown') return undefined;
  const { axes } = solid;
  const x = centre[0] - solid.centre[0];
  const y = centre[1] - solid.centre[1];
  const z = centre[2] - solid.centre[2];

  // From the nearest point of the box, of a tube's axis or of a sphere's centre, in the solid's own axes.
  let right = along(axes[0], x, y, z);
  let up = along(axes[1], x, y, z);
  let ahead = along(axes[2], x, y, z);
  if (solid.kind === 'tube') ahead = beyond(ahead, solid.halfLength);
  if (solid.kind === 'box') {
    right = beyond(right, solid.halfExtents[0]);
    up = beyond(up, solid.halfExtents[1]);
    ahead = beyond(ahead, solid.halfExtents[2]);
    if ((solid.openEnds & 1 && ahead > 0) || (solid.openEnds & 2 && ahead < 0)) return undefined;
  }
  const gap = Math.sqrt(right * right + up * up + ahead * ahead);
  const distance = solid.kind === 'box' ? gap : gap - solid.radius;
  const touches = solid.kind === 'box' ? gap >= BOX_DEAD_ZONE && gap < radius + BOX_SKIN : distance < radius;
  if (!touches) return undefined;
  return {
    normal: normalised(addScaled(addScaled(scale(axes[0], right), axes[1], up), axes[2], ahead)),
    distance,
  };
}
