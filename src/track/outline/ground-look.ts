// The ground as cars feel it and as it is drawn, both from the same triangles.
import { groupedBy } from '../../base/collections.ts';
import { Surface } from '../../engine/surfaces.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import type { GrowingVisual, Visuals } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { GroundMesh } from '../track-scene.ts';
import type { Face, Ground } from './ground.ts';
import { uvOnPatch } from './patch-geometry.ts';

/** `tileMetres` is for those laid square to the map. `mottling` is how far their brightness wanders. */
const materials: Record<Face['material'], { surface: number; tileMetres?: number; mottling: number }> = {
  startLine: { surface: Surface.road, mottling: 0 },
  paint: { surface: Surface.road, tileMetres: 4, mottling: 0 },
  road: { surface: Surface.road, mottling: 0.08 },
  asphalt: { surface: Surface.road, tileMetres: 4, mottling: 0.08 },
  kerb: { surface: Surface.kerb, mottling: 0 },
  gravel: { surface: Surface.dirt, tileMetres: 6, mottling: 0.1 },
  runOff: { surface: Surface.grass, mottling: 0.12 },
  terrain: { surface: Surface.grass, tileMetres: 24, mottling: 0.28 },
};

export function collisionMesh({ triangles, vertices, faces }: Ground): GroundMesh {
  const corners = new Float32Array(3 * triangles.length);
  for (let i = 0; i < corners.length; i++) corners[i] = vertices[triangles[(i / 3) | 0]][i % 3];
  return { corners, surfaces: new Int16Array(faces.map(({ material }) => materials[material].surface)) };
}

function uvAt({ material, patches }: Face, x: number, z: number): Vec2 {
  const { tileMetres = 1 } = materials[material];
  const isOnPatch = material !== 'asphalt' && material !== 'terrain';
  return (isOnPatch && uvOnPatch(patches[0], x, z)) || [x / tileMetres, -z / tileMetres];
}

export function drawGround({ faces, triangles, vertices }: Ground, visuals: Visuals): void {
  // Shared by all materials, so that the light has no seam where they meet.
  const vertexNormals = faceNormalSums(vertices.flat(), triangles);
  const drawnAs = new Int32Array(vertices.length);

  function addCorner(visual: GrowingVisual, face: Face, vertex: number): void {
    const { positions, uvs, indices, colours, normals } = visual;
    const place = vertices[vertex];
    const uv = uvAt(face, place[0], place[2]);
    const known = drawnAs[vertex];
    if (known < 0 || Math.abs(uvs[2 * known] - uv[0]) + Math.abs(uvs[2 * known + 1] - uv[1]) > 0.02) {
      drawnAs[vertex] = positions.length / 3;
      const light = 255 * (1 - materials[face.material].mottling * noiseAt(place[0] / 70, place[2] / 70, 3));
      positions.push(place[0], place[1], place[2]);
      uvs.push(uv[0], uv[1]);
      colours.push(light, light, light);
      normals.push(vertexNormals[3 * vertex], vertexNormals[3 * vertex + 1], vertexNormals[3 * vertex + 2]);
    }
    indices.push(drawnAs[vertex]);
  }

  for (const [material, group] of groupedBy(faces.keys(), (i) => faces[i].material)) {
    const visual = visuals.of(memberOf(material));
    drawnAs.fill(-1);
    group.forEach((i) => {
      for (let k = 0; k < 3; k++) addCorner(visual, faces[i], triangles[3 * i + k]);
    });
  }
}
