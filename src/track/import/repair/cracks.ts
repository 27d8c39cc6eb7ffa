// Closes cracks between faces: corners that nearly meet are welded, and wider cracks are patched.
import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { type Triangle } from '../../../geometry/triangle-soup.ts';
import { type Vec3, lerp, distance, addScaled } from '../../../geometry/vector.ts';
import { twinEdges, weldPoints } from '../../../mesh/weld.ts';
import { type Face, FaceIndex, cornersOfFaces, heightAt, isRoad, onFace, withCorners } from '../../faces.ts';
import type { ChangeReport } from '../change-report.ts';
import { type OpenEdge, openEdgesOf } from '../open-edges.ts';

const FARTHEST_METRES = 0.1;
/** Of the shortest edge at a corner, so that fine detail keeps its shape. */
const FARTHEST_SHARE = 0.1;

interface LooseCorner {
  /** Its welded number. */
  corner: number;
  point: Vec3;
  surface: number;
  reach: number;
}

/** The corners on the border of a surface. */
function looseCorners(faces: readonly Face[], corners: readonly Vec3[], welded: Uint32Array) {
  const reaches = new Float64Array(corners.length).fill(FARTHEST_METRES);
  const loose = new Set<number>();
  twinEdges(welded).forEach((twin, edge) => {
    const reach = FARTHEST_SHARE * distance(corners[edge], corners[nextEdge(edge)]);
    for (const end of [welded[edge], welded[nextEdge(edge)]]) {
      reaches[end] = Math.min(reaches[end], reach);
      if (twin < 0) loose.add(end);
    }
  });
  return Array.from(loose, (corner): LooseCorner => ({
    corner,
    point: corners[corner],
    surface: faces[Math.floor(corner / 3)].surface,
    reach: reaches[corner],
  }));
}

const meet = (a: LooseCorner, b: LooseCorner) =>
  a.surface === b.surface && distance(a.point, b.point) < Math.min(a.reach, b.reach);

/** The faces, with loose corners of one surface that nearly meet brought together. */
export function withSeamsClosed(faces: readonly Face[], log: ChangeReport): Face[] {
  const corners = cornersOfFaces(faces);
  const welded = weldPoints(corners);
  const loose = looseCorners(faces, corners, welded);
  if (loose.length === 0) return [...faces];

  const index = indexPoints(loose.map(({ point }) => point));
  const targets = new Map<number, Vec3>();
  loose.forEach((own, at) => {
    if (targets.has(own.corner)) return;
    for (const near of index.around(own.point, own.reach)) {
      if (near > at && meet(own, loose[near])) targets.set(loose[near].corner, own.point);
    }
  });
  return faces.map((face, at) => {
    const joined = face.corners.map((point, corner) => targets.get(welded[3 * at + corner]) ?? point);
    const seam = joined.find((point, corner) => point !== face.corners[corner]);
    if (!seam) return face;
    log.add(face.owner, seam);
    return withCorners(face, joined as Triangle);
  });
}

/** A wider gap is taken to be meant. */
export const WIDEST_CRACK = 0.4;
const NARROWEST_CRACK = 0.003;
const LONGEST_PATCH = 8;
const HIGHEST_STEP = 0.3;
/** A patch lies this far under its face, so that any real face beats it. */
const PATCH_DEPTH = 0.01;

/**
 * How far beyond a point of an edge the surface carries on: 0 where it never stops, and Infinity where it stops
 * for good. Road is only patched to road, whatever lies under the crack; other ground to anything, where
 * nothing lies under it.
 */
function crackWidthAt(index: FaceIndex, { face, outward }: OpenEdge, point: Vec3): number {
  const layersBeyond = (metres: number) => index.layersAt(addScaled(point, outward, metres), 0);
  const continues = (metres: number) => {
    const level = heightAt(face, addScaled(point, outward, metres));
    return layersBeyond(metres).some(
      (layer) => Math.abs(layer.height - level) < HIGHEST_STEP && (isRoad(layer.face) || !isRoad(face)),
    );
  };
  const isOpen = isRoad(face) ? !continues(NARROWEST_CRACK) : layersBeyond(NARROWEST_CRACK).length === 0;
  return isOpen ? ([WIDEST_CRACK / 4, WIDEST_CRACK].find(continues) ?? Infinity) : 0;
}

function patchFor({ face, from, to, outward }: OpenEdge, width: number): Face[] {
  const [a, b, c, d] = [from, to, addScaled(to, outward, width), addScaled(from, outward, width)].map(
    (corner) => onFace(face, corner, -PATCH_DEPTH),
  );
  return [withCorners(face, [a, c, b]), withCorners(face, [a, d, c])];
}

/** Faces that bridge the cracks between others. They overlap their neighbours, and lose to them. */
export function crackPatches(faces: readonly Face[], log: ChangeReport): Face[] {
  const index = new FaceIndex(faces);
  return openEdgesOf(faces, LONGEST_PATCH).flatMap((edge) => {
    const widths = [0.1, 0.5, 0.9].map((share) => crackWidthAt(index, edge, lerp(edge.from, edge.to, share)));
    const cracks = widths.filter((width) => width > 0 && width < Infinity);
    // One place alone may be the corner of a wider gap.
    if (cracks.length < (widths.includes(Infinity) ? 2 : 1)) return [];
    log.add(edge.face.owner, edge.middle);
    return patchFor(edge, Math.max(...cracks));
  });
}
