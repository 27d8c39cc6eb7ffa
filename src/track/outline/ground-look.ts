// The ground as cars feel it and as it is drawn, both from the same triangles.
import { groupBy } from '../../base/collections.ts';
import { type Vec2, pointAt } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import type { MeshBuilder } from '../../mesh/builder.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import { gathered } from '../../mesh/select.ts';
import type { Visuals } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { GroundMesh } from '../track-scene.ts';
import { groundMaterials as materials } from './ground-materials.ts';
import type { Ground } from './ground.ts';
import { uvOnPatch } from './patch-geometry.ts';
import { projectedUv } from './steep-land.ts';

/** The part of the drawn ground that has one material. */
interface Layer {
  mesh: MeshBuilder;
  /** For each vertex of the ground, its latest copy in `mesh`. */
  copies: ({ index: number; uv: Vec2 } | undefined)[];
}

/** The place in a layer's mesh of the vertex that an edge starts from. */
function cornerIn({ mesh, copies }: Layer, ground: Ground, normals: ArrayLike<number>, edge: number): number {
  const { material, patches, cornerPatches, along } = ground.faces[(edge / 3) | 0];
  const { metres, mottling } = materials[material];
  const vertex = ground.triangles[edge];
  const position = ground.vertices[vertex];
  const patch = cornerPatches ? cornerPatches[edge % 3] : patches.at(0);
  const uv =
    (!along && patch?.material === material && uvOnPatch(patch, vertex, position[0], position[2])) ||
    projectedUv(position, metres, along);
  const known = copies[vertex];
  if (known && Math.abs(known.uv[0] - uv[0]) + Math.abs(known.uv[1] - uv[1]) <= 0.02) return known.index;
  const light = 255 * (1 - mottling * noiseAt(position[0] / 70, position[2] / 70, 3));
  const index = mesh.addVertex({
    position,
    uv,
    colour: [light, light, light],
    normal: pointAt(normals, vertex),
  });
  copies[vertex] = { index, uv };
  return index;
}

/** Draws the ground, and gives it as cars feel it. */
export function layGround(ground: Ground, visuals: Visuals): GroundMesh {
  const { faces, triangles, vertices } = ground;
  const positions = new Float32Array(3 * vertices.length);
  for (let at = 0; at < positions.length; at++) positions[at] = vertices[(at / 3) | 0][at % 3];
  // Shared by all materials, so that the light has no seam where they meet.
  const normals = faceNormalSums(positions, triangles);
  for (const [material, group] of groupBy(faces.keys(), (face) => faces[face].material)) {
    const layer: Layer = {
      mesh: visuals.of(memberOf(materials[material].texture)),
      copies: new Array<undefined>(vertices.length),
    };
    group.forEach((face) =>
      layer.mesh.addFace(
        cornerIn(layer, ground, normals, 3 * face),
        cornerIn(layer, ground, normals, 3 * face + 1),
        cornerIn(layer, ground, normals, 3 * face + 2),
      ),
    );
  }
  return {
    corners: gathered(positions, 3, triangles),
    surfaces: new Int16Array(faces.map(({ material }) => materials[material].surface)),
  };
}
