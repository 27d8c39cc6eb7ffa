// A body in the model's own faces and textures, simplified where that shows least.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { collapserOf } from '../../mesh/collapse.ts';
import { withAgreeingNormals } from '../../mesh/creases.ts';
import { faceCount } from '../../mesh/mesh.ts';
import { withRimsTucked } from '../../mesh/rims.ts';
import { sewn } from '../../mesh/sew.ts';
import { type CarMesh, joined } from '../mesh/car-mesh.ts';
import { withSeenBacks } from './back-faces.ts';
import { bestWithin, creases, simplified } from './budget.ts';
import { importanceIn } from './importance.ts';
import { withPlainIslandsJoined } from './islands.ts';
import { withCracksLined, withoutLining } from './lining.ts';

/** A model with more is first cut down to `ROUGH_VERTICES` by the quicker simplifier. */
const MOST_SOURCE_FACES = 9000;
const ROUGH_VERTICES = 3000;
/** Panels that are no farther apart are meant to meet. */
const SLIT_METRES = 0.02;
/** A level with more is seen from so near that a thin part worn down to a sheet needs a back. */
const NEAR_VERTICES = 900;
/** A level with no more is seen from too far off for a crack to show. */
const MENDED_VERTICES = 500;
/** A strut that ends no farther from its panel is meant to stand on it. */
const TUCK_METRES = 0.01;

/** Gives a function for the body within so many vertices. Ask for the most first. */
export async function ownFacesOf(model: CarMesh, wheels: readonly WheelPlace[], isRepainted: boolean) {
  const isDense = faceCount(model) > MOST_SOURCE_FACES;
  const rough = isDense ? await simplified(model, ROUGH_VERTICES) : joined(withoutLining(model));
  const whole = sewn(isDense ? { ...rough, normals: rough.normals.map(() => 0) } : rough, SLIT_METRES);
  const sided = withSeenBacks(isRepainted ? whole : withPlainIslandsJoined(whole));
  const source = withAgreeingNormals(sided, creases.crisp);
  const collapsed = collapserOf(source, importanceIn(source, wheels, isRepainted));
  return async (mostVertices: number): Promise<CarMesh> => {
    const fitting = await bestWithin(mostVertices, 0.98 * mostVertices, (size) => {
      const mesh = collapsed(size);
      return withAgreeingNormals(mostVertices > NEAR_VERTICES ? withSeenBacks(mesh) : mesh, creases.crisp);
    });
    return mostVertices > MENDED_VERTICES ? withCracksLined(withRimsTucked(fitting, TUCK_METRES)) : fitting;
  };
}
