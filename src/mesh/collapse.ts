// Edge collapse by quadric error. meshoptimizer is far quicker, but it cannot be told which faces matter, and it
// counts faces where the game counts vertices.
import { sumBy } from '../base/collections.ts';
import { nextEdge } from '../geometry/plan-mesh.ts';
import {
  type Vec3,
  add,
  addScaled,
  cross,
  dot,
  faceNormal,
  length,
  normalised,
  pointAt,
  subtract,
} from '../geometry/vector.ts';
import { type Mesh, cornersOfFace, faceCount, normalOfFace, vertexCount } from './mesh.ts';
import { reindexed } from './select.ts';
import { positionRemap } from './weld.ts';

/** A square metre whose normals turn by a right angle is as bad as one that moves this far. */
const SHADING_METRES = 0.025;
/** One that is lost altogether is as bad as one that moves this far. */
const LOST_METRES = 0.035;
/** The least cosine between a face and what it was, or the normals at its corners. */
const LEAST_FACING = 0.15;
/** Added to the cost of a collapse that breaks that rule, so that it is the last resort. */
const FOLD_COST = 1;
/** The least cosine between two normals that a collapse makes one in passing. */
const SAME_SHADE = 0.6;
/** A place with more waits for its neighbours to go, as trying them all would take quadratic time. */
const MOST_FACES_AT_PLACE = 64;

/** What a move of a metre costs. Errors grow with the square of the distance. */
export interface Weights {
  /** For each face: off its plane. */
  faces: Float32Array;
  /** For each face: of its texture, by 1 in u or v. */
  textures: Float32Array;
  /** For each edge: off its line. */
  edges: Float32Array;
}

/** A sum of squares of linear forms in x, y, z, u, v and 1: the lower half of its matrix, row by row. */
type Quadric = number[];

/** A vertex of the mesh. Several share a place where a seam or a crease runs. */
interface Wedge {
  vertex: number;
  place: Place;
  tag: number;
  u: number;
  v: number;
  /** Summed by the faces' weights. */
  normal: Vec3;
  /** Its share of the faces that it stands for. */
  area: number;
  quadric: Quadric;
}

type Face = Wedge[];

interface Place {
  point: Vec3;
  faces: Face[];
  /** Absent when it must be worked out again. */
  cheapest?: Collapse;
}

/** With `from` and `to` the same, it only smooths a crease. */
interface Collapse {
  from: Place;
  to: Place;
  /** Each wedge and what it becomes. One that stays itself only moves, and saves no vertex. */
  heirs: [Wedge, Wedge][];
  cost: number;
}

function addSquare(quadric: Quadric, form: number[], weight: number): void {
  for (let i = 0, at = 0; i < 6; i++)
    for (let j = 0; j <= i; j++) quadric[at++] += (i === j ? 1 : 2) * weight * form[i] * form[j];
}

// prettier-ignore
function errorAt(q: Quadric, point: Vec3, { u, v }: Wedge): number {
  const x = point[0], y = point[1], z = point[2];
  return (
    x * (q[0] * x) +
    y * (q[1] * x + q[2] * y) +
    z * (q[3] * x + q[4] * y + q[5] * z) +
    u * (q[6] * x + q[7] * y + q[8] * z + q[9] * u) +
    v * (q[10] * x + q[11] * y + q[12] * z + q[13] * u + q[14] * v) +
    q[15] * x + q[16] * y + q[17] * z + q[18] * u + q[19] * v + q[20]
  );
}

