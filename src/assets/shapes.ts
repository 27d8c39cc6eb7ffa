// Small meshes that Paddock makes itself: stand-in wheels, dials, lamps.
import type { Vec3 } from '../geometry/vector.ts';
import { unitNormals } from '../mesh/normals.ts';
import type { Material, MeshPart } from '../media/scene.ts';

/**
 * A sheet of quads through `pointAt(u, v)`, with u and v from 0 to 1, which are also its texture coordinates.
 * It shows on the side from which u runs to the right and v downwards.
 */
export function gridMesh(
  [columns, rows]: readonly [number, number],
  material: Material,
  pointAt: (u: number, v: number) => Vec3,
): MeshPart {
  const grid = Array.from({ length: (columns + 1) * (rows + 1) }, (_, vertex) => [
    (vertex % (columns + 1)) / columns,
    Math.floor(vertex / (columns + 1)) / rows,
  ]);
  const quads = Array.from({ length: columns * rows }, (_, quad) => {
    const [above, below] = [0, columns + 1].map((down) => quad + Math.floor(quad / columns) + down);
    return [above, above + 1, below + 1, above, below + 1, below];
  });
  const positions = Float32Array.from(grid.flatMap(([u, v]) => pointAt(u, v)));
  const indices = Uint32Array.from(quads.flat());
  return {
    positions,
    indices,
    uvs: Float32Array.from(grid.flat()),
    normals: unitNormals({ positions, indices }),
    material,
  };
}

/** Cosine and sine of a share of a turn, to 20 bits, so that every JavaScript engine gives the same. */
export function aroundCircle(turns: number): [number, number] {
  const rounded = (value: number) => Math.round(value * 2 ** 20) / 2 ** 20 + 0;
  return [rounded(Math.cos(2 * Math.PI * turns)), rounded(Math.sin(2 * Math.PI * turns))];
}

/** A point of an outline that is turned about the x axis. */
export type ProfilePoint = readonly [x: number, radius: number];

const LATHE_SIDES = 20;

/** The band that the line between two points sweeps out. It shows outwards when x rises. */
export function latheBand(from: ProfilePoint, to: ProfilePoint, material: Material): MeshPart {
  return gridMesh([1, LATHE_SIDES], material, (u, v) => {
    const [x, radius] = u === 0 ? from : to;
    const [cos, sin] = aroundCircle(-v);
    return [x, radius * cos, radius * sin];
  });
}
