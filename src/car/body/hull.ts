// The outside of a model as one closed surface, which simplifies without gaps where loose panels would not.
// It is what is left of a block when all that can be seen through, from five sides, is carved away.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec3, centreOfBounds, addScaled, subtract } from '../../geometry/vector.ts';
import { faceComponents } from '../../mesh/components.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, faceCount, meshBounds } from '../../mesh/mesh.ts';
import { countCorners, reindexed, selected, withFaces } from '../../mesh/select.ts';
import type { Simplifier } from '../../mesh/simplifier.ts';
import { type Volume, surfaceNet } from '../../mesh/surface-nets.ts';
import { Y, Z, transformed } from '../../mesh/transform.ts';
import { welded } from '../../mesh/weld.ts';
import { bridgeGaps, closedDepths, halvedDepths } from '../raster/depth-map.ts';
import { type OrthoView, renderView } from '../raster/id-buffer.ts';
import { wellAt } from './wheel-wells.ts';

export interface Hull {
  mesh: Mesh;
  /** The mesh is the right half, and the left is its mirror image in the plane at this x. */
  mirrorX?: number;
}

/** Axis and direction. None is from below, which would hollow out a body that has no floor. */
// prettier-ignore
const SIDES = [[0, 1], [0, -1], [1, 1], [2, 1], [2, -1]];
/** Shares of the hull. */
const MOST_ASYMMETRY = 0.012;
const LEAST_PIECE = 0.01;

interface Grid {
  size: Vec3;
  origin: Vec3;
  cell: number;
}

export interface HullOptions {
  /** How many lie along the car. */
  cells: number;
  /** Gaps up to twice so many cells wide are filled. */
  closing: number;
  wheels: readonly WheelPlace[];
  /** How much of each tyre's width its well is filled to, from the inner face. */
  wellFill: number;
}

/** For each side, how far out the model reaches at a grid point, in cells from that point. */
function reachesOf(model: Mesh, { size, origin, cell }: Grid, { closing, wheels, wellFill }: HullOptions) {
  return SIDES.map(([axis, direction]) => {
    const [u, v] = axis === 1 ? [0, 2] : [2 - axis, 1];
    const along = (index: number, length: number) => [0, 0, 0].with(index, length) as Vec3;
    const view: OrthoView = {
      width: 2 * size[u],
      height: 2 * size[v],
      axes: [along(u, 2 / cell), along(v, 2 / cell), along(axis, direction)],
      offsets: [1 - (2 * origin[u]) / cell, 1 - (2 * origin[v]) / cell, -direction * origin[axis]],
    };
    const map = halvedDepths(renderView(model, view));
    // Closing keeps the gaps between panels and the bars of a grille from becoming tunnels.
    const depths = closedDepths(map, closing);
    for (let row = 0; row < map.height && axis !== 1; row++) {
      const [y, line] = [origin[1] + cell * row, depths.subarray(row * map.width, (row + 1) * map.width)];
      if (axis === 2 && wheels.some(({ hub }) => y < hub[1])) bridgeGaps(line);
      if (axis === 2 || line.every((depth) => depth === -Infinity)) continue;
      line.forEach((depth, column) => {
        const wheel = wellAt(wheels, [direction, y, origin[2] + cell * column]);
        if (wheel)
          line[column] = Math.max(
            depth,
            direction * (wheel.hub[0] - origin[0]) + (wellFill - 0.5) * wheel.width,
          );
      });
    }
    return (point: Vec3) => depths[point[u] + size[u] * point[v]] / cell - direction * point[axis];
  });
}