function facesOf(mesh: Required<Mesh>, weights: Weights): Face[] {
  const places: Place[] = [];
  const wedges = Array.from(positionRemap(mesh), (first, vertex): Wedge => ({
    vertex,
    place: (places[first] ??= { point: pointAt(mesh.positions, first), faces: [], cheapest: undefined }),
    tag: mesh.tags[vertex],
    u: mesh.uvs[2 * vertex],
    v: mesh.uvs[2 * vertex + 1],
    normal: [0, 0, 0],
    area: 0,
    quadric: Array<number>(21).fill(0),
  }));
  return Array.from({ length: faceCount(mesh) }, (_, index) => {
    const face = pointAt(mesh.indices, index).map((vertex) => wedges[vertex]);
    const twiceArea = length(normalOfFace(mesh, index));
    if (!(twiceArea > 0) || face.some(({ place }, at) => place === face[nextEdge(at)].place)) return [];
    const points = cornersOfFace(mesh, index);
    const normal = normalised(normalOfFace(mesh, index));
    const inward = points.map((point, at) => cross(normal, subtract(points[nextEdge(at)], point)));
    const plane = (across: Vec3, at = 0) => [across[0], across[1], across[2], 0, 0, -dot(across, points[at])];
    const slides = (['u', 'v'] as const).map((axis, i) => {
      const slope = face.reduce<Vec3>(
        (sum, wedge, at) => addScaled(sum, inward[nextEdge(at)], wedge[axis] / twiceArea),
        [0, 0, 0],
      );
      const form = plane(slope);
      form[3 + i] = -1;
      form[5] += face[0][axis];
      return form;
    });
    face.forEach((wedge, at) => {
      wedge.place.faces.push(face);
      wedge.area += twiceArea / 6;
      wedge.normal = addScaled(wedge.normal, pointAt(mesh.normals, wedge.vertex), weights.faces[index] / 3);
      addSquare(wedge.quadric, plane(normal), weights.faces[index] / 3);
      for (const slide of slides) addSquare(wedge.quadric, slide, weights.textures[index] / 3);
      const edge = weights.edges[3 * index + at];
      if (edge > 0)
        for (const { quadric } of [wedge, face[nextEdge(at)]])
          for (const across of [normal, normalised(inward[at])])
            addSquare(quadric, plane(across, at), edge / 2);
    });
    return face;
  }).filter((face) => face.length > 0);
}

const wedgeAt = (face: Face, place: Place) => face.find((wedge) => wedge.place === place);
const haveSameTexel = (a: Wedge, b: Wedge) => a.tag === b.tag && a.u === b.u && a.v === b.v;
const cosine = (a: Vec3, b: Vec3) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;

/** Along a shared face a wedge has an heir. Across a crease it may take its neighbour's. */
function heirsOf(wedges: Wedge[], from: Place, to: Place): Collapse['heirs'] {
  const along: Collapse['heirs'] = [];
  for (const face of from.faces) {
    const heir = wedgeAt(face, to);
    if (heir) along.push([wedgeAt(face, from) ?? heir, heir]);
  }
  return wedges.map((wedge) => {
    const pair =
      along.find((each) => each[0] === wedge) ??
      along.find(
        (each) => haveSameTexel(each[0], wedge) && cosine(each[1].normal, wedge.normal) > SAME_SHADE,
      );
    return [wedge, pair ? pair[1] : wedge];
  });
}

/** The error that it adds, for each vertex that it saves. */
function costOf(to: Place, heirs: Collapse['heirs']): number {
  let [error, saved] = [0, 0.5];
  for (const [wedge, heir] of heirs) {
    error += errorAt(wedge.quadric, to.point, heir) - errorAt(wedge.quadric, wedge.place.point, wedge);
    if (heir === wedge) continue;
    saved++;
    error +=
      SHADING_METRES ** 2 *
      (length(wedge.normal) + length(heir.normal) - length(add(wedge.normal, heir.normal)));
  }
  return Math.abs(error) / saved;
}

/**
 * What quadrics cannot see. A face may turn over, or turn from its normals and so be lit from behind. And a strut slides
 * along its own faces to nothing, so surface that is lost has a cost too.
 */
function penaltyOf({ from, to, heirs }: Collapse): number {
  const normalAfter = (wedge: Wedge) => {
    const pair = heirs.find((each) => each[0] === wedge || each[1] === wedge);
    return normalised(pair ? add(pair[0].normal, pair[1].normal) : wedge.normal);
  };
  const pointAfter = ({ place }: Wedge) => (place === from ? to : place).point;
  let lostArea = 0;
  for (const face of from.faces) {
    const was = faceNormal(face[0].place.point, face[1].place.point, face[2].place.point);
    const now = faceNormal(pointAfter(face[0]), pointAfter(face[1]), pointAfter(face[2]));
    lostArea += (length(was) - length(now)) / 2;
    if (from !== to && wedgeAt(face, to)) continue;
    if (cosine(was, now) < LEAST_FACING) return FOLD_COST;
    const facing = cosine(now, face.map(normalAfter).reduce(add));
    if (
      facing < LEAST_FACING &&
      facing < cosine(was, face.map(({ normal }) => normalised(normal)).reduce(add)) - 1e-6
    )
      return FOLD_COST;
  }
  const weightPerArea = sumBy(heirs, ([{ normal }]) => length(normal)) / sumBy(heirs, ([{ area }]) => area);
  return Math.max(0, lostArea) * weightPerArea * LOST_METRES ** 2;
}

