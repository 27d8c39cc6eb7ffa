// How the game finds and touches a track's solids (docs/formats/viper-tracks.md).
import type { Solid, Solids } from '../formats/viper/solids.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Vec3, dot, length, moved, scale, subtract } from '../geometry/vector.ts';

/** A cell of the quadtree, in tenths of a metre. It holds points above `low`, up to and including `high`. */
export interface Cell {
  lowX: number;
  highX: number;
  lowZ: number;
  highZ: number;
}

const REACH = 40_000_000;
export const ROOT_CELL: Cell = { lowX: -REACH, highX: REACH, lowZ: -REACH, highZ: REACH };

export const toCellUnits = (metres: number): number => Math.trunc(Math.fround(10 * Math.fround(metres)));

// Toward zero, not down: the two differ for negative cells.
const midpoint = (low: number, high: number) => Math.trunc((low + high) / 2);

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

/** The solids that a body whose origin is here is tested against. One that is listed twice pushes twice. */
export function solidsNear({ index, nodes }: Solids, x: number, z: number): number[] {
  const cellX = toCellUnits(x);
  const cellZ = toCellUnits(z);
  const found: number[] = [];
  let cell = ROOT_CELL;
  for (let node = 0, steps = 0; node < nodes.first.length && steps < nodes.first.length; steps++) {
    for (let i = nodes.first[node]; i < Math.min(nodes.end[node], index.length); i++) found.push(index[i]);
    if (nodes.children[node] === 0) break;
    const child =
      Number(cellX > midpoint(cell.lowX, cell.highX)) + 2 * Number(cellZ > midpoint(cell.lowZ, cell.highZ));
    node = nodes.children[node] + child;
    cell = childCell(cell, child);
  }
  return found;
}

/** Half the size, along its own axes, of the smallest box round a solid. */
export function halfExtentsOf(solid: Solid): Vec3 {
  if (solid.kind === 'box') return solid.halfExtents;
  if (solid.kind === 'unknown') return [0, 0, 0];
  return [solid.radius, solid.radius, solid.radius + (solid.kind === 'tube' ? solid.halfLength : 0)];
}

export interface SolidContact {
  /** The way the sphere is pushed. */
  normal: Vec3;
  /** From the sphere's centre to the solid's surface. */
  distance: number;
}

const BOX_SKIN = 0.2;
const BOX_DEAD_ZONE = 0.05;

/** Whether a sphere of a body touches a solid. A centre inside a box, or past its open end, feels nothing. */
export function sphereOnSolid(solid: Solid, centre: Vec3, radius: number): SolidContact | undefined {
  if (solid.kind === 'unknown') return undefined;
  const offset = subtract(centre, solid.centre);
  const local = solid.axes.map((axis) => dot(offset, axis));

  // Each shape is a box, grown by its radius: a point for a sphere, a segment for a tube.
  const rounding = solid.kind === 'box' ? 0 : solid.radius;
  const core = halfExtentsOf(solid).map((extent) => extent - rounding);
  const outward = solid.axes.reduce<Vec3>(
    (sum, axis, i) => moved(sum, axis, local[i] - clamp(local[i], -core[i], core[i])),
    [0, 0, 0],
  );
  const gap = length(outward);
  const distance = gap - rounding;

  if (solid.kind === 'box') {
    const isPastOpenEnd =
      (solid.openEnds & 1 && local[2] > core[2]) || (solid.openEnds & 2 && local[2] < -core[2]);
    if (isPastOpenEnd || distance < BOX_DEAD_ZONE || distance >= radius + BOX_SKIN) return undefined;
  } else if (distance >= radius) return undefined;
  return { normal: scale(outward, 1 / (gap || 1)), distance };
}
