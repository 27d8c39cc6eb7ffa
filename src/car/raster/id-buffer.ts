// What can be seen of a mesh from far away: for each pixel, which face and how near.
import { rotationFrom, transformedPoints } from '../../mesh/transform.ts';
import {
  type Bounds,
  type Vec3,
  add,
  centreOfBounds,
  cross,
  dot,
  normalised,
  scale,
} from '../../geometry/vector.ts';
import { type CarMesh, originOfFace } from '../mesh/car-mesh.ts';
import { type Mesh, meshBounds } from '../../mesh/mesh.ts';
import { type Rgba, type SurfacePoint, colourAt } from '../mesh/colour.ts';
import type { Material } from '../../media/scene.ts';

/** A parallel view. Pixel (0, 0) is at the top left. */
export interface OrthoView {
  width: number;
  height: number;
  /** Pixel x, pixel y and depth (towards the viewer) in metres are each a dot product with a point, plus an offset. */
  axes: [Vec3, Vec3, Vec3];
  offsets: Vec3;
}

export interface IdBuffer<M extends Mesh = CarMesh> extends OrthoView {
  mesh: M;
  /** For each pixel; -1 where nothing is seen. */
  faces: Int32Array;
  depths: Float32Array;
  /** For each pixel, the depth beyond which nothing is drawn. */
  ceiling?: Float32Array;
  /** The mesh's vertices as pixel x, pixel y and depth (towards the viewer). */
  projected: Float32Array;
}

export const fromSide = {
  right: [1, 0, 0],
  left: [-1, 0, 0],
  above: [0, 1, 0],
  below: [0, -1, 0],
  front: [0, 0, 1],
  behind: [0, 0, -1],
} satisfies Record<string, Vec3>;

/** In pixels: the longer side, or the width and the height. */
type ViewSize = number | readonly [number, number];

/** A view of the box from the direction `from`. From above and below, the car's length runs across the picture. */
export function orthoView({ min, max }: Bounds, from: Vec3, size: ViewSize): OrthoView {
  const towards = normalised(from);
  const right = Math.abs(towards[1]) > 0.999 ? fromSide.front : normalised(cross(towards, fromSide.above));
  const down = cross(towards, right);
  const extent = (axis: Vec3) =>
    axis.reduce((sum, share, i) => sum + Math.abs(share) * (max[i] - min[i]), 1e-9);
  const longest = Math.max(extent(right), extent(down));
  const [width, height] =
    typeof size === 'number'
      ? [right, down].map((axis) => Math.ceil((size * extent(axis)) / longest - 1e-6) || 1)
      : size;
  const axes: OrthoView['axes'] = [
    scale(right, width / extent(right)),
    scale(down, height / extent(down)),
    towards,
  ];
  const [x, y, depths] = project({ axes, offsets: [0, 0, 0] }, centreOfBounds({ min, max }));
  return { width, height, axes, offsets: [width / 2 - x, height / 2 - y, -depths] };
}

export function project({ axes, offsets }: Pick<OrthoView, 'axes' | 'offsets'>, point: Vec3): Vec3 {
  return add([dot(axes[0], point), dot(axes[1], point), dot(axes[2], point)], offsets);
}

/** The point that is seen at the centre of a pixel. */
export function pointSeen({ axes, offsets, width, depths }: IdBuffer<Mesh>, pixel: number): Vec3 {
  const place = [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5, depths[pixel]];
  return axes.map((axis, i) => scale(axis, (place[i] - offsets[i]) / dot(axis, axis))).reduce(add);
}

/** Twice the area between an edge and a point of the picture. */
export function edgeFunction(
  projected: Float32Array,
  from: number,
  to: number,
  x: number,
  y: number,
): number {
  return (projected[from] - x) * (projected[to + 1] - y) - (projected[to] - x) * (projected[from + 1] - y);
}

/** Twice the area of a face in the picture; negative when its back is turned to the viewer. */
export function signedArea({ projected, mesh: { indices } }: IdBuffer<Mesh>, face: number): number {
  const c = 3 * indices[3 * face + 2];
  return edgeFunction(
    projected,
    3 * indices[3 * face],
    3 * indices[3 * face + 1],
    projected[c],
    projected[c + 1],
  );
}