function cheapestFrom(from: Place): Collapse {
  const [own, neighbours] = [new Set<Wedge>(), new Set<Place>()];
  for (const face of from.faces)
    for (const wedge of face) {
      if (wedge.place === from) own.add(wedge);
      else neighbours.add(wedge.place);
    }
  const wedges = [...own];
  if (from.faces.length > MOST_FACES_AT_PLACE) {
    const [to] = neighbours;
    return { from, to, heirs: heirsOf(wedges, from, to), cost: 2 * FOLD_COST };
  }
  const collapse = (to: Place, heirs: Collapse['heirs']) => ({ from, to, heirs, cost: costOf(to, heirs) });
  const options = [...neighbours].map((to) => collapse(to, heirsOf(wedges, from, to)));
  wedges.forEach((wedge, at) => {
    for (const heir of wedges.slice(0, at))
      if (haveSameTexel(wedge, heir)) options.push(collapse(from, [[wedge, heir]]));
  });
  let [best] = options.sort((a, b) => a.cost - b.cost);
  for (const option of options) {
    if (option !== best && option.cost >= best.cost) break;
    option.cost += penaltyOf(option);
    if (option.cost < best.cost) best = option;
  }
  return best;
}

/** A face that vanishes is left with no corners. */
function apply({ from, to, heirs }: Collapse): void {
  for (const face of from.faces) {
    for (const { place } of face) place.cheapest = undefined;
    if (from !== to && wedgeAt(face, to)) {
      for (const { place } of face.splice(0)) place.faces = place.faces.filter((other) => other !== face);
      continue;
    }
    face.forEach((wedge, at) => (face[at] = heirs.find((each) => each[0] === wedge)?.[1] ?? wedge));
    if (from !== to) to.faces.push(face);
  }
  for (const [wedge, heir] of heirs) {
    wedge.place = to;
    if (heir === wedge) continue;
    heir.area += wedge.area;
    heir.normal = add(heir.normal, wedge.normal);
    wedge.quadric.forEach((value, at) => (heir.quadric[at] += value));
  }
}

/**
 * Gives a function for the mesh in at most so many vertices. Faces that meet at a place stay joined there, whatever
 * their textures, and tags never mix. Each call goes on from the last, so ask for the most vertices first.
 */
export function collapserOf<M extends Required<Mesh>>(
  mesh: M,
  weights: Weights,
): (mostVertices: number) => M {
  let faces = facesOf(mesh, weights);
  const stages: M[] = [];
  function keepStage(wedges: Set<Wedge>): void {
    const [positions, normals] = [mesh.positions.slice(), mesh.normals.slice()];
    for (const { vertex, place, normal } of wedges) {
      positions.set(place.point, 3 * vertex);
      normals.set(normalised(normal), 3 * vertex);
    }
    const indices = new Uint32Array(3 * faces.length).map(
      (_, corner) => faces[Math.floor(corner / 3)][corner % 3].vertex,
    );
    stages.push(reindexed({ ...mesh, positions, normals }, indices));
  }
  return (mostVertices) => {
    for (;;) {
      const stage = stages.find((each) => vertexCount(each) <= mostVertices);
      if (stage) return stage;
      const [wedges, places] = [new Set<Wedge>(), new Set<Place>()];
      for (const face of faces)
        for (const wedge of face) {
          wedges.add(wedge);
          places.add(wedge.place);
        }
      const excess = wedges.size - mostVertices;
      if (excess <= 0 || stages.length > 0) keepStage(wedges);
      if (excess <= 0) continue;
      // The cheapest few at once, but for those whose neighbours have just changed.
      const round = Array.from(places, (place) => (place.cheapest ??= cheapestFrom(place))).sort(
        (a, b) => a.cost - b.cost,
      );
      for (const collapse of round.slice(0, Math.ceil(Math.min(excess / 2, places.size / 4))))
        if (collapse.from.cheapest) apply(collapse);
      faces = faces.filter((face) => face.length > 0);
    }
  };
}
