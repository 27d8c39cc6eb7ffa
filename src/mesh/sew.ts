// Panels that only nearly meet, or meet at T-junctions, would be simplified apart, and the slit would become a hole.
import { addToGroup, groupBy, sumBy } from '../base/collections.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { nextEdge } from '../geometry/plan-mesh.ts';
import { mix } from '../geometry/scalar.ts';
import { TriangleIndex } from '../geometry/triangle-index.ts';
import {
  add,
  cross,
  distance,
  distanceToSegment,
  dot,
  normalised,
  pointAt,
  subtract,
} from '../geometry/vector.ts';
import { type Mesh, faceCount, normalOfFace, vertexCount } from './mesh.ts';
import { gathered, withVertices } from './select.ts';
import { positionRemap, twinEdges } from './weld.ts';

/** The cosine above which two faces leave their rims the same way, so that one lies over the other. */
const LAYERED = 0.6;
/** A heap of loose faces in one spot would take quadratic time. */
const MOST_TRIES = 100;
/** So would a web of long ones, which has no panels to join. In widths of a slit. */
const MOST_RIM_LENGTH = 100_000;

/** For each place on an open edge, the nearest other open edge, if one is within `reach`. */
function facingEdges(mesh: Mesh, places: Uint32Array, reach: number): Map<number, number> {
  const faceOf = (edge: number) => Math.floor(edge / 3);
  const endsOf = (edge: number) =>
    [edge, nextEdge(edge)].map((corner) => pointAt(mesh.positions, places[corner]));
  const inward = (edge: number) =>
    normalised(
      cross(
        normalOfFace(mesh, faceOf(edge)),
        endsOf(edge).reduce((a, b) => subtract(b, a)),
      ),
    );
  const rim = [...twinEdges(places)].flatMap((twin, edge) => (twin < 0 ? edge : []));
  const facing = new Map<number, number>();
  const lengthOf = (edge: number) => distance(endsOf(edge)[0], endsOf(edge)[1]);
  if (sumBy(rim, lengthOf) > MOST_RIM_LENGTH * reach) return facing;
  const index = new TriangleIndex(gathered(mesh.positions, 3, gathered(places, 3, rim.map(faceOf))));
  const cornersAt = groupBy(places.keys(), (corner) => places[corner]);

  const ends = rim.flatMap((edge) => [edge, nextEdge(edge)].map((end) => ({ edge, place: places[end] })));
  for (const [place, edges] of groupBy(ends, (end) => end.place)) {
    const point = pointAt(mesh.positions, place);
    const way = normalised(edges.map(({ edge }) => inward(edge)).reduce(add));
    const neighbours = new Set(gathered(places, 3, cornersAt.get(place)?.map(faceOf) ?? []));
    let [least, tries] = [reach, 0];
    index.isWithin(point, reach, (at) => {
      const edge = rim[at];
      const [from, to] = endsOf(edge);
      const gap = distanceToSegment(point, from, to);
      // The next edge along its own rim, or the far side of its own narrow strip.
      const isOwn = () =>
        [places[edge], places[nextEdge(edge)]].some(
          (end) =>
            neighbours.has(end) &&
            (distance(point, pointAt(mesh.positions, end)) <= reach ||
              dot(subtract(point, from), inward(edge)) > reach / 20),
        );
      if (gap < least && dot(way, inward(edge)) < LAYERED && !isOwn()) {
        least = gap;
        facing.set(place, edge);
      }
      return ++tries > MOST_TRIES;
    });
  }
  return facing;
}

/** With open edges that lie within `reach` of each other running through the same points. */
export function sewn<M extends Required<Mesh>>(mesh: M, reach: number): M {
  const { indices } = mesh;
  const placeOf = positionRemap(mesh);
  const places = indices.map((vertex) => placeOf[vertex]);
  const gapBetween = (a: number, b: number) =>
    distance(pointAt(mesh.positions, a), pointAt(mesh.positions, b));
  const joined = new DisjointSets(vertexCount(mesh));
  const cuts = new Map<number, { place: number; share: number }[]>();
  for (const [place, edge] of facingEdges(mesh, places, reach)) {
    const [from, to] = [places[edge], places[nextEdge(edge)]];
    const [before, after] = [gapBetween(from, place), gapBetween(place, to)];
    const end = before < after ? from : to;
    if (Math.min(before, after) > reach) addToGroup(cuts, edge, { place, share: before / (before + after) });
    // A chain of joins must not drag a place far.
    else if (gapBetween(joined.rootOf(place), joined.rootOf(end)) <= reach) joined.join(place, end);
  }

  const added: { edge: number; place: number; share: number }[] = [];
  const faces = Array.from({ length: faceCount(mesh) }, (_, face) => [pointAt(indices, face)]);
  for (const [edge, points] of cuts) {
    const pieces = faces[Math.floor(edge / 3)];
    const to = indices[nextEdge(edge)];
    let from = indices[edge];
    for (const point of points.sort((a, b) => a.share - b.share)) {
      const vertex = vertexCount(mesh) + added.push({ edge, ...point }) - 1;
      const piece = pieces.filter((corners) => corners.includes(from) && corners.includes(to))[0];
      pieces.push(pointAt(piece.with(piece.indexOf(from), vertex), 0));
      piece[piece.indexOf(to)] = from = vertex;
    }
  }
  const result = withVertices(
    mesh,
    [...placeOf.keys(), ...added.map(({ edge }) => indices[edge])],
    Uint32Array.from(faces.flat(2)),
  );
  added.forEach(({ edge, share }, at) => {
    for (const [values, size] of [
      [result.uvs, 2],
      [result.normals, 3],
    ] as const)
      for (let i = 0, to = size * (vertexCount(mesh) + at); i < size; i++)
        values[to + i] = mix(values[to + i], values[size * indices[nextEdge(edge)] + i], share);
  });
  const roots = [...placeOf, ...added.map(({ place }) => place)].map((place) => joined.rootOf(place));
  return { ...result, positions: gathered(mesh.positions, 3, roots) };
}
