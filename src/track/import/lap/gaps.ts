// Road that is missing: between two ends, as an array along a curve leaves, or where a face was deleted.
import { sumBy } from '../../../base/collections.ts';
import { clustered } from '../../../check/clusters.ts';
import { DisjointSets } from '../../../geometry/disjoint-sets.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { type Triangle, centroidOf, fanOf } from '../../../geometry/triangle-soup.ts';
import {
  type Vec3,
  add,
  boundsOf,
  centreOfBounds,
  distance,
  dot,
  addScaled,
  scale,
} from '../../../geometry/vector.ts';
import { weldPoints } from '../../../mesh/weld.ts';
import { FaceIndex, isDrivable, isRoad, onFace, roadFaces } from '../../faces.ts';
import type { PartFace } from '../../scenery/pieces.ts';
import { type Item, facesOfItems } from '../items.ts';
import { type OpenEdge, openEdgesOf } from '../open-edges.ts';

const LONGEST_GAP = 12;
const LARGEST_HOLE = 20;
const SAME_END_METRES = 6;
/** A longer edge is the side of a very wide road. */
const WIDEST_END_METRES = 50;
const PIECE_METRES = 4;
const STEP_METRES = 0.25;
/** Metres by which what fills a gap may be higher or wider than the road. */
const HIGHEST_PATCH = 0.12;
const PATCH_OVERHANG = 1;
/** Behind the end of a road there is road for further than any road is wide. */
const PROBES_BEHIND = [8, 16, 24, 32];

const roadOf = ({ items }: FaceIndex) => new FaceIndex(items.filter(isRoad));

/** The point of the road so far beyond a point of an edge, if there is road at about that level. */
function roadBeyond(
  road: FaceIndex,
  { face, outward }: OpenEdge,
  point: Vec3,
  metres: number,
): Vec3 | undefined {
  const beyond = onFace(face, addScaled(point, outward, metres));
  const slack = 0.3 + 0.1 * Math.abs(metres);
  const layer = road.layersAt(beyond, 0.05).find(({ height }) => Math.abs(height - beyond[1]) < slack);
  return layer && onFace(layer.face, beyond);
}

function endsOf(road: FaceIndex): OpenEdge[] {
  return openEdgesOf(road.items, PIECE_METRES).filter((edge) => {
    const at = (metres: number) => roadBeyond(road, edge, edge.middle, metres);
    return !at(STEP_METRES) && PROBES_BEHIND.every((metres) => at(-metres));
  });
}

/** The middle of each place where the road stops. */
export function roadEndsIn(ground: FaceIndex): Vec3[] {
  return clustered(endsOf(roadOf(ground)), ({ middle }) => middle, SAME_END_METRES)
    .filter((edges) => sumBy(edges, ({ from, to }) => distance(from, to)) < WIDEST_END_METRES)
    .map((edges) => centreOfBounds(boundsOf(edges.map(({ middle }) => middle))));
}

/** Triangles that join each end of the road to road that lies a little way ahead. */
export function gapFillers(ground: FaceIndex): Triangle[] {
  const road = roadOf(ground);
  const ends = endsOf(road);
  if (ends.length === 0) return [];
  const index = indexPoints(ends.map(({ middle }) => middle));
  // In a bend, only part of an end has road straight behind it.
  const isOfAnEnd = (edge: OpenEdge) =>
    !roadBeyond(road, edge, edge.middle, STEP_METRES) &&
    index.nearest(edge.middle, LONGEST_GAP, (at) => dot(ends[at].outward, edge.outward) > 0.99) !== undefined;
  return openEdgesOf(road.items, PIECE_METRES)
    .filter(isOfAnEnd)
    .flatMap((edge) => {
      for (let metres = STEP_METRES; metres <= LONGEST_GAP; metres += STEP_METRES) {
        if (!roadBeyond(road, edge, edge.middle, metres)) continue;
        const [from, to] = [edge.from, edge.to].map(
          (point) => roadBeyond(road, edge, point, metres + 1) ?? addScaled(point, edge.outward, metres + 1),
        );
        return fanOf([edge.from, from, to, edge.to]);
      }
      return [];
    });
}

/** The faces of the items that lie in a gap between two ends of the road, level with it. */
export function facesInGaps(road: FaceIndex, items: readonly Item[]): PartFace[] {
  const ends = roadEndsIn(road);
  if (ends.length === 0) return [];
  const index = indexPoints(ends);
  const gaps = new FaceIndex(
    roadFaces(gapFillers(road).filter(([corner]) => index.nearest(corner, LONGEST_GAP) !== undefined)),
  );
  const liesOn = (faces: FaceIndex, point: Vec3, reach: number) =>
    faces.layersAt(point, reach).some(({ height }) => Math.abs(height - point[1]) < HIGHEST_PATCH);
  return (gaps.items.length > 0 ? facesOfItems(items) : []).filter(
    (face) =>
      isDrivable(face) &&
      liesOn(gaps, centroidOf(face.corners), STEP_METRES) &&
      face.corners.every((corner) => [gaps, road].some((faces) => liesOn(faces, corner, PATCH_OVERHANG))),
  );
}

/** Triangles over the small holes in the road that have nothing under them. */
export function holeFillers(ground: FaceIndex): Triangle[] {
  const rims = openEdgesOf(ground.items.filter(isRoad), Infinity);
  const rings = new DisjointSets(rims.length);
  weldPoints(rims.flatMap(({ from, to }) => [from, to])).forEach((first, end) =>
    rings.join(first >> 1, end >> 1),
  );
  return rings.groups().flatMap((members) => {
    const ring = members.map((member) => rims[member]);
    const [west, south, east, north] = planBoxOf(ring.map(({ from }) => from));
    const middle = scale(ring.map((edge) => edge.middle).reduce(add), 1 / ring.length);
    const isHole = Math.max(east - west, north - south) < LARGEST_HOLE && !ground.topAt(middle);
    return isHole ? ring.map(({ from, to }): Triangle => [to, from, middle]) : [];
  });
}
