import { type Vec3, between, moved } from '../../../geometry/vector.ts';
import { type Face, FaceIndex, heightAt, isRoad, onFace, withCorners } from '../faces.ts';
import type { Tally } from '../tally.ts';
import { type OpenEdge, openEdgesOf } from './open-edges.ts';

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
  const layersBeyond = (metres: number) => index.layersAt(moved(point, outward, metres), 0);
  const carriesOn = (metres: number) => {
    const level = heightAt(face, moved(point, outward, metres));
    return layersBeyond(metres).some(
      (layer) => Math.abs(layer.height - level) < HIGHEST_STEP && (isRoad(layer.face) || !isRoad(face)),
    );
  };
  const isOpen = isRoad(face) ? !carriesOn(NARROWEST_CRACK) : layersBeyond(NARROWEST_CRACK).length === 0;
  return isOpen ? ([WIDEST_CRACK / 4, WIDEST_CRACK].find(carriesOn) ?? Infinity) : 0;
}

function patchFor({ face, from, to, outward }: OpenEdge, width: number): Face[] {
  const [a, b, c, d] = [from, to, moved(to, outward, width), moved(from, outward, width)].map((corner) =>
    onFace(face, corner, -PATCH_DEPTH),
  );
  return [withCorners(face, [a, c, b]), withCorners(face, [a, d, c])];
}

/** Faces that bridge the cracks between others. They overlap their neighbours, and lose to them. */
export function crackPatches(faces: readonly Face[], tally: Tally): Face[] {
  const index = new FaceIndex(faces);
  return openEdgesOf(faces, LONGEST_PATCH).flatMap((edge) => {
    const widths = [0.1, 0.5, 0.9].map((share) =>
      crackWidthAt(index, edge, between(edge.from, edge.to, share)),
    );
    const cracks = widths.filter((width) => width > 0 && width < Infinity);
    // One place alone may be the corner of a wider gap.
    if (cracks.length < (widths.includes(Infinity) ? 2 : 1)) return [];
    tally.add(edge.face.owner, edge.middle);
    return patchFor(edge, Math.max(...cracks));
  });
}
