// The gap round a door is finer than a texel, so sampling would miss it or leave dots. It is drawn as a line.
import { faceCount } from '../../mesh/mesh.ts';
import { type IdBuffer, signedArea } from '../raster/id-buffer.ts';
import { length, planLength } from '../../geometry/vector.ts';

/** Cosines of the angle to the view: a groove's wall is steeper, and the panel round it flatter, and much flatter than that wall. */
const WALL = 0.55;
const PANEL = 0.45;
/** How far to each side of a wall its panel is looked for. */
const ASIDE_PIXELS = 2;
const DEEPEST_METRES = 0.008;

/** 1 for each pixel where a steep face lies in a surface that faces the view, and whose depths without pits are `rims`. */
export function groovesIn(buffer: IdBuffer, rims: Float32Array): Uint8Array {
  const { projected, mesh, width, height, faces, axes } = buffer;
  const [perX, perY] = axes.map(length);
  const { indices } = mesh;
  function facing(face: number): number {
    const [a, b, c] = [3 * indices[3 * face], 3 * indices[3 * face + 1], 3 * indices[3 * face + 2]];
    const [riseB, riseC] = [projected[b + 2] - projected[a + 2], projected[c + 2] - projected[a + 2]];
    const x =
      ((projected[b + 1] - projected[a + 1]) * riseC - (projected[c + 1] - projected[a + 1]) * riseB) / perY;
    const y = ((projected[b] - projected[a]) * riseC - (projected[c] - projected[a]) * riseB) / perX;
    const z = signedArea(buffer, face) / (perX * perY);
    return Math.abs(z) / Math.sqrt(x * x + y * y + z * z);
  }
  const facings = new Float32Array(faceCount(mesh)).map((_, face) => facing(face));
  const isPanel = (pixel: number, wall: number) =>
    faces[pixel] >= 0 && facings[faces[pixel]] > Math.max(PANEL, wall + 0.35);
  const isGroove = new Uint8Array(faces.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const wall = facings[(corner / 3) | 0];
    if (!(wall < WALL)) continue;
    const from = 3 * indices[corner];
    const to = 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const across = projected[to] - projected[from];
    const down = projected[to + 1] - projected[from + 1];
    const steps = Math.min(width + height, Math.ceil(Math.abs(across) + Math.abs(down)));
    const reach = ASIDE_PIXELS / planLength(across, down);
    const aside = Math.round(reach * down) - width * Math.round(reach * across);
    for (let step = 0.5; step < steps; step++) {
      const x = projected[from] + (across * step) / steps;
      const pixel = Math.floor(x) + width * Math.floor(projected[from + 1] + (down * step) / steps);
      // The edge of a facet has a panel on one side only.
      if (x < 0 || x >= width || !isPanel(pixel - aside, wall) || !isPanel(pixel + aside, wall)) continue;
      const depth = projected[from + 2] + ((projected[to + 2] - projected[from + 2]) * step) / steps;
      if (Math.abs(depth - rims[pixel]) < DEEPEST_METRES) isGroove[pixel] = 1;
    }
  }
  return isGroove;
}
