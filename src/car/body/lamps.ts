// Lamps and badges are often small loose discs. They cost little shape, so a simplifier makes triangles of them.
import { groupedBy } from '../../base/collections.ts';
import { meshBounds } from '../../mesh/mesh.ts';
import { selected } from '../../mesh/select.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { colourDifference } from '../mesh/colour.ts';
import { colourSeen, coveredPixels, fromSide, orthoView, renderView } from '../mesh/id-buffer.ts';
import { objectComponents } from '../mesh/welding.ts';

const MOST_PIECE_VERTICES = 48;
/** From what the piece covers. */
const LEAST_CONTRAST = 0.25;

/** The small pieces at each end that stand out most, up to so many vertices together, and the rest of the model. */
export function splitLamps(model: CarMesh, mostVertices: number): [lamps: CarMesh, rest: CarMesh] {
  const pieces = objectComponents(model);
  const sizes = new Uint32Array(pieces.length);
  for (const piece of pieces) sizes[piece]++;
  const pieceOf = (face: number) => pieces[model.indices[3 * face]];
  const large = selected(model, (face) => sizes[pieceOf(face)] > MOST_PIECE_VERTICES);
  const showing = [fromSide.front, fromSide.behind].flatMap((from) => {
    const view = orthoView(meshBounds(model), from, 96);
    const [all, under] = [renderView(model, view), renderView(large, view)];
    const standsOut = (pixel: number) =>
      under.faces[pixel] < 0 ||
      colourDifference(colourSeen(all, pixel), colourSeen(under, pixel)) > LEAST_CONTRAST;
    return coveredPixels(all)
      .filter(standsOut)
      .map((pixel) => pieceOf(all.faces[pixel]));
  });
  const lamps = new Set<number>();
  let room = mostVertices;
  for (const [piece, { length }] of [...groupedBy(showing, (each) => each)].sort(
    (a, b) => b[1].length - a[1].length,
  )) {
    if (length < 6 || sizes[piece] > Math.min(room, MOST_PIECE_VERTICES)) continue;
    lamps.add(piece);
    room -= sizes[piece];
  }
  return [
    selected(model, (face) => lamps.has(pieceOf(face))),
    selected(model, (face) => !lamps.has(pieceOf(face))),
  ];
}