/** Of two faces back to back, this lets the one that faces the viewer win. */
const BACK_BIAS_METRES = 1e-4;

const NARROW_PIXELS = 12;

/** After how many steps a rising weight is no longer negative. */
const entry = (weight: number, step: number) => (step > 0 ? (-1e-6 - weight) / step : -Infinity);

function drawFace(
  buffer: IdBuffer<Mesh>,
  face: number,
  left: number,
  right: number,
  top: number,
  bottom: number,
): void {
  const { projected, mesh, width, faces, depths, ceiling } = buffer;
  const a = 3 * mesh.indices[3 * face];
  const b = 3 * mesh.indices[3 * face + 1];
  const c = 3 * mesh.indices[3 * face + 2];
  const area = signedArea(buffer, face);
  const base = projected[c + 2] - (area < 0 ? BACK_BIAS_METRES : 0);
  const riseToA = projected[a + 2] - projected[c + 2];
  const riseToB = projected[b + 2] - projected[c + 2];
  const stepA = (projected[b + 1] - projected[c + 1]) / area;
  const stepB = (projected[c + 1] - projected[a + 1]) / area;
  for (let y = top; y < bottom; y++) {
    let ofA = edgeFunction(projected, b, c, left + 0.5, y + 0.5) / area;
    let ofB = edgeFunction(projected, c, a, left + 0.5, y + 0.5) / area;
    let first = 0;
    let end = right - left;
    // A long, slanting face covers little of each row of its box.
    if (end > NARROW_PIXELS) {
      const ofC = 1 - ofA - ofB;
      const stepC = -stepA - stepB;
      first = Math.floor(Math.max(0, entry(ofA, stepA), entry(ofB, stepB), entry(ofC, stepC)));
      end = Math.min(end, 2 - entry(ofA, -stepA), 2 - entry(ofB, -stepB), 2 - entry(ofC, -stepC));
      ofA += first * stepA;
      ofB += first * stepB;
    }
    const row = y * width + left;
    for (let pixel = row + first; pixel < row + end; pixel++, ofA += stepA, ofB += stepB) {
      const near = base + ofA * riseToA + ofB * riseToB;
      if (!(ofA >= -1e-6 && ofB >= -1e-6 && ofA + ofB <= 1 + 1e-6 && near > depths[pixel])) continue;
      if (ceiling && near > ceiling[pixel]) continue;
      depths[pixel] = near;
      faces[pixel] = face;
    }
  }
}

/** Most faces of a dense model cover no pixel's centre, so that is found out first, in whole numbers. */
function drawFaces<M extends Mesh>(buffer: IdBuffer<M>, isDrawn: (face: number) => boolean): IdBuffer<M> {
  const { projected, width, height } = buffer;
  const { indices } = buffer.mesh;
  const cells = new Int32Array(projected.length);
  for (let at = 0; at < cells.length; at += 3) {
    cells[at] = Math.max(0, Math.min(width, projected[at] + 0.5));
    cells[at + 1] = Math.max(0, Math.min(height, projected[at + 1] + 0.5));
  }
  for (let face = 0, at = 0; at < indices.length; face++) {
    const a = 3 * indices[at++];
    const b = 3 * indices[at++];
    const c = 3 * indices[at++];
    if (cells[a] === cells[b] && cells[a] === cells[c]) continue;
    const top = Math.min(cells[a + 1], cells[b + 1], cells[c + 1]);
    const bottom = Math.max(cells[a + 1], cells[b + 1], cells[c + 1]);
    if (top === bottom || !isDrawn(face)) continue;
    drawFace(
      buffer,
      face,
      Math.min(cells[a], cells[b], cells[c]),
      Math.max(cells[a], cells[b], cells[c]),
      top,
      bottom,
    );
  }
  return buffer;
}

export const projectedVertices = ({ positions }: Mesh, { axes, offsets }: OrthoView): Float32Array =>
  transformedPoints(positions, { ...rotationFrom(axes), position: offsets });

