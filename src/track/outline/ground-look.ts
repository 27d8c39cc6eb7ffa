// The ground as cars feel it and as it is drawn, both from the same triangles.
import { Surface } from '../../engine/surfaces.ts';
import { type Vec2, type Vec3, faceNormal } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import type { Visuals } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { GroundMesh } from '../track-scene.ts';
import type { Face, Ground } from './ground.ts';
import { cornerWeights } from './patch-geometry.ts';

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
  triangles.forEach((vertex, i) => corners.set(vertices[vertex], 3 * i));
  return { corners, surfaces: Int16Array.from(faces.map(({ material }) => materials[material].surface)) };
}

/** Shared by all materials, so that the light has no seam where they meet. */
function vertexNormals({ triangles, vertices }: Ground): Float64Array {
  const normals = new Float64Array(3 * vertices.length);
  for (let edge = 0; edge < triangles.length; edge += 3) {
    const normal = faceNormal(
      vertices[triangles[edge]],
      vertices[triangles[edge + 1]],
      vertices[triangles[edge + 2]],
    );
    for (let k = 0; k < 9; k++)
      normals[3 * triangles[edge + (k % 3)] + Math.floor(k / 3)] += normal[Math.floor(k / 3)];
  }
  return normals;
}

function uvAt({ material, patches }: Face, place: Vec3): Vec2 {
  const { tileMetres = 1 } = materials[material];
  const uvs = material === 'asphalt' ? undefined : patches[0]?.uvs;
  if (!uvs) return [place[0] / tileMetres, -place[2] / tileMetres];
  const weights = cornerWeights(patches[0], place[0], place[2]);
  const uv: Vec2 = [0, 0];
  for (let i = 0; i < 4; i++) {
    uv[0] += weights[i] * uvs[i][0];
    uv[1] += weights[i] * uvs[i][1];
  }
  return uv;
}

export function drawGround(ground: Ground, visuals: Visuals): void {
  const vertexNormal = vertexNormals(ground);
  for (const [material, { mottling }] of Object.entries(materials)) {
    const triangles = [...ground.faces.keys()].filter((i) => ground.faces[i].material === material);
    if (triangles.length === 0) continue;
    const { positions, uvs, indices, colours, normals } = visuals.of(memberOf(material as Face['material']));
    const drawnAs = new Int32Array(ground.vertices.length).fill(-1);

    const addCorner = (face: Face, vertex: number) => {
      const place = ground.vertices[vertex];
      const uv = uvAt(face, place);
      const known = drawnAs[vertex];
      if (known < 0 || Math.abs(uvs[2 * known] - uv[0]) + Math.abs(uvs[2 * known + 1] - uv[1]) > 0.02) {
        drawnAs[vertex] = positions.length / 3;
        const light = 255 * (1 - mottling * noiseAt(place[0] / 70, place[2] / 70, 3));
        positions.push(place[0], place[1], place[2]);
        uvs.push(uv[0], uv[1]);
        colours.push(light, light, light);
        normals.push(vertexNormal[3 * vertex], vertexNormal[3 * vertex + 1], vertexNormal[3 * vertex + 2]);
      }
      indices.push(drawnAs[vertex]);
    };
    for (const i of triangles)
      for (let k = 0; k < 3; k++) addCorner(ground.faces[i], ground.triangles[3 * i + k]);
  }
}
