import { advice, option } from '../base/advice.ts';
import { sumBy } from '../base/collections.ts';
import { PaddockError } from '../base/error.ts';
import { sameName, stemOf } from '../base/files.ts';
import { enforceLimit } from '../base/limits.ts';
import { memoise } from '../base/memoise.ts';
import { formatNumber } from '../base/words.ts';
import { LONGEST_MEMBER_NAME } from '../formats/viper/archive.ts';
import type { MeshNode } from '../formats/viper/graphics.ts';
import {
  type MeshMaterial,
  Shading,
  type ViperMesh,
  plainMaterial,
  unusedMeshFields,
} from '../formats/viper/mesh.ts';
import { hasSameFaces } from '../media/modeller.ts';
import { newMaterial } from '../media/parts.ts';
import { merged, mergedByMaterial } from '../mesh/merge.ts';
import { triangleCountOf, vertexCountOf } from '../mesh/mesh.ts';
import { unitNormals } from '../mesh/normals.ts';
import { type Material, type MeshPart, type SceneTexture, noTriangles } from '../media/scene.ts';
import type { TextureLookup } from './archive-textures.ts';
import { textureClamps, textureToImage, textureTransparency } from './texture.ts';

/** By shading byte. */
const FINISHES = ['matt', 'shiny', 'luminous'] as const;

/** Material ranges are 16-bit and signed. */
const MOST_RECORDS = 0x7fff;

/** What a material holds besides its ranges. It travels through other programs as the custom property `viper`. */
type Flags = Pick<MeshMaterial, 'texture' | keyof typeof plainMaterial>;

const flagsOf = ({ texture, shading, blending, padding, group, unknown }: Flags): Flags => ({
  texture,
  shading,
  blending,
  padding,
  group,
  unknown,
});

/** Turns a game material into a scene's. */
export type MaterialMaker = (record: MeshMaterial) => Material;

/** Equal records share one material, and equal names one picture. Track materials are `isBaked`: they ignore the light. */
export function materialMaker(
  lookUp: TextureLookup = () => undefined,
  { isBaked = false } = {},
): MaterialMaker {
  const pictureOf = memoise((name: string): SceneTexture => {
    const texture = lookUp(name);
    return { name, ...(texture && { image: textureToImage(texture), ...textureClamps(texture) }) };
  });
  const materialOf = memoise((key: string) => {
    const flags = JSON.parse(key) as Flags;
    const texture = lookUp(flags.texture);
    return newMaterial(flags.texture || 'untextured', {
      ...(flags.texture && { texture: pictureOf(flags.texture) }),
      transparency: texture ? textureTransparency(texture) : 'opaque',
      finish: isBaked ? 'luminous' : (FINISHES[flags.shading] ?? 'matt'),
      extras: { viper: flags },
    });
  });
  return (record) => materialOf(JSON.stringify(flagsOf(record)));
}

/** A material's faces, counted from its first vertex. Faces that stray from its vertices are left out. */
function facesOfMaterial({ faces, vertices }: ViperMesh | MeshNode, record: MeshMaterial): Uint32Array {
  const { vertexStart, faceStart, faceEnd } = record;
  const count = Math.min(record.vertexEnd, vertices.positions.length / 3) - vertexStart;
  const end = Math.min(3 * faceEnd, faces.indices.length);
  if (vertexStart < 0 || faceStart < 0) return new Uint32Array();
  const indices = new Uint32Array(Math.max(0, end - 3 * faceStart));
  let length = 0;
  for (let at = 3 * faceStart; at < end; at += 3) {
    const a = (indices[length] = faces.indices[at] - vertexStart);
    const b = (indices[length + 1] = faces.indices[at + 1] - vertexStart);
    const c = (indices[length + 2] = faces.indices[at + 2] - vertexStart);
    if (Math.min(a, b, c) >= 0 && Math.max(a, b, c) < count) length += 3;
  }
  return indices.subarray(0, length);
}

/** Swaps blue with red, between the game's vertex colours and a scene's. */
export function swappedRedAndBlue(colours: Uint8Array): Uint8Array<ArrayBuffer> {
  const swapped = new Uint8Array(colours);
  for (let at = 0; at < colours.length; at += 4) {
    swapped[at] = colours[at + 2];
    swapped[at + 2] = colours[at];
  }
  return swapped;
}

/** One part for each material that draws something, of a `.mod` or of a track's mesh node. */
export function meshParts(mesh: ViperMesh | MeshNode, materialOf: MaterialMaker): MeshPart[] {
  const { vertices } = mesh;
  // Ranges may overlap, so a small file can ask for very much.
  const asked = ({ faceStart, faceEnd, vertexStart, vertexEnd }: MeshMaterial) =>
    Math.max(0, faceEnd - faceStart, (vertexEnd - vertexStart) / 3);
  enforceLimit('triangles', sumBy(mesh.materials, asked));
  return mesh.materials.flatMap((record) => {
    const indices = facesOfMaterial(mesh, record);
    if (indices.length === 0) return [];
    const { vertexStart: start, vertexEnd: end } = record;
    return {
      positions: vertices.positions.slice(3 * start, 3 * end),
      indices,
      uvs: vertices.uvs.slice(2 * start, 2 * end),
      ...('normals' in vertices
        ? { normals: vertices.normals.slice(3 * start, 3 * end) }
        : { colours: swappedRedAndBlue(vertices.colours.subarray(4 * start, 4 * end)) }),
      material: materialOf(record),
    };
  });
}

