// POD's meshes as parts of a scene (docs/formats/pod.md).
import { addToGroup } from '../../base/collections.ts';
import { memoised } from '../../base/memoised.ts';
import { ONE } from '../../formats/pod/fields.ts';
import { type PageSet, pageName } from '../../formats/pod/page-sets.ts';
import { type Face, FaceBit, type PodMesh, isTextured, isWhole } from '../../formats/pod/records.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { newMaterial } from '../../media/parts.ts';
import { unitNormals } from '../../mesh/normals.ts';
import { welded } from '../../mesh/weld.ts';
import type { Material, MeshPart } from '../../media/scene.ts';
import type { Transform } from '../../mesh/transform.ts';
import { pageToImage } from './page.ts';

const LARGEST_UV = 255;
const NEUTRAL_BRIGHTNESS = 65;

/** POD has x forward, y left and z up. In glTF that is (y, z, x), and a scene has glTF's z turned round. */
const inScene = ([x, y, z]: readonly number[]): Vec3 => [y / ONE, z / ONE, -x / ONE];

const IDENTITY = [ONE, 0, 0, 0, ONE, 0, 0, 0, ONE];

/** Takes each three numbers of the matrix for one of the object's axes. */
export function placementOf(position: readonly number[], matrix: readonly number[] = IDENTITY): Transform {
  const [forward, left, up] = [0, 3, 6].map((start) => matrix.slice(start, start + 3));
  return {
    position: inScene(position),
    axes: [inScene(left), inScene(up), inScene(forward.map((each) => -each))],
  };
}

export type MaterialOf = (face: Face, properties: number) => Material;

/** The materials that faces make of one set of pages. Transparency belongs to the face, so a page may give two. */
export function materialsOf(set: PageSet | undefined): MaterialOf {
  const textureOf = [0, 1].map((blackIsClear) =>
    memoised((index: number) => {
      const page = set?.pages.at(index);
      const name = set && `${pageName(set, index)}${blackIsClear ? '-clear' : ''}`;
      return page && { name: `${name}.png`, image: pageToImage({ ...page, blackIsClear }) };
    }),
  );
  const made = new Map<string, Material>();
  return (face, properties) => {
    const { colourOrPage } = face;
    const isKeyed = isTextured(face) && (properties & FaceBit.blackIsClear) !== 0;
    const doubleSided = (properties & FaceBit.twoSided) !== 0;
    const base = isTextured(face)
      ? pageName(set ?? { label: 'missing', pages: [] }, colourOrPage)
      : `colour-${colourOrPage.toString(16).padStart(6, '0')}`;
    const name = base + (isKeyed ? '-clear' : '') + (doubleSided ? '-two-sided' : '');
    const channel = (shift: number) => ((colourOrPage >> shift) & 255) / 255;
    const material =
      made.get(name) ??
      newMaterial(name, {
        doubleSided,
        transparency: isKeyed ? 'keyed' : 'opaque',
        ...(isTextured(face)
          ? { texture: textureOf[Number(isKeyed)](colourOrPage) }
          : { colour: [channel(16), channel(8), channel(0), 1] }),
      });
    made.set(name, material);
    return material;
  };
}

type LitMesh = PodMesh & { brightness?: Uint8Array };

/** Which corners make a face's triangles, in the order that the turned z calls for. */
const CORNERS: Record<number, number[]> = { 3: [0, 2, 1], 4: [0, 2, 1, 0, 3, 2] };

function partOf(
  { positions, normals, brightness }: LitMesh,
  faces: readonly Face[],
  material: Material,
): MeshPart {
  const corners = faces.flatMap((face) =>
    CORNERS[face.corners[0]].map((corner) => ({ face, corner, vertex: face.corners[1 + corner] })),
  );
  const shape = {
    positions: Float32Array.from(corners.flatMap(({ vertex }) => inScene(positions[vertex]))),
    normals: Float32Array.from(
      corners.flatMap(({ face, vertex }) =>
        inScene(/^(FLAT|TEXTURE)$/i.test(face.shading) ? face.normal : normals[vertex]),
      ),
    ),
    indices: Uint32Array.from(corners.keys()),
  };
  const uvs = corners.flatMap(({ face, corner }) => face.uvs.slice(2 * corner, 2 * corner + 2));
  const shade = (level: number) => Math.min(255, Math.round((255 * level) / NEUTRAL_BRIGHTNESS));
  const shades = brightness && corners.map(({ vertex }) => shade(brightness[vertex]));
  return welded({
    ...shape,
    normals: unitNormals(shape),
    ...(material.texture && { uvs: Float32Array.from(uvs, (each) => each / LARGEST_UV) }),
    ...(shades && { colours: Uint8Array.from(shades.flatMap((grey) => [grey, grey, grey, 255])) }),
    material,
  });
}

/** One part for each material. `propertiesOf` gives the bits to honour; faces that are not drawn are left out. */
export function meshToParts(
  mesh: LitMesh,
  materialOf: MaterialOf,
  propertiesOf: (face: Face) => number,
): MeshPart[] {
  const facesBy = new Map<Material, Face[]>();
  for (const face of mesh.faces) {
    const properties = propertiesOf(face);
    if (!(properties & FaceBit.drawn) || !isWhole(face, mesh)) continue;
    addToGroup(facesBy, materialOf(face, properties), face);
  }
  return [...facesBy].map(([material, faces]) => partOf(mesh, faces, material));
}
