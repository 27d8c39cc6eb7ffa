// One triangulation covers the whole world, and each vertex has one height, so no hole, overlap or step can arise.
// The patches only decide where its edges run and what each triangle is made of.
import { PointSet, type Segment } from '../../geometry/noding.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { type PlanMesh, leftOfEdge, nextEdge, triangleUnder, triangulate } from '../../geometry/plan-mesh.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec2, type Vec3, planLength } from '../../geometry/vector.ts';
import { polygonHolds } from '../scenery/footprints.ts';
import { MATERIAL_NAMES, type MaterialName } from './ground-materials.ts';
import type { Land } from './land.ts';
import { heightOnPatch, riseOnPatch } from './patch-geometry.ts';
import type { Patch } from './patches.ts';

export interface Face {
  material: MaterialName;
  /** The patches over it, with the one that shows first. */
  patches: Patch[];
  /** It is road or verge, and so on the road's side of any barrier. */
  isTrack: boolean;
}

export interface Ground extends PlanMesh {
  faces: Face[];
  vertices: Vec3[];
  /** The ground at a place, whatever its height; nothing beyond the edge of the world. */
  under(place: Vec3): { place: Vec3; face: Face } | undefined;
  /** The same, but nothing on a road or a verge. */
  landUnder(place: Vec3): Vec3 | undefined;
}

const RELAXING_ROUNDS = 16;
const RELAXING_SHARE = 0.8;
const VERGE_PLAY_METRES = 0.6;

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

const TERRAIN: Face = { material: 'terrain', patches: [], isTrack: false };

const rankOf = ({ material, isBehindBarrier }: Patch) =>
  isBehindBarrier ? Infinity : MATERIAL_NAMES.indexOf(material);

function faceUnder(patches: Patch[]): Face {
  if (patches.length === 0) return TERRAIN;
  if (patches.length > 1) patches.sort((a, b) => rankOf(a) - rankOf(b) || 0);
  const [{ material, isBehindBarrier }, second] = patches;
  const isJunction = material === 'road' && patches.length > 1 && second.material === 'road';
  return { material: isJunction ? 'junction' : material, patches, isTrack: !isBehindBarrier };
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
    return faceUnder(index.near(x, z, 0).filter((patch) => polygonHolds(patch.corners, x, z)));
  });
}

/** Gives each vertex that has no value yet the mean of what the chosen patches round it say. */
function fillFromPatches(
  { coordinates: xz, triangles }: PlanMesh,
  faces: Face[],
  values: Float64Array,
  valueOn: (patch: Patch, x: number, z: number) => number,
  material?: MaterialName,
): void {
  const sums = new Float64Array(values.length);
  const counts = new Uint32Array(values.length);
  for (let edge = 0; edge < triangles.length; edge++) {
    const vertex = triangles[edge];
    if (!Number.isNaN(values[vertex])) continue;
    const { patches } = faces[Math.floor(edge / 3)];
    for (let i = 0; i < patches.length; i++) {
      if (material && patches[i].material !== material) continue;
      sums[vertex] += valueOn(patches[i], xz[2 * vertex], xz[2 * vertex + 1]);
      counts[vertex]++;
    }
  }
  counts.forEach((count, vertex) => {
    if (count > 0) values[vertex] = sums[vertex] / count;
  });
}

/** Moves each free vertex toward its neighbours, the nearest most, so that land between two levels becomes a slope. */
function relax(
  { coordinates: xz, triangles }: PlanMesh,
  heights: Float64Array,
  isFree: readonly boolean[],
  isExact: ReadonlySet<number>,
): void {
  const pulls = new Float64Array(triangles.length);
  const totalPulls = new Float64Array(heights.length);
  const links: number[] = [];
  for (let edge = 0; edge < triangles.length; edge++) {
    const from = triangles[edge];
    if (!isFree[from]) continue;
    const to = triangles[nextEdge(edge)];
    // A hillside must not tilt the verge at its foot.
    if (isExact.has(to)) continue;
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

function verticesOf(mesh: PlanMesh, faces: Face[], land: Land): Vec3[] {
  const xz = mesh.coordinates;
  const heights = new Float64Array(xz.length / 2).fill(NaN);
  fillFromPatches(mesh, faces, heights, heightOnPatch, 'road');
  fillFromPatches(mesh, faces, heights, heightOnPatch, 'kerb');

  const isFree = Array.from(heights, Number.isNaN);
  const rises = heights.map((height) => (Number.isNaN(height) ? NaN : 0));
  fillFromPatches(mesh, faces, heights, heightOnPatch);
  fillFromPatches(mesh, faces, rises, riseOnPatch);
  const exact = new Set<number>();
  heights.forEach((height, vertex) => {
    if (!Number.isNaN(height)) return;
    const [level, rise, isExact] = land.heightAt(xz[2 * vertex], xz[2 * vertex + 1]);
    [heights[vertex], rises[vertex], isFree[vertex]] = [level, rise, !isExact];
    if (isExact) exact.add(vertex);
  });
  // Two roads that overlap never agree exactly, and relaxing spreads the difference out.
  faces.forEach(({ material }, face) => {
    if (material === 'junction') for (let k = 0; k < 3; k++) isFree[mesh.triangles[3 * face + k]] = true;
  });
  const laid = heights.slice();
  relax(mesh, heights, isFree, exact);
  // A verge stays near the road's level beside a steep bank, except where it meets another.
  const isHeld = new Uint8Array(heights.length);
  for (const isShared of [false, true]) {
    faces.forEach(({ patches }, face) => {
      if (isShared ? patches.length > 1 : patches.length === 1)
        for (let k = 0; k < 3; k++) isHeld[mesh.triangles[3 * face + k]] = Number(!isShared);
    });
  }
  laid.forEach((height, vertex) => {
    if (isHeld[vertex])
      heights[vertex] = clamp(heights[vertex], height - VERGE_PLAY_METRES, height + VERGE_PLAY_METRES);
  });
  return Array.from(rises, (rise, vertex) => [
    xz[2 * vertex],
    Math.fround(heights[vertex] + rise),
    xz[2 * vertex + 1],
  ]);
}

export function buildGroundMesh(patches: readonly Patch[], land: Land): Ground {
  const mesh = meshOf(patches, land.points);
  const faces = facesOf(mesh, patches);
  const vertices = verticesOf(mesh, faces, land);
  faces.forEach((face, i) => {
    const material =
      face === TERRAIN && land.materialOf?.([0, 1, 2].map((k) => vertices[mesh.triangles[3 * i + k]]));
    if (material) faces[i] = { ...face, material };
  });

  let lastFound = 0;
  const under = ([x, , z]: Vec3) => {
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
  const landUnder = (place: Vec3) => {
    const spot = under(place);
    return spot?.face.isTrack ? undefined : spot?.place;
  };
  return { ...mesh, faces, vertices, under, landUnder };
}
