// One triangulation covers the whole world, and each vertex has one height, so no hole, overlap or step can arise.
// The patches only decide where its edges run and what each triangle is made of.
import { PointSet, type Segment } from '../../geometry/noding.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { type PlanMesh, leftOfEdge, nextEdge, triangleUnder, triangulate } from '../../geometry/plan-mesh.ts';
import { type Vec2, type Vec3, planLength } from '../../geometry/vector.ts';
import { type Roadway, beside, offsetOf } from './roadway.ts';
import { hillShare } from './land.ts';
import { covers, heightOnPatch } from './patch-geometry.ts';
import { LAYERS, type Layer, type Patch } from './patches.ts';

export interface Face {
  /** `asphalt` is where roads overlap, and `terrain` is under no patch. */
  material: Layer | 'asphalt' | 'terrain';
  /** The patches over it, with the one that shows first. */
  patches: Patch[];
}

export interface Ground extends PlanMesh {
  faces: Face[];
  vertices: Vec3[];
  /** The ground at a place; nothing beyond the edge of the world. */
  under(x: number, z: number): { place: Vec3; face: Face } | undefined;
}

const RELAXING_ROUNDS = 16;
const RELAXING_SHARE = 0.8;

function meshOf(patches: readonly Patch[], land: readonly Vec2[]): PlanMesh {
  const points = new PointSet();
  const segments: Segment[] = [];
  for (const { corners } of patches) {
    const numbers = corners.map((corner) => points.add(corner[0], corner[2]));
    for (let i = 0; i < 4; i++) segments.push([numbers[i], numbers[(i + 1) % 4]]);
  }
  for (const [x, z] of land) points.add(x, z);
  return triangulate(points, segments);
}

const TERRAIN: Face = { material: 'terrain', patches: [] };

function faceUnder(patches: Patch[]): Face {
  if (patches.length === 0) return TERRAIN;
  if (patches.length > 1) patches.sort((a, b) => LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer));
  const isJunction = patches.length > 1 && patches[0].layer === 'road' && patches[1].layer === 'road';
  return { material: isJunction ? 'asphalt' : patches[0].layer, patches };
}

function facesOf({ coordinates: xz, triangles }: PlanMesh, patches: readonly Patch[]): Face[] {
  const index = new PlanIndex(patches, ({ corners }) => planBoxOf(corners));
  const middleOf = (edge: number, axis: number) =>
    (xz[2 * triangles[edge] + axis] +
      xz[2 * triangles[edge + 1] + axis] +
      xz[2 * triangles[edge + 2] + axis]) /
    3;
  return Array.from({ length: triangles.length / 3 }, (_, triangle) => {
    const x = middleOf(3 * triangle, 0);
    const z = middleOf(3 * triangle, 1);
    return faceUnder(index.near(x, z, 0).filter((patch) => covers(patch, x, z)));
  });
}

/** Gives the vertices on one layer that have no height yet the mean height of its patches there. */
function settleOn(
  layer: Layer,
  { coordinates: xz, triangles }: PlanMesh,
  faces: Face[],
  heights: Float64Array,
): void {
  const sums = new Float64Array(heights.length);
  const counts = new Uint32Array(heights.length);
  for (let edge = 0; edge < triangles.length; edge++) {
    const vertex = triangles[edge];
    if (!Number.isNaN(heights[vertex])) continue;
    const { patches } = faces[Math.floor(edge / 3)];
    for (let i = 0; i < patches.length; i++) {
      if (patches[i].layer !== layer) continue;
      sums[vertex] += heightOnPatch(patches[i], xz[2 * vertex], xz[2 * vertex + 1]);
      counts[vertex]++;
    }
  }
  counts.forEach((count, vertex) => {
    if (count > 0) heights[vertex] = sums[vertex] / count;
  });
}

/** Moves each free vertex toward its neighbours, the nearest most, so that land between two levels becomes a slope. */
function relax(
  { coordinates: xz, triangles }: PlanMesh,
  heights: Float64Array,
  isFree: readonly boolean[],
): void {
  const pulls = new Float64Array(triangles.length);
  const totalPulls = new Float64Array(heights.length);
  const links: number[] = [];
  for (let edge = 0; edge < triangles.length; edge++) {
    const from = triangles[edge];
    if (!isFree[from]) continue;
    const to = triangles[nextEdge(edge)];
    pulls[edge] = 1 / planLength(xz[2 * from] - xz[2 * to], xz[2 * from + 1] - xz[2 * to + 1]);
    totalPulls[from] += pulls[edge];
    links.push(edge);
  }
  const step = (before: Float64Array) => {
    for (let i = 0; i < links.length; i++) {
      const edge = links[i];
      const from = triangles[edge];
      const rise = before[triangles[nextEdge(edge)]] - before[from];
      heights[from] += (RELAXING_SHARE * pulls[edge] * rise) / totalPulls[from];
    }
  };
  for (let round = 0; round < RELAXING_ROUNDS; round++) step(heights.slice());
}

function verticesOf(mesh: PlanMesh, faces: Face[], road: Roadway, hillMetres: number): Vec3[] {
  const xz = mesh.coordinates;
  const heights = new Float64Array(xz.length / 2).fill(NaN);
  settleOn('road', mesh, faces, heights);
  settleOn('kerb', mesh, faces, heights);

  const isFree = Array.from(heights, Number.isNaN);
  settleOn('runOff', mesh, faces, heights);
  const hills = Array.from(heights, (height, vertex) => {
    if (!Number.isNaN(height)) return 0;
    const [x, z] = [xz[2 * vertex], xz[2 * vertex + 1]];
    const { index, clearance } = road.nearest([x, 0, z]);
    const point = road.points[index];
    heights[vertex] = beside(point, offsetOf(point, [x, 0, z]))[1];
    return hillMetres * hillShare(x, z, clearance);
  });
  // Two roads that overlap never agree exactly, and relaxing spreads the difference out.
  faces.forEach(({ material }, face) => {
    if (material === 'asphalt') for (let k = 0; k < 3; k++) isFree[mesh.triangles[3 * face + k]] = true;
  });
  relax(mesh, heights, isFree);
  return hills.map((hill, vertex) => [
    xz[2 * vertex],
    Math.fround(heights[vertex] + hill),
    xz[2 * vertex + 1],
  ]);
}

export function buildGroundMesh(
  road: Roadway,
  patches: readonly Patch[],
  land: readonly Vec2[],
  hillMetres: number,
): Ground {
  const mesh = meshOf(patches, land);
  const faces = facesOf(mesh, patches);
  const vertices = verticesOf(mesh, faces, road, hillMetres);

  let lastFound = 0;
  const under = (x: number, z: number) => {
    const triangle = triangleUnder(mesh, x, z, lastFound);
    if (triangle < 0) return undefined;
    lastFound = triangle;
    let sum = 0;
    let weights = 0;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const weight = leftOfEdge(mesh, nextEdge(edge), x, z);
      sum += weight * vertices[mesh.triangles[edge]][1];
      weights += weight;
    }
    return { place: [x, sum / weights, z] as Vec3, face: faces[triangle] };
  };
  return { ...mesh, faces, vertices, under };
}
