// Axles read from the body's lower edge: it dips where wheels are one mesh with it, and rises at empty arches.
import { clamp } from '../../geometry/scalar.ts';
import { median } from '../../geometry/series.ts';
import { type Vec3, pointAt } from '../../geometry/vector.ts';
import { fromSide, pointSeen, renderIds } from '../raster/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { centreOf, meshBounds, vertexCount } from '../../mesh/mesh.ts';
import { withoutPieces } from './pieces.ts';
import { type AxleFit, distanceFromAxle, treadOf } from './wheels.ts';

const COLUMNS = 200;
const ROWS = 160;

/** The lowest point of the flank in each of a row of slices along the car. What lies far inboard does not count. */
function lowerEdge(mesh: CarMesh): Vec3[] {
  const buffer = renderIds(mesh, fromSide.right, [COLUMNS, ROWS]);
  return Array.from({ length: COLUMNS }).flatMap((_, column) => {
    // Depths count from the car's middle.
    const depths = new Float32Array(ROWS).map((_, row) => buffer.depths[row * COLUMNS + column]);
    const flank = Math.max(...depths);
    const lowest = depths.findLastIndex((depth) => depth > -Infinity && depth >= 0.84 * flank);
    return lowest < 0 ? [] : [pointSeen(buffer, lowest * COLUMNS + column)];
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

/** The wheels that make a dip, whose ends lie `depth` above the road. */
function axleAtDip(mesh: CarMesh, dip: Vec3[], depth: number): AxleFit {
  const { positions, tags } = mesh;
  const road = meshBounds(mesh).min[1];
  const [middleX] = centreOf(mesh);
  // The circle through both ends that touches the road.
  const radius = ((spanOf(dip) / 2) ** 2 + depth ** 2) / (2 * depth);
  const [z, hubY] = [middleOf(dip), road + radius];
  const inCircle = [...tags.keys()].filter(
    (vertex) => distanceFromAxle(mesh, vertex, [0, hubY, z]) < 1.08 * radius,
  );
  const onRoad = inCircle.filter((vertex) => positions[3 * vertex + 1] < road + 0.35 * depth);
  const { track, width } = treadOf(mesh, onRoad, middleX);
  const vertices = inCircle.filter(
    (vertex) => Math.abs(positions[3 * vertex] - middleX) > track / 2 - 0.7 * width,
  );
  return { z, hubY, radius, track, width, vertices };
}

/** Wheels that are one mesh with the body, from the circle that each shows below the sills, and the body without them. */
export function fusedWheels(mesh: CarMesh): { axles: AxleFit[]; body: CarMesh } | undefined {
  const { min, max } = meshBounds(mesh);
  const carLength = max[2] - min[2];
  const edge = lowerEdge(mesh);
  const sill = sillOf(edge);
  const depth = 0.8 * (sill - min[1]);
  const dips = outerPair(
    stretches(edge, (y) => y < min[1] + depth),
    carLength,
  );
  if (!dips || !(depth > 0.012 * carLength)) return undefined;
  const axles = dips.map((dip) => axleAtDip(mesh, dip, depth));
  if (!axles.every(({ radius, track }) => radius < 0.2 * carLength && track > 0)) return undefined;

  const amidships = (axles[0].z + axles[1].z) / 2;
  let floor = sill;
  for (let vertex = 0; vertex < vertexCount(mesh); vertex++) {
    const [, y, z] = pointAt(mesh.positions, vertex);
    if (Math.abs(z - amidships) < 0.1 * carLength) floor = Math.min(floor, y);
  }
  // Faces that joined a wheel to the body would hang down to the road.
  const body = withoutPieces(mesh, axles);
  const positions = body.positions.map((value, at) => (at % 3 === 1 ? Math.max(value, floor) : value));
  return { axles, body: { ...body, positions } };
}

function estimatedAxle(z: number, hubY: number, radius: number, halfWidth: number): AxleFit {
  const width = Math.min(0.75 * radius, 0.4 * halfWidth);
  return { z, hubY, radius, width, track: 1.98 * halfWidth - width, vertices: [] };
}

/** Wheels to fill the body's arches. */
export function archAxles(mesh: CarMesh): AxleFit[] | undefined {
  const { min, max } = meshBounds(mesh);
  const carLength = max[2] - min[2];
  const edge = lowerEdge(mesh);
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
export function proportionalAxles(mesh: CarMesh): AxleFit[] {
  const { min, max } = meshBounds(mesh);
  const carLength = max[2] - min[2];
  const radius = 0.074 * carLength;
  // A little proud of the body, which has no arches to show them through.
  const halfWidth = 0.52 * (max[0] - min[0]);
  return [0.2, 0.8].map((share) =>
    estimatedAxle(min[2] + share * carLength, min[1] + 0.5 * radius, radius, halfWidth),
  );
}
