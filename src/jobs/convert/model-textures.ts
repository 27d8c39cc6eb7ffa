import { toHex } from '@exodus/bytes/hex.js';
import { type NamedFile, stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatList } from '../../base/words.ts';
import { LONGEST_MEMBER_NAME } from '../../formats/viper/archive.ts';
import type { MeshMaterial } from '../../formats/viper/mesh.ts';
import { LONGEST_TEXTURE_STEM, type Texture, textureFormat } from '../../formats/viper/texture.ts';
import { filledImage } from '../../media/draw.ts';
import { type Image, pixelWords } from '../../media/image.ts';
import { type Material, type MeshPart, tintedPicture } from '../../media/scene.ts';
import type { TextureLookup } from '../../assets/archive-textures.ts';
import { textureNameOf } from '../../assets/mesh.ts';
import { imageToTexture, textureToImage } from '../../assets/texture.ts';
import { type Conversion, reportingOn } from './conversion.ts';

const SWATCH_SIDE = 16;

/** A texture that is missing or damaged does not stop a model from converting. */
async function textureBeside(name: string, { input }: Conversion): Promise<Texture | undefined> {
  const bytes = await input.beside(name.replace(/^=/, ''));
  return bytes && unlessRefused(() => textureFormat.read(bytes).content);
}

/** The textures that a game's mesh names, from the files beside it. */
export async function texturesBeside(
  materials: readonly MeshMaterial[],
  conversion: Conversion,
): Promise<TextureLookup> {
  const found = new Map<string, Texture | undefined>();
  const names = [...new Set(materials.map(({ texture }) => texture))].filter(Boolean);
  for (const name of names) found.set(name, await textureBeside(name, conversion));
  const missing = names.filter((name) => !found.get(name));
  if (missing.length > 0) {
    conversion.reporter.note(
      `No readable ${formatList(missing, 'or')} lies beside it, so those parts are plain.`,
      { code: 'model/texture-missing' },
    );
  }
  return (name) => found.get(name);
}

const colourBytes = ({ colour }: Material) => Uint8Array.from(colour, (share) => Math.round(255 * share));

/** What programs call a picture that has no name. All textures share one namespace, so two models would clash. */
const NAMELESS = /^(texture|image)[ _]?\d*$/i;

/** In hexadecimal, or empty for white. */
function tintOf(material: Material): string {
  const colour = toHex(colourBytes(material)).replace(/ff$/, '');
  return colour === 'ffffff' ? '' : colour;
}

/** The game has no material colours, so a plain one other than white becomes a small texture. */
function wantedName(material: Material, model: string): string {
  const isFromGame = /\.tex\b/i.test(material.name);
  if (!isFromGame && NAMELESS.test(material.texture?.name ?? '')) return `${stemOf(model)}_t.tex`;
  const [name, tint] = [textureNameOf(material), tintOf(material)];
  if (!name) return tint && `c${tint}.tex`;
  // Other meshes may wear the game's texture, so a tinted one is a copy.
  const isCopy = isFromGame && tint && material.texture?.image;
  return isCopy ? `${stemOf(name).slice(0, LONGEST_TEXTURE_STEM - 6)}${tint.slice(0, 6)}.tex` : name;
}

/** Gives each material a texture name that the game can find, and no two pictures the same one. */
function textureNamer(
  model: string,
  pictureOf: (material: Material) => Image | undefined,
): (material: Material) => string {
  const pictureNamed = new Map<string, Image>();
  return memoise((material: Material) => {
    const wanted = wantedName(material, model);
    const picture = material.texture && pictureOf(material);
    const fits = wanted.length <= LONGEST_MEMBER_NAME && !/[^ -\xff]|[<>:"/\\|?*]/.test(wanted);
    const stem = stemOf(wanted).replace(/[^\w-]/g, '') || 'texture';
    const numbered = (suffix: string) =>
      `${stem.slice(0, LONGEST_TEXTURE_STEM - suffix.length)}${suffix}.tex`;
    const isTaken = (name: string) =>
      picture && !looksAlike(pictureNamed.get(name.toLowerCase()) ?? picture, picture);
    let name = fits ? wanted : numbered('');
    for (let number = 2; isTaken(name); number++) name = numbered(String(number));
    if (picture) pictureNamed.set(name.toLowerCase(), picture);
    return name;
  });
}

/** Programs differ over what colour they leave in transparent pixels. */
function looksAlike(a: Image, b: Image): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const other = pixelWords(b);
  return a === b || pixelWords(a).every((word, at) => word === other[at] || (word | other[at]) >>> 24 === 0);
}

/** What a material shows: its picture times its colour. */
function shownBy(material: Material): Image | undefined {
  const [red, green, blue, alpha] = colourBytes(material);
  if (!textureNameOf(material)) return filledImage(SWATCH_SIDE, SWATCH_SIDE, [red, green, blue, alpha]);
  return tintedPicture(material);
}

/** Names a model's textures for the game, and gives as files those that differ from the ones beside the model. */
export async function gameTextures(parts: readonly MeshPart[], conversion: Conversion) {
  const pictureOf = memoise(shownBy);
  const textureOf = textureNamer(conversion.output, pictureOf);
  const files: NamedFile[] = [];
  const done = new Set(['']);
  for (const { material } of parts) {
    const name = textureOf(material);
    const picture = done.has(name.toLowerCase()) ? undefined : pictureOf(material);
    if (!picture) continue;
    done.add(name.toLowerCase());
    const like = await textureBeside(name, conversion);
    if (like && looksAlike(textureToImage(like), picture)) continue;
    const { clampU, clampV } = material.texture ?? {};
    const settings = like ? { like } : { transparency: material.transparency, clampU, clampV };
    const texture = imageToTexture(picture, {
      ...settings,
      reporter: reportingOn(name, conversion.reporter),
    });
    files.push({ name: name.replace(/^=/, ''), bytes: textureFormat.toFile(texture) });
  }
  return { textureOf, files };
}
