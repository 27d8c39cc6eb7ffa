// One triangulation covers the whole world, and each vertex has one height, so no hole, overlap or step can arise.
// The patches only decide where its edges run and what each triangle is made of.
import type { Segment } from '../../geometry/noding.ts';
import { PlanGrid } from '../../geometry/plan-grid.ts';
import { planBoxOf } from '../../geometry/plan-index.ts';
import {
  type PlanMesh,
  bordersOf,
  leftOfEdge,
  nextEdge,
  triangleUnder,
  triangulate,
} from '../../geometry/plan-mesh.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec2, type Vec3, planLength } from '../../geometry/vector.ts';
import { polygonHolds } from '../scenery/footprints.ts';
import { MATERIAL_NAMES, type MaterialName } from './ground-materials.ts';
import type { Land } from './land.ts';
import { heightOnPatch, riseOnPatch } from './patch-geometry.ts';
import type { LaidPatches, Patch } from './patches.ts';

export interface Face {
  material: MaterialName;
  /** The patches over it, with the one that shows first. */
  patches: Patch[];
  /** It is road or verge, and so on the road's side of any barrier. */
  isTrack: boolean;
  /** Of a face so steep that its picture stands upright: the level direction that the picture runs in. */
  along?: Vec2;
  /** Of a face that spans several patches of one strip: the one at each corner. */
  cornerPatches?: (Patch | undefined)[];
}

export interface Ground extends PlanMesh {
  faces: Face[];
  vertices: Vec3[];
  /** Rings round the road and its verges, which are on their right. */
  borders: Vec3[][];
  /** The ground at a place, whatever its height; nothing beyond the edge of the world. */
  under(place: Vec3): { place: Vec3; face: Face } | undefined;
  /** The same, but nothing on a road or a verge. */
  landUnder(place: Vec3): Vec3 | undefined;
}

const RELAXING_ROUNDS = 16;
const RELAXING_SHARE = 0.8;
/** How far relaxing may move a verge: in all, and for each metre from the road or its kerb. */
const VERGE_PLAY = { metres: 0.6, slope: 0.1 };
const CELL_METRES = 6;

function meshOf({ patches, points }: LaidPatches, land: readonly Vec2[]): PlanMesh {
  const segments: Segment[] = [];
  patches.forEach(({ vertices }) => {
    for (let i = 0; i < 4; i++) segments.push([vertices[i], vertices[(i + 1) % 4]]);
  });
  land.forEach((point) => points.add(point[0], point[1]));
  return triangulate(points, segments);
}

const TERRAIN: Face = { material: 'terrain', patches: [], isTrack: false };

const rankOf = ({ material, isBehindBarrier }: Patch) =>
  isBehindBarrier ? Infinity : MATERIAL_NAMES.indexOf(material);

function faceUnder(patches: Patch[]): Face {
  if (patches.length === 0) return TERRAIN;
  if (patches.length > 1) patches.sort((a, b) => rankOf(a) - rankOf(b) || 0);
  const { material, isBehindBarrier } = patches[0];
  const isJunction = material === 'road' && patches.length > 1 && patches[1].material === 'road';
  return { material: isJunction ? 'junction' : material, patches, isTrack: !isBehindBarrier };
}

function faceOf(grid: PlanGrid<Patch>, { coordinates: xz, triangles }: PlanMesh, triangle: number): Face {
  const a = 2 * triangles[3 * triangle];
  const b = 2 * triangles[3 * triangle + 1];
  const c = 2 * triangles[3 * triangle + 2];
  const x = (xz[a] + xz[b] + xz[c]) / 3;
  const z = (xz[a + 1] + xz[b + 1] + xz[c + 1]) / 3;
  const near = grid.at(x, z);
  let over = TERRAIN.patches;
  // Nearly always there is one, and a list that is pushed to keeps room for seventeen.
  for (let i = 0; i < near.length; i++)
    if (polygonHolds(near[i].corners, x, z)) over = over.length > 0 ? [...over, near[i]] : [near[i]];
  return faceUnder(over);
}

function facesOf(mesh: PlanMesh, patches: readonly Patch[]): Face[] {
  const grid = new PlanGrid<Patch>(CELL_METRES);
  patches.forEach((patch) => grid.add(patch, planBoxOf(patch.corners)));
  const faces: Face[] = [];
  for (let triangle = 0; 3 * triangle < mesh.triangles.length; triangle++)
    faces.push(faceOf(grid, mesh, triangle));
  return faces;
}

/** What lies at a vertex. Of the patches round it, only those of the highest kind decide its height. */
const Cover = { none: 0, verge: 1, kerb: 2, road: 3 } as const;

const coverOf = ({ material }: Patch) =>
  material === 'road' ? Cover.road : material === 'kerb' ? Cover.kerb : Cover.verge;

/** For each vertex: what lies there, and the patches that decide its height. Patches that only meet agree, so one speaks for all. */
function patchesByVertex({ coordinates, triangles }: PlanMesh, faces: readonly Face[]) {
  const count = coordinates.length / 2;
  const covers = new Uint8Array(count);
  const isShared = new Uint8Array(count);
  const deciding = new Array<Patch[] | undefined>(count);
  for (let edge = 0; edge < triangles.length; edge++)
    if (faces[(edge / 3) | 0].patches.length > 1) isShared[triangles[edge]] = 1;
  for (let edge = 0; edge < triangles.length; edge++) {
    const { patches } = faces[(edge / 3) | 0];
    const vertex = triangles[edge];
    for (let i = 0; i < patches.length; i++) {
      const cover = coverOf(patches[i]);
      if (cover > covers[vertex]) {
        covers[vertex] = cover;
        deciding[vertex] = [patches[i]];
      } else if (isShared[vertex] && cover === covers[vertex]) deciding[vertex]?.push(patches[i]);
    }
  }
  return { covers, isShared, deciding };
}

