// The ground as cars feel it and as it is drawn, both from the same triangles.
import { groupBy } from '../../base/collections.ts';
import { type Vec2, pointAt } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import type { Visuals } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { GroundMesh } from '../track-scene.ts';
import { groundMaterials as materials } from './ground-materials.ts';
import type { Ground } from './ground.ts';
import { uvOnPatch } from './patch-geometry.ts';
import type { Patch } from './patches.ts';

export function collisionMesh({ triangles, vertices, faces }: Ground): GroundMesh {
  const corners = new Float32Array(3 * triangles.length);
  triangles.forEach((vertex, i) => corners.set(vertices[vertex], 3 * i));
  return { corners, surfaces: new Int16Array(faces.map(({ material }) => materials[material].surface)) };
}

export function drawGround({ faces, triangles, vertices }: Ground, visuals: Visuals): void {
  const positions = new Float32Array(3 * vertices.length);
  vertices.forEach((position, i) => positions.set(position, 3 * i));
  // Shared by all materials, so that the light has no seam where they meet.
  const normals = faceNormalSums(positions, triangles);

  for (const [material, group] of groupBy(faces.keys(), (face) => faces[face].material)) {
    const { texture, metres, mottling } = materials[material];
    const mesh = visuals.of(memberOf(texture));
    const added = new Array<{ index: number; uv: Vec2 } | undefined>(vertices.length);
    const addCorner = (vertex: number, patch?: Patch) => {
      const known = added[vertex];
      const position = vertices[vertex];
      const uv = (patch && uvOnPatch(patch, vertex, position[0], position[2])) ?? [
        position[0] / metres,
        -position[2] / metres,
      ];
      if (known && Math.abs(known.uv[0] - uv[0]) + Math.abs(known.uv[1] - uv[1]) <= 0.02) return known.index;
      const light = 255 * (1 - mottling * noiseAt(position[0] / 70, position[2] / 70, 3));
      const index = mesh.addVertex({
        position,
        uv,
        colour: [light, light, light],
        normal: pointAt(normals, vertex),
      });
      added[vertex] = { index, uv };
      return index;
    };
    group.forEach((face) => {
      const top = faces[face].patches.at(0);
      const patch = top?.material === material ? top : undefined;
      const at = 3 * face;
      mesh.addFace(
        addCorner(triangles[at], patch),
        addCorner(triangles[at + 1], patch),
        addCorner(triangles[at + 2], patch),
      );
    });
  }
}
