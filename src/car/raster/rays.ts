// Single rays from one direction, for gaps that are finer than any pixel.
import { clamp } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type OrthoView, edgeFunction, project, projectedVertices } from './id-buffer.ts';

/** How far past a point the ray through it first meets a front and a back, or Infinity; and whose back that is. */
export type RayCaster = (point: Vec3) => { front: number; back: number; backFace: number };

/** Faces are sorted into the view's columns, so it should be a coarse one. */
export function rayCasterFor(mesh: Mesh, view: OrthoView): RayCaster {
  const { indices } = mesh;
  const projected = projectedVertices(mesh, view);
  const columns = Array.from({ length: view.width }, (): number[] => []);
  const columnAt = (x: number) => clamp(Math.floor(x), 0, view.width - 1);
  for (let at = 0; at < indices.length; at += 3) {
    const a = projected[3 * indices[at]];
    const b = projected[3 * indices[at + 1]];
    const c = projected[3 * indices[at + 2]];
    const last = columnAt(Math.max(a, b, c));
    for (let column = columnAt(Math.min(a, b, c)); column <= last; column++) columns[column].push(at);
  }
  return (point) => {
    const [x, y, depth] = project(view, point);
    const met = { front: Infinity, back: Infinity, backFace: -1 };
    for (const at of columns[columnAt(x)]) {
      const a = 3 * indices[at];
      const b = 3 * indices[at + 1];
      const c = 3 * indices[at + 2];
      const isBelow = projected[a + 1] > y;
      if (isBelow === projected[b + 1] > y && isBelow === projected[c + 1] > y) continue;
      const ofA = edgeFunction(projected, b, c, x, y);
      const ofB = edgeFunction(projected, c, a, x, y);
      const ofC = edgeFunction(projected, a, b, x, y);
      const area = ofA + ofB + ofC;
      if (ofA * area < 0 || ofB * area < 0 || ofC * area < 0) continue;
      const past = depth - (ofA * projected[a + 2] + ofB * projected[b + 2] + ofC * projected[c + 2]) / area;
      if (area > 0) met.front = Math.min(met.front, past);
      else if (past < met.back) [met.back, met.backFace] = [past, at / 3];
    }
    return met;
  };
}