/** Moves each free vertex toward its neighbours, the nearest most, so that land between two levels becomes a slope. */
function relax(
  { coordinates: xz, triangles }: PlanMesh,
  heights: Float64Array,
  isFree: Uint8Array,
  isExact: Uint8Array,
): void {
  const links: number[] = [];
  const pulls = new Float64Array(triangles.length);
  const totalPulls = new Float64Array(heights.length);
  for (let edge = 0; edge < triangles.length; edge++) {
    const from = triangles[edge];
    const to = triangles[nextEdge(edge)];
    // A hillside must not tilt the verge at its foot.
    if (!isFree[from] || isExact[to]) continue;
    pulls[edge] = 1 / planLength(xz[2 * from] - xz[2 * to], xz[2 * from + 1] - xz[2 * to + 1]);
    totalPulls[from] += pulls[edge];
    links.push(edge);
  }
  const before = heights.slice();
  for (let round = 0; round < RELAXING_ROUNDS; round++) {
    for (let link = 0; link < links.length; link++) {
      const edge = links[link];
      const from = triangles[edge];
      const rise = before[triangles[nextEdge(edge)]] - before[from];
      heights[from] += (RELAXING_SHARE * pulls[edge] * rise) / totalPulls[from];
    }
    before.set(heights);
  }
}

/** How far each vertex may move, if it is a verge's. */
function vergePlays({ coordinates: xz, triangles }: PlanMesh, covers: Uint8Array): Float64Array {
  const plays = new Float64Array(covers.length).fill(VERGE_PLAY.metres);
  for (let edge = 0; edge < triangles.length; edge++) {
    const from = triangles[edge];
    const to = triangles[nextEdge(edge)];
    if (covers[from] !== Cover.verge || covers[to] <= Cover.verge) continue;
    const metres = planLength(xz[2 * from] - xz[2 * to], xz[2 * from + 1] - xz[2 * to + 1]);
    plays[from] = Math.min(plays[from], VERGE_PLAY.slope * metres);
  }
  return plays;
}

function verticesOf(mesh: PlanMesh, faces: Face[], land: Land): Vec3[] {
  const xz = mesh.coordinates;
  const { covers, isShared, deciding } = patchesByVertex(mesh, faces);
  const rises = new Float64Array(covers.length);
  const [isFree, isExact] = [0, 1].map(() => new Uint8Array(covers.length));
  const laid = rises.map((_, vertex) => {
    const x = xz[2 * vertex];
    const z = xz[2 * vertex + 1];
    const patches = deciding[vertex];
    if (!patches) {
      const height = land.heightAt(x, z);
      rises[vertex] = height[1];
      (height[2] ? isExact : isFree)[vertex] = 1;
      return height[0];
    }
    const count = patches.length;
    isFree[vertex] = Number(covers[vertex] === Cover.verge);
    let height = 0;
    for (let i = 0; i < count; i++) {
      height += heightOnPatch(patches[i], x, z) / count;
      if (isFree[vertex]) rises[vertex] += riseOnPatch(patches[i], x, z) / count;
    }
    return height;
  });
  // Two roads that overlap never agree exactly, and relaxing spreads the difference out.
  faces.forEach(({ material }, face) => {
    if (material === 'junction') for (let k = 0; k < 3; k++) isFree[mesh.triangles[3 * face + k]] = 1;
  });
  const relaxed = laid.slice();
  relax(mesh, relaxed, isFree, isExact);
  const plays = vergePlays(mesh, covers);
  return Array.from({ length: laid.length }, (_, vertex) => {
    // A verge stays near the road's level beside a steep bank, except where it meets another.
    const play = deciding[vertex] && !isShared[vertex] ? plays[vertex] : Infinity;
    const height = clamp(relaxed[vertex], laid[vertex] - play, laid[vertex] + play);
    return [xz[2 * vertex], Math.fround(height + rises[vertex]), xz[2 * vertex + 1]];
  });
}

function onTriangle(mesh: PlanMesh, vertices: readonly Vec3[], triangle: number, place: Vec3): Vec3 {
  let sum = 0;
  let weights = 0;
  for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
    const weight = leftOfEdge(mesh, nextEdge(edge), place[0], place[2]);
    sum += weight * vertices[mesh.triangles[edge]][1];
    weights += weight;
  }
  return [place[0], sum / weights, place[2]];
}

export function buildGroundMesh(laid: LaidPatches, land: Land): Ground {
  const mesh = meshOf(laid, land.points);
  const faces = facesOf(mesh, laid.patches);
  const vertices = verticesOf(mesh, faces, land);
  faces.forEach((face, i) => {
    const material =
      face === TERRAIN && land.materialOf?.([0, 1, 2].map((k) => vertices[mesh.triangles[3 * i + k]]));
    if (material) faces[i] = { ...face, material };
  });
  return groundOf(mesh, faces, vertices);
}

export function groundOf(mesh: PlanMesh, faces: Face[], vertices: Vec3[]): Ground {
  let lastFound = 0;
  const under = (place: Vec3) => {
    const triangle = triangleUnder(mesh, place[0], place[2], lastFound);
    if (triangle < 0) return undefined;
    lastFound = triangle;
    return { place: onTriangle(mesh, vertices, triangle, place), face: faces[triangle] };
  };
  const landUnder = (place: Vec3) => {
    const spot = under(place);
    return spot?.face.isTrack ? undefined : spot?.place;
  };
  const borders = bordersOf(mesh, (face) => faces[face].isTrack).map((ring) =>
    ring.map((vertex) => vertices[vertex]),
  );
  return { ...mesh, faces, vertices, borders, under, landUnder };
}
