// The unlit colour and the normal at every pixel of a view. This is where baking and measuring spend their time.
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { type Mesh, normalOfFace } from '../../mesh/mesh.ts';
import { type Rgba, type SurfacePoint, colourAt, interpolate } from '../mesh/colour.ts';
import { type IdBuffer, type Layers, signedArea, surfacePointSeen } from './id-buffer.ts';
import { memoise } from '../../base/memoise.ts';

/** What glass shows when there is no cabin behind it. */
const BEHIND_GLASS: Rgba = [0.05, 0.06, 0.08, 1];

/**
 * Red, green and blue from 0 to 1. With `hidesCabin`, what lies deep behind glass is faded, as in a texture it would
 * not move with the view.
 */
export function coloursSeen({ solid, all }: Layers, hidesCabin = false): Float32Array {
  const colours = new Float32Array(3 * all.faces.length);
  const point: SurfacePoint = { face: 0, weights: [0, 0, 0] };
  const [front, back]: Rgba[] = [[...BEHIND_GLASS], [...BEHIND_GLASS]];
  for (let pixel = 0; pixel < all.faces.length; pixel++) {
    if (all.faces[pixel] < 0) continue;
    colourAt(all.mesh, surfacePointSeen(all, pixel, point), front);
    const isBacked = front[3] < 0.999 && solid.faces[pixel] >= 0;
    if (isBacked) colourAt(solid.mesh, surfacePointSeen(solid, pixel, point), back);
    const shown = !isBacked
      ? 0
      : hidesCabin
        ? 1 - 0.8 * smoothStep(0.12, 0.3, all.depths[pixel] - solid.depths[pixel])
        : 1;
    for (let i = 0; i < 3; i++)
      colours[3 * pixel + i] =
        front[3] === 1 ? front[i] : mix(mix(BEHIND_GLASS[i], back[i], shown), front[i], front[3]);
  }
  return colours;
}

/** Unit normals on the side that is seen: the mesh's own, or where it has none its faces'. */
export function normalsSeen(buffer: IdBuffer<Mesh>): Float32Array {
  const { mesh, faces } = buffer;
  const { normals = new Float32Array(mesh.positions.length) } = mesh;
  const result = new Float32Array(3 * faces.length);
  const flat = memoise((face: number) => normalOfFace(mesh, face));
  const point: SurfacePoint = { face: 0, weights: [0, 0, 0] };
  for (let pixel = 0; pixel < faces.length; pixel++) {
    if (faces[pixel] < 0) continue;
    const { face } = surfacePointSeen(buffer, pixel, point);
    let x = interpolate(mesh, point, normals, 3, 0);
    let y = interpolate(mesh, point, normals, 3, 1);
    let z = interpolate(mesh, point, normals, 3, 2);
    if (!(x * x + y * y + z * z > 0)) [x, y, z] = flat(face);
    const scale = Math.sign(signedArea(buffer, face)) / Math.sqrt(x * x + y * y + z * z);
    result[3 * pixel] = scale * x;
    result[3 * pixel + 1] = scale * y;
    result[3 * pixel + 2] = scale * z;
  }
  return result;
}
