// A line that the author drew. Blender exports neither curves nor loose edges unless asked to, so a strip
// of faces or a row of numbered empties does as well.
import { enforceLimit } from '../../../base/limits.ts';
import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { column, loopLength, pathLength, planDistance, resampledLoop } from '../../../geometry/polyline.ts';
import { curveThrough } from '../../../geometry/spline.ts';
import { type Triangle, cornersOf } from '../../../geometry/triangle-soup.ts';
import { type Vec3, lerp, distance, faceNormal, length, pointsIn } from '../../../geometry/vector.ts';
import { twinEdges, weldPoints } from '../../../mesh/weld.ts';
import { roadFaces } from '../../faces.ts';
import { STATION_METRES } from '../../stations.ts';
import { type Item, trianglesOfItem } from '../items.ts';
import { traceRoad } from './trace-road.ts';

/** x, y, z, and the width of the strip there or else 0. */
type DrawnPoint = [number, number, number, number];

export interface DrawnLine {
  points: Vec3[];
  /** At each point: that of the strip, or else 0. */
  widths: number[];
  /** The order of the points is the author's own. */
  isDirected: boolean;
}

/** The ends may be this share of the lap apart. */
const WIDEST_GAP = 0.25;

/** The middle of a closed strip that is one quad wide, in which each triangle has one edge on the border. */
function middleOfStrip(triangles: readonly Triangle[]): DrawnPoint[] | undefined {
  const corners = cornersOf(triangles);
  const twins = twinEdges(weldPoints(corners));
  const points: DrawnPoint[] = [];
  let [face, entry] = [0, -1];
  do {
    const edges = [3 * face, 3 * face + 1, 3 * face + 2];
    const [border, ...others] = edges.filter((edge) => twins[edge] < 0);
    const exit = edges.find((edge) => twins[edge] >= 0 && edge !== entry);
    if (border === undefined || others.length > 0 || exit === undefined) return undefined;
    const width =
      length(faceNormal(...triangles[face])) / distance(corners[border], corners[nextEdge(border)]);
    points.push([...lerp(corners[exit], corners[nextEdge(exit)], 0.5), width]);
    entry = twins[exit];
    face = Math.floor(entry / 3);
  } while (face !== 0 && points.length < triangles.length);
  return face === 0 && points.length === triangles.length ? points : undefined;
}

const withoutWidths = (points: readonly Vec3[]) => points.map((point): DrawnPoint => [...point, 0]);

function pointsOf(items: readonly Item[]): { points: DrawnPoint[]; isDirected: boolean } {
  const paths = items.flatMap(({ object }) => (object.lines ?? []).map(pointsIn));
  const longest = paths.sort((a, b) => pathLength(b) - pathLength(a)).at(0);
  if (longest) return { points: withoutWidths(longest), isDirected: true };

  const triangles = items.flatMap(trianglesOfItem);
  if (triangles.length > 0) {
    const points =
      middleOfStrip(triangles) ?? withoutWidths(traceRoad(roadFaces(triangles), [])?.points ?? []);
    return { points, isDirected: false };
  }

  const groups = new Set(items.flatMap(({ object }) => object.parents));
  const numberOf = ({ object }: Item) => Number(/(\d+)\D*$/.exec(object.name)?.[1] ?? 0);
  const empties = items
    .filter(({ object }) => !groups.has(object.name))
    .sort((a, b) => numberOf(a) - numberOf(b));
  return { points: withoutWidths(empties.map(({ object }) => object.position)), isDirected: true };
}

/** Evenly spaced points round the line that the items make; nothing unless it is a loop. */
export function drawnLoop(items: readonly Item[]): DrawnLine | undefined {
  const line = pointsOf(items);
  const points = line.points.filter((point, i, all) => planDistance(point, all[(i + 1) % all.length]) > 0.01);
  if (points.length < 4 || pathLength(points) < (1 - WIDEST_GAP) * loopLength(points) - 0.01)
    return undefined;
  enforceLimit('lapMetres', loopLength(points), { remedy: `Shorten "${items[0].object.name}".` });
  const even = resampledLoop(curveThrough(points, 1), STATION_METRES);
  return { ...line, points: even.map(([x, y, z]) => [x, y, z]), widths: column(even, 3) };
}