/** A `.mod` as parts, with its pictures where `lookUp` has them. */
export function meshToParts(mesh: ViperMesh, lookUp?: TextureLookup): MeshPart[] {
  return meshParts(mesh, materialMaker(lookUp));
}

function flagsInExtras({ extras }: Material): Partial<Flags> {
  const carried = Object.entries(extras?.viper ?? {}).filter(([field, value]) =>
    field === 'texture'
      ? typeof value === 'string'
      : Object.hasOwn(plainMaterial, field) && Number.isInteger(value),
  );
  return Object.fromEntries(carried);
}

/** Blender numbers a name that is taken, as in `paint.001`. */
const withoutCopyNumber = (name: string) => name.replace(/\.\d{3}$/, '');

/**
 * The member that a material's texture would be, or empty for none: the picture's name, or with
 * no picture the name that the material came with. It may be too long for the game.
 */
export function textureNameOf(material: Material): string {
  const ownName = withoutCopyNumber(material.name);
  const known = flagsInExtras(material).texture ?? (/\.tex$/i.test(ownName) ? ownName : '');
  if (!material.texture) return known;
  const stem = withoutCopyNumber(stemOf(withoutCopyNumber(material.texture.name))).replace(/\.tex$/i, '');
  const letters = (name: string) => name.replace(/[^\p{L}\p{N}]/gu, '');
  return known && sameName(letters(stemOf(known)), letters(stem)) ? known : `${stem}.tex`;
}

export interface MeshOptions {
  /** The texture member for each material; `textureNameOf` when absent. */
  textureOf?: (material: Material) => string;
  /** The mesh being replaced. A material that lost its flags in another program takes those of its texture here. */
  like?: ViperMesh | MeshNode;
}

/** The flags to write for a scene's material. */
function gameFlagsOf(material: Material, { textureOf = textureNameOf, like }: MeshOptions = {}): Flags {
  const texture = textureOf(material);
  if (texture.length > LONGEST_MEMBER_NAME) {
    throw new PaddockError(
      `The texture name ${texture} is too long for the game, which would never find it.`,
      {
        code: 'mesh/texture-name',
        remedy: `Rename the picture to at most ${LONGEST_MEMBER_NAME - '.tex'.length} characters before its extension.`,
      },
    );
  }
  const shading = FINISHES.indexOf(material.finish);
  const sameTexture = like?.materials.filter((record) => sameName(record.texture, texture)) ?? [];
  const earlier = sameTexture.find((record) => record.shading === shading) ??
    sameTexture.at(0) ?? { blending: Number(material.transparency === 'alpha') };
  const carried = flagsInExtras(material);
  const flags = {
    ...plainMaterial,
    ...earlier,
    ...carried,
    texture,
  };
  // Matt is also what a program gives back when it has lost the finish, so alone it shows no change.
  const isChanged = shading !== Shading.normal || FINISHES[carried.shading ?? -1] !== undefined;
  // A track's materials all travel as luminous, whatever their shading byte.
  const isBaked = like && 'colours' in like.vertices;
  return flagsOf(isChanged && !isBaked ? { ...flags, shading } : flags);
}

/**
 * Whether `parts` are only what `like` becomes in a modelling program. It is then best kept as it is,
 * since it holds more than they do.
 */
export function isUnedited(parts: readonly MeshPart[], options: MeshOptions): boolean {
  if (!options.like) return false;
  const before = mergedByMaterial(meshParts(options.like, materialMaker()));
  const now = mergedByMaterial(parts);
  const isSame = (original: MeshPart, index: number) =>
    JSON.stringify(gameFlagsOf(now[index].material, options)) ===
      JSON.stringify(original.material.extras?.viper) && hasSameFaces(now[index], original);
  return now.length === before.length && before.every(isSame);
}

/** Parts as a `.mod`, with one material record for each material, in order of first use. */
export function partsToMesh(parts: readonly MeshPart[], options: MeshOptions = {}): ViperMesh {
  const groups = mergedByMaterial(parts.filter(({ indices }) => indices.length > 0));
  if (groups.length === 0) throw noTriangles();
  const [vertexCount, faceCount] = [vertexCountOf(groups), triangleCountOf(groups)];
  if (Math.max(vertexCount, faceCount) > MOST_RECORDS) {
    const size = `${formatNumber(vertexCount)} vertices and ${formatNumber(faceCount)} triangles`;
    throw new PaddockError(
      `The model has ${size}, but a mesh holds at most ${formatNumber(MOST_RECORDS)} of each.`,
      { code: 'mesh/too-large', remedy: advice`Simplify it, for example with ${option('maxVerts', 990)}.` },
    );
  }
  let [vertexEnd, faceEnd] = [0, 0];
  const materials = groups.map(({ positions, indices, material }) => {
    const [vertexStart, faceStart] = [vertexEnd, faceEnd];
    vertexEnd += positions.length / 3;
    faceEnd += indices.length / 3;
    return { ...gameFlagsOf(material, options), vertexStart, vertexEnd, faceStart, faceEnd };
  });
  const whole = merged(groups);
  return {
    ...unusedMeshFields(),
    vertices: {
      positions: whole.positions.slice(),
      normals: unitNormals(whole).slice(),
      uvs: whole.uvs?.slice() ?? new Float32Array(2 * vertexCount),
    },
    materials,
    faces: { indices: Int16Array.from(whole.indices), spare: new Uint16Array(faceCount) },
    trailing: new Uint8Array(),
  };
}
