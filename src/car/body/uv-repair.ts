// Gives a face that has no place in the model's textures the one texel that suits it best.
import { maxBy, sumBy } from '../../base/collections.ts';
import { type Vec3, dot, addScaled, normalised, scale } from '../../geometry/vector.ts';
import {
  type IdBuffer,
  coveredPixels,
  depthTest,
  fromSide,
  renderIds,
  surfacePointSeen,
} from '../raster/id-buffer.ts';
import { type CarMesh, originOfFace, weldedIgnoringNormals } from '../mesh/car-mesh.ts';
import { cornersOfFace, faceCount, normalOfFace } from '../../mesh/mesh.ts';
import { unwelded } from '../../mesh/weld.ts';
import { type Rgba, type SurfacePoint, colourAt, colourDifference, interpolate } from '../mesh/colour.ts';

/** Where each face is tried, as weights of its corners. */
const spots: Vec3[] = [
  [1 / 3, 1 / 3, 1 / 3],
  [0.6, 0.2, 0.2],
  [0.2, 0.6, 0.2],
  [0.2, 0.2, 0.6],
];

const middleOf = (face: number): SurfacePoint => ({ face, weights: spots[0] });

/** A difference of colour, from 0 to 1. */
const NOTICEABLE = 0.08;

interface Texel {
  origin: number;
  uv: number[];
  rgba: Rgba;
}

const bestOf = (texels: readonly Texel[]) =>
  maxBy(texels, ({ rgba }) => -sumBy(texels, (other) => colourDifference(rgba, other.rgba)));

function texelAt(model: CarMesh, point: SurfacePoint): Texel {
  return {
    origin: model.tags[model.indices[3 * point.face]],
    uv: [interpolate(model, point, model.uvs, 2, 0), interpolate(model, point, model.uvs, 2, 1)],
    rgba: colourAt(model, point),
  };
}

/** What the model shows over a face's spots. */
function texelsOver(mesh: CarMesh, face: number, buffers: readonly IdBuffer[]): Texel[] {
  const normal = normalised(normalOfFace(mesh, face));
  const buffer = maxBy(buffers, ({ axes }) => dot(axes[2], normal));
  const [a, b, c] = cornersOfFace(mesh, face);
  return spots.flatMap((weights) => {
    const spot = addScaled(addScaled(scale(a, weights[0]), b, weights[1]), c, weights[2]);
    const { pixel, behind } = depthTest(buffer, spot);
    return Number.isFinite(behind) ? texelAt(buffer.mesh, surfacePointSeen(buffer, pixel)) : [];
  });
}

/** `texelFor` gives nothing for a face that is to stay as it is. */
function repainted(mesh: CarMesh, model: CarMesh, texelFor: (face: number) => Texel | undefined): CarMesh {
  const loose = { ...unwelded(mesh), origins: [...mesh.origins, ...model.origins] };
  const used: Texel[] = [];
  for (let face = 0; face < faceCount(mesh); face++) {
    const wanted = texelFor(face);
    if (!wanted) continue;
    // Neighbours that take the very same texel can share their vertices.
    const alike = used.find(
      ({ origin, rgba }) => origin === wanted.origin && colourDifference(rgba, wanted.rgba) < NOTICEABLE,
    );
    if (!alike) used.push(wanted);
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      loose.uvs.set((alike ?? wanted).uv, 2 * corner);
      loose.tags[corner] = mesh.origins.length + wanted.origin;
    }
  }
  return weldedIgnoringNormals(loose);
}

/** Gives a function that paints every face of a mesh that never had the model's textures. */
export function painterFrom(model: CarMesh): (mesh: CarMesh) => CarMesh {
  const buffers = Object.values(fromSide).map((from) => renderIds(model, from, 160));
  return (mesh) => {
    let latest = texelAt(model, middleOf(0));
    return repainted(mesh, model, (face) => {
      const seen = texelsOver(mesh, face, buffers);
      return (latest = seen.length > 0 ? bestOf(seen) : latest);
    });
  };
}

/** `part` with each plain colour that the top of `body` also shows taken from there, so that both are repainted alike. */
export function inPaintOf(body: CarMesh, part: CarMesh): CarMesh {
  const buffer = renderIds(body, fromSide.above, 32);
  const texels = coveredPixels(buffer).map((pixel) => texelAt(body, surfacePointSeen(buffer, pixel)));
  return repainted(part, body, (face) => {
    if (originOfFace(part, face).material.texture) return undefined;
    const own = colourAt(part, middleOf(face));
    const alike = texels.filter(({ rgba }) => colourDifference(rgba, own) < NOTICEABLE);
    return alike.at(alike.length >> 1);
  });
}
