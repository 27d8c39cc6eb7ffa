// Axles read from the body's lower edge: it dips where wheels are one mesh with it, and rises at empty arches.
import { clamp } from '../../geometry/scalar.ts';
import { largest, median, smallest } from '../../geometry/series.ts';
import { type Vec3, planLength, pointAt } from '../../geometry/vector.ts';
import { flankSlices } from '../surface/sight.ts';
import { type Surface, centreOf, surfaceBounds } from '../surface/surface.ts';
import { type AxleFit, treadOf } from './wheels.ts';

const COLUMNS = 200;
const ROWS = 160;

/** The lowest point of the flank in each of a row of slices along the car. What lies far inboard does not count. */
function lowerEdge(surface: Surface): Vec3[] {
  const [middleX] = centreOf(surface);
  return flankSlices(surface, [COLUMNS, ROWS]).flatMap((slice) => {
    const flank = largest(slice.map(([x]) => x - middleX));
    return slice.filter(([x]) => x - middleX >= 0.84 * flank).slice(-1);
  });
}

/** The stretches where `holds` is true, leaving out those that run off either end. */
function stretches(edge: readonly Vec3[], holds: (y: number) => boolean): Vec3[][] {
  const found: Vec3[][] = [[]];
  for (const point of edge) {
    if (holds(point[1])) found[found.length - 1].push(point);
    else found.push([]);
  }
  return found.slice(1, -1).filter((stretch) => stretch.length > 0.04 * COLUMNS);
}

const spanOf = (stretch: Vec3[]) => stretch[stretch.length - 1][2] - stretch[0][2];
const middleOf = (stretch: Vec3[]) => stretch[0][2] + spanOf(stretch) / 2;

/** The first and last stretch, if they are far enough apart to be a car's axles. */
function outerPair(found: Vec3[][], carLength: number): Vec3[][] | undefined {
  const pair = [found[0], found[found.length - 1]];
  const isPlausible = found.length >= 2 && middleOf(pair[1]) - middleOf(pair[0]) > 0.4 * carLength;
  return isPlausible && pair.every((stretch) => spanOf(stretch) < 0.35 * carLength) ? pair : undefined;
}

/** The height of the sills between the wheels. */
const sillOf = (edge: readonly Vec3[]) =>
  median(edge.slice(0.4 * edge.length, 0.6 * edge.length).map(([, y]) => y));

/** Wheels that are one mesh with the body, from the circle that each shows below the sills. */
export function fusedAxles(surface: Surface): { axles: AxleFit[]; floor: number } | undefined {
  const { min, max } = surfaceBounds(surface);
  const edge = lowerEdge(surface);
  const sill = sillOf(edge);
  const showing = 0.8 * (sill - min[1]);
  const dips = outerPair(
    stretches(edge, (y) => y < min[1] + showing),
    max[2] - min[2],
  );
  if (!dips || !(showing > 0.012 * (max[2] - min[2]))) return undefined;

  const middleX = (min[0] + max[0]) / 2;
  const all = Array.from(surface.originOf.keys());
  const axles = dips.map((dip) => {
    const radius = ((spanOf(dip) / 2) ** 2 + showing ** 2) / (2 * showing);
    const [z, hubY] = [middleOf(dip), min[1] + radius];
    const within = all.filter((vertex) => {
      const point = pointAt(surface.positions, vertex);
      return planLength(point[1] - hubY, point[2] - z) < 1.08 * radius;
    });
    const tread = treadOf(
      surface,
      within.filter((vertex) => surface.positions[3 * vertex + 1] < min[1] + 0.35 * showing),
      middleX,
    );
    const inner = tread.track / 2 - 0.7 * tread.width;
    const vertices = within.filter((vertex) => Math.abs(surface.positions[3 * vertex] - middleX) > inner);
    return { z, hubY, radius, ...tread, vertices };
  });
  const arePlausible = axles.every(({ radius, track }) => radius < 0.2 * (max[2] - min[2]) && track > 0);
  if (!arePlausible) return undefined;
  const amidships = all.filter(
    (vertex) =>
      Math.abs(surface.positions[3 * vertex + 2] - (axles[0].z + axles[1].z) / 2) < 0.1 * (max[2] - min[2]),
  );
  return { axles, floor: smallest([sill, ...amidships.map((vertex) => surface.positions[3 * vertex + 1])]) };
}

function estimatedAxle(z: number, hubY: number, radius: number, halfWidth: number): AxleFit {
  const width = Math.min(0.75 * radius, 0.4 * halfWidth);
  return { z, hubY, radius, width, track: 1.98 * halfWidth - width, vertices: [] };
}

/** Wheels to fill the body's arches. */
export function archAxles(surface: Surface): AxleFit[] | undefined {
  const { min, max } = surfaceBounds(surface);
  const carLength = max[2] - min[2];
  const edge = lowerEdge(surface);
  const sill = sillOf(edge);
  // Cut higher when an arch runs into a raised bumper.
  const arches = [0.012, 0.03, 0.05]
    .map((rise) =>
      outerPair(
        stretches(edge, (y) => y > sill + rise * carLength),
        carLength,
      ),
    )
    .find(Boolean);
  if (!arches) return undefined;

  const radius = 0.48 * Math.min(...arches.map(spanOf));
  const top = Math.min(...arches.map((arch) => arch[arch.length >> 1][1]));
  const hubY = min[1] + clamp(top - 1.04 * radius - min[1], 0, 0.65 * radius);
  return arches.map((arch) => {
    const halfWidth = Math.max(...arch.map(([x]) => x)) - (min[0] + max[0]) / 2;
    return estimatedAxle(middleOf(arch), hubY, radius, halfWidth);
  });
}

/** An ordinary car's proportions, for a body that gives no sign of its wheels. */
export function proportionalAxles(surface: Surface): AxleFit[] {
  const { min, max } = surfaceBounds(surface);
  const carLength = max[2] - min[2];
  const radius = 0.074 * carLength;
  // A little proud of the body, which has no arches to show them through.
  const halfWidth = 0.52 * (max[0] - min[0]);
  return [0.2, 0.8].map((share) =>
    estimatedAxle(min[2] + share * carLength, min[1] + 0.5 * radius, radius, halfWidth),
  );
}
