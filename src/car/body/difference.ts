// Unlit pictures of a mesh, and how far one mesh's are from another's.
import { memoised } from '../../base/memoised.ts';
import { mix } from '../../geometry/scalar.ts';
import { total } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type Image, blankImage } from '../../media/image.ts';
import { type IdBuffer, type OrthoView, colourSeen, orthoView, renderLayers } from '../mesh/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { meshBounds } from '../../mesh/mesh.ts';
import type { Rgba } from '../mesh/colour.ts';

/** What glass shows when there is no cabin behind it. */
const BEHIND_GLASS: Rgba = [0.05, 0.06, 0.08, 1];

/** Transparent where nothing is seen. */
export function unlitPicture(mesh: CarMesh, frame: OrthoView): { image: Image; buffer: IdBuffer } {
  const { solid, all: buffer } = renderLayers(mesh, frame);
  const image = blankImage(frame.width, frame.height);
  for (let pixel = 0; pixel < buffer.faces.length; pixel++) {
    if (buffer.faces[pixel] < 0) continue;
    const rgba = colourSeen(buffer, pixel);
    const behind = rgba[3] < 1 && solid.faces[pixel] >= 0 ? colourSeen(solid, pixel) : BEHIND_GLASS;
    for (let i = 0; i < 3; i++) image.data[4 * pixel + i] = 0.5 + 255 * mix(behind[i], rgba[i], rgba[3]);
    image.data[4 * pixel + 3] = 255;
  }
  return { image, buffer };
}

const judgingViews: Vec3[] = [
  [1, 0.5, 0.9],
  [-1, 0.45, -0.8],
  [-1, 0.2, 0.4],
  [0.3, 0.3, -1],
];

/** A dent this deep counts as much as a wholly wrong colour. */
const GROSS_ERROR_METRES = 0.5;

/** Scores a stand-in for a model from 0, the same, to 1. */
export type Unlikeness = (standIn: CarMesh) => number;

type Picture = ReturnType<typeof unlitPicture>;

/** The mean error over the pixels that either picture covers. */
function errorBetween(a: Picture, b: Picture): number {
  const off = (at: number) => Math.abs(a.image.data[at] - b.image.data[at]) / 255;
  let [error, pixels] = [0, 0];
  for (let pixel = 0; pixel < a.buffer.faces.length; pixel++) {
    if (a.buffer.faces[pixel] < 0 && b.buffer.faces[pixel] < 0) continue;
    const dent = Math.abs(a.buffer.depths[pixel] - b.buffer.depths[pixel]) / GROSS_ERROR_METRES;
    error += Math.min(1, Math.max(off(4 * pixel), off(4 * pixel + 1), off(4 * pixel + 2)) + dent);
    pixels++;
  }
  return error / (pixels || 1);
}

export function unlikenessTo(model: CarMesh): Unlikeness {
  const bounds = meshBounds(model);
  const originals = judgingViews.map((from) => unlitPicture(model, orthoView(bounds, from, 96)));
  return memoised(
    (standIn: CarMesh) =>
      total(originals.map((original) => errorBetween(original, unlitPicture(standIn, original.buffer)))) /
      originals.length,
  );
}