function emptyBuffer<M extends Mesh>(mesh: M, view: OrthoView): IdBuffer<M> {
  const { width, height, axes, offsets } = view;
  const projected = projectedVertices(mesh, view);
  const faces = new Int32Array(width * height).fill(-1);
  const depths = new Float32Array(width * height).fill(-Infinity);
  return { width, height, axes, offsets, mesh, projected, faces, depths };
}

/** The solid faces alone, and everything with the glass. They are one buffer when there is no glass. */
export type Layers = Record<'solid' | 'all', IdBuffer>;

export function renderLayers(
  mesh: CarMesh,
  view: OrthoView,
  { ceiling, cullsBacks }: { ceiling?: Float32Array; cullsBacks?: boolean } = {},
): Layers {
  const isGlass = mesh.origins.map(({ material }) => material.transparency !== 'opaque');
  const empty = { ...emptyBuffer(mesh, view), ceiling };
  const only = (glass: boolean) => (face: number) =>
    isGlass[mesh.tags[mesh.indices[3 * face]]] === glass && !(cullsBacks && signedArea(empty, face) < 0);
  const solid = drawFaces(empty, only(false));
  if (!isGlass.includes(true)) return { solid, all: solid };
  return {
    solid,
    all: drawFaces({ ...solid, faces: solid.faces.slice(), depths: solid.depths.slice() }, only(true)),
  };
}

/** The whole mesh, glass and all. */
export const renderView = <M extends Mesh>(mesh: M, view: OrthoView): IdBuffer<M> =>
  drawFaces(emptyBuffer(mesh, view), () => true);

export const renderIds = <M extends Mesh>(mesh: M, from: Vec3, size: ViewSize): IdBuffer<M> =>
  renderView(mesh, orthoView(meshBounds(mesh), from, size));

/** For a pixel where a face is seen. A loop over many passes the same `point` to fill. */
export function surfacePointSeen(
  buffer: IdBuffer<Mesh>,
  pixel: number,
  point: SurfacePoint = { face: 0, weights: [0, 0, 0] },
): SurfacePoint {
  const face = buffer.faces[pixel];
  const { indices } = buffer.mesh;
  const x = (pixel % buffer.width) + 0.5;
  const y = Math.floor(pixel / buffer.width) + 0.5;
  const area = signedArea(buffer, face);
  const ofA =
    edgeFunction(buffer.projected, 3 * indices[3 * face + 1], 3 * indices[3 * face + 2], x, y) / area;
  const ofB = edgeFunction(buffer.projected, 3 * indices[3 * face + 2], 3 * indices[3 * face], x, y) / area;
  point.face = face;
  point.weights[0] = ofA;
  point.weights[1] = ofB;
  point.weights[2] = 1 - ofA - ofB;
  return point;
}

export const colourSeen = (buffer: IdBuffer, pixel: number): Rgba =>
  colourAt(buffer.mesh, surfacePointSeen(buffer, pixel));

/** The pixels where something is seen. */
export function coveredPixels({ faces }: Pick<IdBuffer, 'faces'>): number[] {
  const pixels: number[] = [];
  for (let pixel = 0; pixel < faces.length; pixel++) if (faces[pixel] >= 0) pixels.push(pixel);
  return pixels;
}

export const pointsSeen = (buffer: IdBuffer): Vec3[] =>
  coveredPixels(buffer).map((pixel) => pointSeen(buffer, pixel));

export const materialsSeen = (buffer: IdBuffer): Material[] =>
  coveredPixels(buffer).map((pixel) => originOfFace(buffer.mesh, buffer.faces[pixel]).material);

/** The pixel that a point lies in, and how far the point is behind what is seen there. */
export function depthTest(buffer: IdBuffer<Mesh>, point: Vec3): { pixel: number; behind: number } {
  const [x, y, depth] = project(buffer, point);
  const pixel = Math.floor(y) * buffer.width + Math.floor(x);
  return { pixel, behind: buffer.depths[pixel] - depth };
}
