// One picture of the car from six sides. It can dress any mesh of the car's shape, however few its faces.
import { greatestBy } from '../../base/collections.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Bounds, type Vec3, dot, pointAt, subtract } from '../../geometry/vector.ts';
import { drawImage } from '../../media/draw.ts';
import { type Image, blankImage } from '../../media/image.ts';
import { newMaterial } from '../../media/parts.ts';
import { resizeImage } from '../../media/resize.ts';
import type { Material } from '../../media/scene.ts';
import { type OrthoView, fromSide, orthoView, project } from '../mesh/id-buffer.ts';
import { type CarMesh, originOfFace } from '../mesh/car-mesh.ts';
import { faceCount, meshBounds, normalOfFace } from '../../mesh/mesh.ts';
import { unwelded } from '../../mesh/weld.ts';
import { weldedIgnoringNormals } from '../mesh/welding.ts';
import { unlitPicture } from './difference.ts';

export const SKIN_SIDE = 256;
const GUTTER = 2;

/** Where one view lies in the skin, in its pixels. */
interface Panel {
  left: number;
  top: number;
  frame: OrthoView;
}

interface BakedSkin {
  material: Material;
  panels: Panel[];
}

/** Four rows: the top, each flank, and the two ends beside the underside. */
function panelsFor(bounds: Bounds, zoom: number): Panel[] {
  const side = SKIN_SIDE;
  const [width, height] = subtract(bounds.max, bounds.min);
  const row = Math.round(side * clamp(height / (3 * height + width), 0.2, 0.26));
  const end = 0.4375 * side;
  const panel = (from: Vec3, left: number, top: number, across: number, down: number): Panel => ({
    left: zoom * (left + GUTTER),
    top: zoom * (top + GUTTER),
    frame: orthoView(bounds, from, [zoom * (across - 2 * GUTTER), zoom * (down - 2 * GUTTER)]),
  });
  return [
    panel(fromSide.above, 0, 0, side, side - 3 * row),
    panel(fromSide.right, 0, side - 3 * row, side, row),
    panel(fromSide.left, 0, side - 2 * row, side, row),
    panel(fromSide.front, 0, side - row, end, row),
    panel(fromSide.behind, end, side - row, end, row),
    panel(fromSide.below, 2 * end, side - row, side - 2 * end, row),
  ];
}

/** Spreads the painted pixels over the empty ones, as a simplified outline strays outside the true one. */
function spreadOutwards({ width, data }: Image): void {
  const pixels = new Uint32Array(data.buffer);
  const queue: number[] = [];
  for (let pixel = 0; pixel < pixels.length; pixel++) if (pixels[pixel] !== 0) queue.push(pixel);
  const spread = (from: number, to: number) => {
    if (pixels[to] !== 0) return;
    pixels[to] = pixels[from];
    queue.push(to);
  };
  for (const pixel of queue) {
    if (pixel % width > 0) spread(pixel, pixel - 1);
    if (pixel % width < width - 1) spread(pixel, pixel + 1);
    if (pixel >= width) spread(pixel, pixel - width);
    if (pixel + width < pixels.length) spread(pixel, pixel + width);
  }
}

/** It is drawn `oversampling` times too large and then shrunk, which smooths its edges. */
export function bakeSkin(model: CarMesh, oversampling: number): BakedSkin {
  const bounds = meshBounds(model);
  const sheet = blankImage(oversampling * SKIN_SIDE, oversampling * SKIN_SIDE);
  const gutter = oversampling * GUTTER;
  let shinyLead = 0;
  for (const { left, top, frame } of panelsFor(bounds, oversampling)) {
    const { image, buffer } = unlitPicture(model, frame);
    const padded = blankImage(image.width + 2 * gutter, image.height + 2 * gutter);
    drawImage(padded, image, [gutter, gutter]);
    spreadOutwards(padded);
    drawImage(sheet, padded, [left - gutter, top - gutter]);
    for (const face of buffer.faces) {
      if (face >= 0) shinyLead += originOfFace(model, face).material.finish === 'shiny' ? 1 : -1;
    }
  }
  const texture = {
    name: 'skin',
    image: resizeImage(sheet, SKIN_SIDE, SKIN_SIDE),
    clampU: true,
    clampV: true,
  };
  const material = newMaterial('skin', { texture, finish: shinyLead > 0 ? 'shiny' : 'matt' });
  return { material, panels: panelsFor(bounds, 1) };
}

/** `mesh` with each face mapped to the view that it faces most squarely. */
export function wearing(mesh: CarMesh, { material, panels }: BakedSkin): CarMesh {
  const corners = unwelded(mesh);
  for (let face = 0; face < faceCount(corners); face++) {
    const normal = normalOfFace(corners, face);
    // The underside is small in the skin, so faces that lean under take a flank or an end.
    const squareness = ({ frame }: Panel) => dot(normal, frame.axes[2]) * (frame.axes[2][1] < 0 ? 0.4 : 1);
    const { left, top, frame } = greatestBy(panels, squareness);
    for (let vertex = 3 * face; vertex < 3 * face + 3; vertex++) {
      const [x, y] = project(frame, pointAt(corners.positions, vertex));
      corners.uvs[2 * vertex] = (left + clamp(x, 0, frame.width)) / SKIN_SIDE;
      corners.uvs[2 * vertex + 1] = (top + clamp(y, 0, frame.height)) / SKIN_SIDE;
    }
  }
  const origins = [{ object: { name: '', parents: [] }, material }];
  return weldedIgnoringNormals({
    ...corners,
    origins,
    tags: corners.tags.fill(0),
    colours: corners.colours.fill(255),
  });
}
