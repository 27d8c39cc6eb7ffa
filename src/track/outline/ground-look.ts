// The ground as cars feel it and as it is drawn, both from the same triangles.
import { groupedBy } from '../../base/collections.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import { type Vec2, pointAt } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import type { Visuals } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { GroundMesh } from '../track-scene.ts';
import { groundMaterials as materials } from './ground-materials.ts';
import type { Face, Ground } from './ground.ts';
import { uvOnPatch } from './patch-geometry.ts';

export function collisionMesh({ triangles, vertices, faces }: Ground): GroundMesh {
  const corners = new Float32Array(3 * triangles.length);
  for (let i = 0; i < corners.length; i++) corners[i] = vertices[triangles[(i / 3) | 0]][i % 3];
  return { corners, surfaces: new Int16Array(faces.map(({ material }) => materials[material].surface)) };
}

function uvAt({ material, patches }: Face, x: number, z: number): Vec2 {
  const { metres } = materials[material];
  return (material === patches[0]?.material && uvOnPatch(patches[0], x, z)) || [x / metres, -z / metres];
}

export function drawGround({ faces, triangles, vertices }: Ground, visuals: Visuals): void {
  // Shared by all materials, so that the light has no seam where they meet.
  const vertexNormals = faceNormalSums(vertices.flat(), triangles);

  for (const [material, group] of groupedBy(faces.keys(), (i) => faces[i].material)) {
    const mesh = visuals.of(memberOf(materials[material].texture));
    const added = new Map<number, { index: number; uv: Vec2 }>();
    const addCorner = (face: Face, vertex: number) => {
      const position = vertices[vertex];
      const uv = uvAt(face, position[0], position[2]);
      const known = added.get(vertex);
      if (known && Math.abs(known.uv[0] - uv[0]) + Math.abs(known.uv[1] - uv[1]) <= 0.02) return known.index;
      const light = 255 * (1 - materials[material].mottling * noiseAt(position[0] / 70, position[2] / 70, 3));
      const index = mesh.addVertex({
        position,
        uv,
        colour: [light, light, light],
        normal: pointAt(vertexNormals, vertex),
      });
      added.set(vertex, { index, uv });
      return index;
    };
    for (const i of group) mesh.addFace(...[0, 1, 2].map((k) => addCorner(faces[i], triangles[3 * i + k])));
  }
}
