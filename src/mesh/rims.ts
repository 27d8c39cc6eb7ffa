// The edges where a surface ends. Only past one of these can its inside be seen.
import { sumBy } from '../base/collections.ts';
import { nextEdge } from '../geometry/plan-mesh.ts';
import { TriangleIndex } from '../geometry/triangle-index.ts';
import { rayDistance } from '../geometry/triangle-soup.ts';
import {
  type Vec3,
  addScaled,
  cross,
  distance,
  dot,
  lerp,
  normalised,
  pointAt,
  subtract,
} from '../geometry/vector.ts';
import { type Mesh, cornersOfFace, faceCount, normalOfFace } from './mesh.ts';
import { countCorners, gathered } from './select.ts';
import { keyOfTriangle, positionRemap, weldedShape } from './weld.ts';

const SPOT_SPACING_METRES = 0.03;
const MOST_SPOTS = 12;
/** A car has under 100 m. More is a web of loose faces, which has no inside, and whose every face is in the way of every ray. */
const MOST_RIM_METRES = 300;

export interface Rim {
  /** The first vertex at each end. */
  ends: number[];
  /** Unit vectors: as its face winds, and away from that face in its plane. */
  along: Vec3;
  outward: Vec3;
  /** Points spread along it. */
  spots: Vec3[];
}

/** The edges that no other face runs back along. A face's own back does not count as another. None for a web. */
export function rimsOf(mesh: Mesh): Rim[] {
  const { positions, indices } = weldedShape(mesh);
  const firsts = new Map<string, number>();
  for (let face = faceCount(mesh) - 1; face >= 0; face--) firsts.set(keyOfTriangle(indices, face), face);
  const places = gathered(indices, 3, [...firsts.values()]);
  const edges = Array.from(places, (place, edge) => [place, places[nextEdge(edge)]]);
  const uses = new Map<number, number>();
  const keyOf = (from: number, to: number) => from * positions.length + to;
  const usesOf = (from: number, to: number) => uses.get(keyOf(from, to)) ?? 0;
  for (const [from, to] of edges) uses.set(keyOf(from, to), usesOf(from, to) + 1);
  const open = [...edges.entries()].filter(([, [from, to]]) => usesOf(from, to) > usesOf(to, from));
  const metres = sumBy(open, ([, [from, to]]) => distance(pointAt(positions, from), pointAt(positions, to)));
  if (metres > MOST_RIM_METRES) return [];
  return open.map(([edge, ends]) => {
    const [from, to] = ends.map((place) => pointAt(positions, place));
    const along = normalised(subtract(to, from));
    const normal = normalOfFace({ positions, indices: places }, Math.floor(edge / 3));
    const count = Math.min(MOST_SPOTS, Math.ceil(distance(from, to) / SPOT_SPACING_METRES) + 1);
    const spots = Array.from({ length: count }, (_, at) => lerp(from, to, (at + 0.5) / count));
    return { ends, along, outward: normalised(cross(along, normal)), spots };
  });
}

/** The sine of the least angle at which a rim runs into a surface, rather than lies over it. */
const STEEP = 0.3;
const OVERLAP_METRES = 0.0003;

/** With each rim that stops less than `reach` short of another surface carried on into it. */
export function withRimsTucked<M extends Mesh>(mesh: M, reach: number): M {
  const shape = weldedShape(mesh);
  const index = new TriangleIndex(gathered(mesh.positions, 3, mesh.indices));
  /** Negative where the rim is inside already. */
  function gapAt(spot: Vec3, { ends, outward }: Rim): number {
    const start = addScaled(spot, outward, -reach);
    let [gap, isFront] = [reach, false];
    index.isWithin(spot, reach, (face) => {
      const metres = rayDistance(start, outward, cornersOfFace(mesh, face)) - reach;
      if (metres >= gap || countCorners(shape, face, (place) => ends.includes(place)) > 0) return false;
      const facing = dot(normalised(normalOfFace(mesh, face)), outward);
      if (Math.abs(facing) > STEEP) [gap, isFront] = [metres, facing < 0];
      return false;
    });
    return isFront ? gap : -reach;
  }
  const positions = mesh.positions.slice();
  for (const rim of rimsOf(mesh)) {
    const gap = Math.max(...rim.spots.map((spot) => gapAt(spot, rim)));
    for (const place of gap > OVERLAP_METRES / 3 ? rim.ends : []) {
      const point = pointAt(positions, place);
      const left = gap + OVERLAP_METRES - dot(rim.outward, subtract(point, pointAt(mesh.positions, place)));
      if (left > 0) positions.set(addScaled(point, rim.outward, left), 3 * place);
    }
  }
  return { ...mesh, positions: gathered(positions, 3, positionRemap(mesh)) };
}
