import { toHex } from '@exodus/bytes/hex.js';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, stemOf } from '../../base/files.ts';
import { once } from '../../base/once.ts';
import { listed } from '../../base/words.ts';
import { LONGEST_MEMBER_NAME } from '../../formats/viper/archive.ts';
import type { MeshMaterial } from '../../formats/viper/mesh.ts';
import { type Texture, textureFormat } from '../../formats/viper/texture.ts';
import { filledImage } from '../../media/draw.ts';
import type { Material } from '../../media/scene.ts';
import type { TextureLookup } from '../../scene/archive-textures.ts';
import { textureNameOf } from '../../scene/mesh.ts';
import { imageToTexture } from '../../scene/texture.ts';
import { type Conversion, reportingOn } from './conversion.ts';

const LONGEST_STEM = LONGEST_MEMBER_NAME - '.tex'.length;
const SWATCH_SIDE = 16;

/** The textures that a game's mesh names, from the files beside it. */
export async function texturesBeside(
  materials: readonly MeshMaterial[],
  { input, reporter }: Conversion,
): Promise<TextureLookup> {
  const found = new Map<string, Texture>();
  const names = [...new Set(materials.map(({ texture }) => texture))].filter(Boolean);
  for (const name of names) {
    const bytes = await input.beside(name.replace(/^=/, ''));
    try {
      if (bytes) found.set(name, textureFormat.read(bytes).content);
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
    }
  }
  const missing = names.filter((name) => !found.has(name));
  if (missing.length > 0)
    reporter.note(`No readable ${listed(missing, 'or')} lies beside it, so those parts are plain.`);
  return (name) => found.get(name);
}

const colourBytes = ({ colour }: Material) => Uint8Array.from(colour, (share) => Math.round(255 * share));

/** The game has no material colours, so a plain one other than white becomes a small texture. */
function wantedName(material: Material): string {
  const colour = toHex(colourBytes(material)).replace(/ff$/, '');
  return textureNameOf(material) || (colour === 'ffffff' ? '' : `c${colour}.tex`);
}

function textureFor(material: Material, name: string, { reporter }: Conversion): Texture | undefined {
  if (!textureNameOf(material)) {
    const [red, green, blue, alpha] = colourBytes(material);
    return imageToTexture(
      filledImage(SWATCH_SIDE, SWATCH_SIDE, [
        red,
        green,
        blue,
        material.transparency === 'opaque' ? 255 : alpha,
      ]),
    );
  }
  const { image, clampU, clampV } = material.texture ?? {};
  const { transparency } = material;
  return (
    image && imageToTexture(image, { transparency, clampU, clampV, reporter: reportingOn(name, reporter) })
  );
}

/** Names a model's textures for the game, and gives as files those that do not lie beside the model already. */
export async function gameTextures(materials: Iterable<Material>, conversion: Conversion) {
  const pictureNamed = new Map<string, unknown>();
  const textureOf = once((material: Material) => {
    const wanted = wantedName(material);
    const picture = material.texture?.image;
    const fits = wanted.length <= LONGEST_MEMBER_NAME && /^[ -~]*$/.test(wanted);
    const stem = stemOf(wanted).replace(/[^\w-]/g, '');
    const isTaken = (name: string) =>
      picture && (pictureNamed.get(name.toLowerCase()) ?? picture) !== picture;
    let name = fits ? wanted : `${stem.slice(0, LONGEST_STEM) || 'texture'}.tex`;
    for (let n = 2; isTaken(name); n++) name = `${stem.slice(0, LONGEST_STEM - String(n).length)}${n}.tex`;
    if (picture) pictureNamed.set(name.toLowerCase(), picture);
    return name;
  });

  const files: NamedFile[] = [];
  const done = new Set(['']);
  for (const material of new Set(materials)) {
    const name = textureOf(material);
    if (done.has(name.toLowerCase()) || (await conversion.input.beside(name))) continue;
    const texture = textureFor(material, name, conversion);
    if (!texture) continue;
    done.add(name.toLowerCase());
    files.push({ name, bytes: textureFormat.toFile(texture) });
  }
  return { textureOf, files };
}
