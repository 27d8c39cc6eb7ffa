// POD's meshes as parts of a scene (docs/formats/pod.md).
import { addToGroup } from '../../base/collections.ts';
import { memoise } from '../../base/memoise.ts';
import { ONE } from '../../formats/pod/fields.ts';
import { type PageSet, pageName } from '../../formats/pod/page-sets.ts';
import { type Face, FaceBit, type PodMesh, isTextured, isWhole } from '../../formats/pod/records.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { newMaterial } from '../../media/parts.ts';
import { MeshBuilder, type Vertex } from '../../mesh/builder.ts';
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
    memoise((index: number) => {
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
// prettier-ignore
const TRIANGLES: Record<number, number[][]> = { 3: [[0, 2, 1]], 4: [[0, 2, 1], [0, 3, 2]] };

function partOf(
  { positions, normals, brightness }: LitMesh,
  faces: readonly Face[],
  material: Material,
): MeshPart {
  const builder = new MeshBuilder();
  for (const face of faces) {
    const vertexAt = (corner: number): Vertex => {
      const vertex = face.corners[1 + corner];
      const grey = brightness && Math.round((255 * brightness[vertex]) / NEUTRAL_BRIGHTNESS);
      return {
        position: inScene(positions[vertex]),
        normal: inScene(/^(FLAT|TEXTURE)$/i.test(face.shading) ? face.normal : normals[vertex]),
        uv: material.texture && face.uvs.slice(2 * corner, 2 * corner + 2).map((each) => each / LARGEST_UV),
        colour: grey === undefined ? undefined : [grey, grey, grey],
      };
    };
    for (const corners of TRIANGLES[face.corners[0]]) builder.addPolygon(corners.map(vertexAt));
  }
  const mesh = builder.build();
  return welded({ ...mesh, normals: unitNormals(mesh), material });
}

/** One part for each material. `propertiesOf` gives the bits to honour; faces that are not drawn are left out. */
export function podMeshParts(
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
