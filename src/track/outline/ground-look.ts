// The ground as cars feel it and as it is drawn, both from the same triangles.
import { memoised } from '../../base/memoised.ts';
import { type Vec2, pointAt } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import type { Visuals } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { GroundMesh } from '../track-scene.ts';
import { type MaterialName, groundMaterials as materials } from './ground-materials.ts';
import type { Ground } from './ground.ts';
import { uvOnPatch } from './patch-geometry.ts';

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
  const mottles = vertices.map((position) => noiseAt(position[0] / 70, position[2] / 70, 3));
  /** The copy of each vertex that was last added to each material's mesh. */
  const copiesIn = memoised<MaterialName, ({ index: number; uv: Vec2 } | undefined)[]>(
    () => new Array<undefined>(vertices.length),
  );

  faces.forEach(({ material, patches }, face) => {
    const { texture, metres, mottling } = materials[material];
    const mesh = visuals.of(memberOf(texture));
    const copies = copiesIn(material);
    const patch = patches.length > 0 && patches[0].material === material ? patches[0] : undefined;
    const addCorner = (vertex: number) => {
      const position = vertices[vertex];
      const uv = (patch && uvOnPatch(patch, vertex, position[0], position[2])) ?? [
        position[0] / metres,
        -position[2] / metres,
      ];
      const known = copies[vertex];
      if (known && Math.abs(known.uv[0] - uv[0]) + Math.abs(known.uv[1] - uv[1]) <= 0.02) return known.index;
      const light = 255 * (1 - mottling * mottles[vertex]);
      const index = mesh.addVertex({
        position,
        uv,
        colour: [light, light, light],
        normal: pointAt(normals, vertex),
      });
      copies[vertex] = { index, uv };
      return index;
    };
    mesh.addFace(
      addCorner(triangles[3 * face]),
      addCorner(triangles[3 * face + 1]),
      addCorner(triangles[3 * face + 2]),
    );
  });
}
