// The small parts that a baked hull does worst, such as lamp pods, grilles and wings, may be better as they are.
import { groupBy, sumBy } from '../../base/collections.ts';
import { length } from '../../geometry/vector.ts';
import { normalOfFace } from '../../mesh/mesh.ts';
import { type CarMesh, objectComponents } from '../mesh/car-mesh.ts';

/** A piece with a larger share of the area is bodywork. */
const MOST_AREA = 0.08;
/** A piece with more vertices is simplified to about so many. */
const MOST_PIECE_VERTICES = 40;
/** The share of all the error that a vertex must stand to save, to be of more use here than on the hull. */
const LEAST_SAVING = 0.0001;

/** Of these faces, those of the loose pieces that have most excess error for their vertices. */
export function worstPieces(
  model: CarMesh,
  faces: readonly number[],
  excessErrors: Float32Array,
  mostVertices: number,
): number[] {
  const pieceOf = objectComponents(model);
  const pieces = [...groupBy(faces, (face) => pieceOf[model.indices[3 * face]]).values()].map((own) => {
    const vertices = Math.min(MOST_PIECE_VERTICES, own.length + 2);
    const area = sumBy(own, (face) => length(normalOfFace(model, face)));
    return { own, vertices, area, saving: sumBy(own, (face) => excessErrors[face]) / vertices };
  });
  const mostArea = MOST_AREA * sumBy(pieces, ({ area }) => area);
  let room = mostVertices;
  return pieces
    .filter(({ area, saving }) => area < mostArea && saving > LEAST_SAVING)
    .sort((a, b) => b.saving - a.saving)
    .flatMap(({ own, vertices }) => ((room -= vertices) >= 0 ? own : []));
}
