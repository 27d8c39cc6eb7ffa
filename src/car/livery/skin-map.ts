// Where on the body each point of the paint slot lies.
import { sameName } from '../../base/files.ts';
import { normalised } from '../../geometry/vector.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, faceCount, normalOfFace, vertexCount } from '../../mesh/mesh.ts';
import { AXES } from '../../mesh/transform.ts';
import { SKIN_SIDE } from '../body/skin-layout.ts';
import { type CarMesh, originOfFace, partsOfMesh } from '../mesh/car-mesh.ts';
import { interpolate } from '../mesh/colour.ts';
import { type IdBuffer, coveredPixels, renderView, surfacePointSeen } from '../raster/id-buffer.ts';
import { clamp } from '../../geometry/scalar.ts';

/** Liveries are painted at twice the skin's size, for smooth edges. */
export const MAP_SIDE = 2 * SKIN_SIDE;

/** For each sample, row by row. Where no face lies, the nearest sample that has one stands in. */
export interface SkinMap {
  positions: Float32Array;
  normals: Float32Array;
}

export const partsUsing = (body: CarMesh, texture: string) =>
  partsOfMesh(body).filter(({ material }) => sameName(material.texture?.name ?? '', texture));

/** Far levels have other outlines, so they fill in what the nearer ones leave of the skin. */
export function skinMapOf(levels: readonly CarMesh[], slot: string): SkinMap {
  const mesh = merged<Mesh>(
    levels.flatMap((level, lod) =>
      partsUsing(level, slot).map(({ positions, indices, uvs }) => ({
        positions,
        indices,
        uvs,
        tags: new Uint32Array(positions.length / 3).fill(lod),
      })),
    ),
  );
  const { uvs = [], tags = [] } = mesh;
  const flat = new Float32Array(3 * vertexCount(mesh));
  for (let vertex = 0; vertex < tags.length; vertex++)
    flat.set([MAP_SIDE * uvs[2 * vertex], MAP_SIDE * uvs[2 * vertex + 1], -tags[vertex]], 3 * vertex);
  const buffer = renderView(
    { positions: flat, indices: mesh.indices },
    { width: MAP_SIDE, height: MAP_SIDE, axes: [AXES[0], AXES[1], AXES[2]], offsets: [0, 0, 0] },
  );

  const faceNormals = Array.from({ length: faceCount(mesh) }, (_, face) =>
    normalised(normalOfFace(mesh, face)),
  );
  const [positions, normals] = [0, 1].map(() => new Float32Array(3 * MAP_SIDE * MAP_SIDE));
  const queue = coveredPixels(buffer);
  for (const sample of queue) {
    const point = surfacePointSeen(buffer, sample);
    for (let i = 0; i < 3; i++) positions[3 * sample + i] = interpolate(mesh, point, mesh.positions, 3, i);
    normals.set(faceNormals[point.face], 3 * sample);
  }
  for (const from of queue) {
    for (const to of [from - 1, from + 1, from - MAP_SIDE, from + MAP_SIDE]) {
      if (buffer.faces[to] !== -1) continue;
      buffer.faces[to] = buffer.faces[from];
      positions.copyWithin(3 * to, 3 * from, 3 * from + 3);
      normals.copyWithin(3 * to, 3 * from, 3 * from + 3);
      queue.push(to);
    }
  }
  return { positions, normals };
}

/** The sample of the paint slot that a pixel of a view shows, if it shows the slot. */
export function sampleSeen(view: IdBuffer, pixel: number, slot: string): number | undefined {
  if (view.faces[pixel] < 0) return undefined;
  const { mesh } = view;
  const point = surfacePointSeen(view, pixel);
  if (!sameName(originOfFace(mesh, point.face).material.texture?.name ?? '', slot)) return undefined;
  const [x, y] = [0, 1].map((i) =>
    clamp(Math.floor(MAP_SIDE * interpolate(mesh, point, mesh.uvs, 2, i)), 0, MAP_SIDE - 1),
  );
  return y * MAP_SIDE + x;
}
