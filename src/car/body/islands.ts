// The connected pieces of a model's textures. Every seam between two costs vertices.
import { clamp } from '../../geometry/scalar.ts';
import { type Vec3, length } from '../../geometry/vector.ts';
import { faceComponents, vertexComponents } from '../../mesh/components.ts';
import { normalOfFace } from '../../mesh/mesh.ts';
import { gathered } from '../../mesh/select.ts';
import { firstEqualVertices } from '../../mesh/weld.ts';
import { type CarMesh, originOfFace } from '../mesh/car-mesh.ts';
import { type Rgba, colourAt, colourDifference, interpolate } from '../mesh/colour.ts';

const MIDDLE: Vec3 = [1 / 3, 1 / 3, 1 / 3];
// prettier-ignore
const SPOTS: Vec3[] = [
  [0.45, 0.45, 0.1], [0.1, 0.45, 0.45], [0.45, 0.1, 0.45], MIDDLE, [0.8, 0.1, 0.1], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8],
];
/** One step of the game's 16-bit colours. */
const SAME_COLOUR = 1 / 32;

/** Beside each of its three edges, in its middle, and near each corner. */
export const coloursOfFace = (mesh: CarMesh, face: number): Rgba[] =>
  SPOTS.map((weights) => colourAt(mesh, { face, weights }));

/** The most that any differs from the first. */
export const contrastOf = (colours: readonly Rgba[]): number =>
  colours.reduce((most, colour) => Math.max(most, colourDifference(colour, colours[0])), 0);

const sameTexels = (mesh: CarMesh) => firstEqualVertices({ ...mesh, normals: undefined, colours: undefined });

/** For each vertex, one that stands for its whole island. */
export const islandsOf = (mesh: CarMesh): Uint32Array => vertexComponents(mesh, sameTexels(mesh));

export const facesByIsland = (mesh: CarMesh): number[][] => faceComponents(mesh, sameTexels(mesh));

/** The spots at which a textured face is tried lie about this far apart. */
const STEP_METRES = 0.015;
const MOST_STEPS = 128;

/** Lettering may lie between any few spots of a large face. */
function isAllOf(colour: Rgba, mesh: CarMesh, face: number): boolean {
  const side = originOfFace(mesh, face).material.texture ? Math.sqrt(length(normalOfFace(mesh, face))) : 0;
  const steps = clamp(Math.ceil(side / STEP_METRES), 3, MOST_STEPS);
  const found: Rgba = [...colour];
  for (let i = 1 / 3; i < steps; i++)
    for (let j = 1 / 3; i + j < steps; j++) {
      colourAt(mesh, { face, weights: [i / steps, j / steps, 1 - (i + j) / steps] }, found);
      if (colourDifference(found, colour) > SAME_COLOUR) return false;
    }
  return true;
}

/** Islands of one plain colour all take the same texel, so that no seam is left between them. */
export function withPlainIslandsJoined(mesh: CarMesh): CarMesh {
  const uvs = mesh.uvs.slice();
  const texels: { tag: number; colour: Rgba; uv: number[] }[] = [];
  for (const faces of facesByIsland(mesh)) {
    const point = { face: faces[0], weights: MIDDLE };
    const [tag, colour] = [mesh.tags[mesh.indices[3 * faces[0]]], colourAt(mesh, point)];
    if (!faces.every((face) => isAllOf(colour, mesh, face))) continue;
    let texel = texels.find(
      (each) => each.tag === tag && colourDifference(each.colour, colour) <= SAME_COLOUR,
    );
    if (!texel)
      texels.push((texel = { tag, colour, uv: [0, 1].map((i) => interpolate(mesh, point, mesh.uvs, 2, i)) }));
    for (const vertex of gathered(mesh.indices, 3, faces)) uvs.set(texel.uv, 2 * vertex);
  }
  return { ...mesh, uvs };
}
