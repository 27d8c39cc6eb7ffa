// A build draws its model hundreds of times, and each drawing takes time for every layer of it.
import { sumBy } from '../../base/collections.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { type Vec3, length } from '../../geometry/vector.ts';
import { faceComponents } from '../../mesh/components.ts';
import { faceCount, meshBounds, normalOfFace, sizeOf } from '../../mesh/mesh.ts';
import { selected } from '../../mesh/select.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { fromSide, orthoView, renderLayers } from '../raster/id-buffer.ts';

/** A model's area, in that of its box. A car with its cabin and engine has about 2. */
const MOST_LAYERS = 30;
const VIEW_PIXELS = 160;
const CORNERS = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z): Vec3 => [x, y, z])));

/** Of a model that is very many layers deep, only the pieces that can be seen from outside, or failing that the faces. */
export function withoutBuriedFaces(model: CarMesh, reporter: Reporter): CarMesh {
  const [x, y, z] = sizeOf(model);
  const isDeep = (faces: Iterable<number>) =>
    sumBy(faces, (face) => length(normalOfFace(model, face)) / 2) > MOST_LAYERS * 2 * (x * y + y * z + z * x);
  if (!isDeep(Array(faceCount(model)).keys())) return model;
  const seen = new Set<number>();
  for (const from of [...Object.values(fromSide), ...CORNERS]) {
    const { solid, all } = renderLayers(model, orthoView(meshBounds(model), from, VIEW_PIXELS));
    for (const { faces } of [solid, all]) for (const face of faces) seen.add(face);
  }
  // Small faces fall between the pixels.
  const pieces = faceComponents(model).flatMap((faces) =>
    faces.some((face) => seen.has(face)) ? faces : [],
  );
  const kept = isDeep(pieces) ? seen : new Set(pieces);
  const outside = selected(model, (face) => kept.has(face));
  reporter.note(
    `Left out ${formatNumber(faceCount(model) - faceCount(outside))} triangles that are buried under others.`,
    {
      code: 'car/helpers-left-out',
    },
  );
  return outside;
}