function carved(model: Mesh, grid: Grid, options: HullOptions): Volume {
  const { size } = grid;
  const reaches = reachesOf(model, grid, options);
  const inside = new Uint8Array(size[0] * size[1] * size[2]);
  // Half a cell to spare keeps a sheet that has no thickness.
  const isKept = (point: Vec3) => reaches.every((reach) => reach(point) > -0.5);
  const point: Vec3 = [0, 0, 0];
  for (point[2] = 0; point[2] < size[2]; point[2]++) {
    for (point[1] = 0; point[1] < size[1]; point[1]++) {
      const row = size[0] * (point[1] + size[1] * point[2]);
      for (point[0] = 0; point[0] < size[0]; point[0]++) if (isKept(point)) inside[row + point[0]] = 1;
    }
  }
  function crossing(from: Vec3, axis: number, direction: number): number {
    const to = from.with(axis, from[axis] + direction) as Vec3;
    const facing = reaches[SIDES.findIndex((side) => side[0] === axis && side[1] === direction)];
    if (facing && facing(to) <= -0.5) return Math.max(-0.4, facing(from));
    const shares = reaches.map((reach) => {
      const [before, after] = [reach(from), reach(to)];
      return after > -0.5 ? 1 : before - after > 4 ? 0.3 : before / (before - after);
    });
    return clamp(Math.min(...shares), 0, 1);
  }
  return { size, inside, crossing };
}

function isSymmetric({ size: [across], inside }: Volume): boolean {
  let [all, unpaired] = [0, 0];
  for (let at = 0; at < inside.length; at++) {
    if (!inside[at]) continue;
    all++;
    if (!inside[at + across - 1 - 2 * (at % across)]) unpaired++;
  }
  return unpaired < MOST_ASYMMETRY * all;
}

export function hullOf(model: Mesh, options: HullOptions): Hull {
  const bounds = meshBounds(model);
  const extent = subtract(bounds.max, bounds.min);
  const cell = Math.max(...extent) / options.cells;
  const size = extent.map((metres) => 2 * (Math.ceil(metres / cell / 2) + options.closing + 2)) as Vec3;
  const centre = centreOfBounds(bounds);
  const origin = addScaled(centre, subtract(size, [1, 1, 1]), -cell / 2);
  const volume = carved(model, { size, origin, cell }, options);
  let net = surfaceNet(volume);

  const middle = (size[0] - 1) / 2;
  const isHalved = isSymmetric(volume);
  if (isHalved) {
    const positions = net.positions.map((value, at) =>
      at % 3 === 0 && Math.abs(value - middle) <= 0.5 ? middle : value,
    );
    const whole = { ...net, positions };
    net = selected(
      whole,
      (face) => countCorners(whole, face, (vertex) => positions[3 * vertex] > middle) > 0,
    );
  }
  // Tiny pieces, such as what is left of an aerial, would float.
  const pieces = faceComponents(net, new Uint32Array()).filter(
    (faces) => faces.length > LEAST_PIECE * faceCount(net),
  );
  const { positions, indices } = withFaces(net, pieces.flat());
  const inMetres = positions.map((value, at) =>
    clamp(origin[at % 3] + cell * value, bounds.min[at % 3], bounds.max[at % 3]),
  );
  return {
    mesh: { positions: inMetres, indices },
    mirrorX: isHalved ? Math.fround(origin[0] + cell * middle) : undefined,
  };
}

/** With about so many faces in all. Vertices move to where they best keep the shape. */
export function simplifiedHull({ mesh, mirrorX }: Hull, faces: number, simplifier: Simplifier): Hull {
  const corners = 3 * Math.ceil(mirrorX === undefined ? faces : faces / 2);
  if (corners >= mesh.indices.length) return { mesh, mirrorX };
  const [positions, indices] = [mesh.positions.slice(), mesh.indices.slice()];
  const [length] = simplifier.simplifyWithUpdate(
    indices,
    positions,
    3,
    new Float32Array(),
    0,
    [],
    null,
    corners,
    1,
    ['PreserveFolds'],
  );
  const { min, max } = meshBounds(mesh);
  const held = positions.map((value, at) =>
    at % 3 === 0 && mesh.positions[at] === mirrorX ? mirrorX : clamp(value, min[at % 3], max[at % 3]),
  );
  return { mesh: reindexed({ positions: held, indices: indices.slice(0, length) }), mirrorX };
}

/** Both halves. */
export function wholeHull({ mesh, mirrorX }: Hull): Mesh {
  if (mirrorX === undefined) return mesh;
  const right = selected(
    mesh,
    (face) => countCorners(mesh, face, (vertex) => mesh.positions[3 * vertex] > mirrorX) > 0,
  );
  return welded(
    merged([right, transformed(right, { position: [2 * mirrorX, 0, 0], axes: [[-1, 0, 0], Y, Z] })]),
  );
}
