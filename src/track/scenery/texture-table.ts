import { textureNameOf } from '../../assets/mesh.ts';
import { sha256Hex } from '../../base/bytes.ts';
import { stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatSome } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { LONGEST_TEXTURE_STEM } from '../../formats/viper/texture.ts';
import { filledImage } from '../../media/draw.ts';
import type { Image } from '../../media/image.ts';
import type { Material, MeshPart } from '../../media/scene.ts';
import type { TrackTexture, Visual } from '../track-scene.ts';

/** A track's texture of such a name would replace the sky, or one that the cars use. */
const TAKEN_BY_THE_GAME = /^(sky[1-4]|envmap|ucar|wheels|effects|xray|skid|splash|viper.*|driver|damage)$/;
const FLAT_SIDE = 16;

/** Gives materials their textures, under names that the game can hold, each picture once. */
export class TextureTable {
  readonly textures: Map<string, TrackTexture>;
  private readonly namesByLook = new Map<string, string>();
  private readonly renamed: string[] = [];
  private readonly shrunk: string[] = [];
  private readonly identityOf = memoise((image: Image) => `${image.width} ${sha256Hex(image.data)}`);

  constructor(textures: ReadonlyMap<string, TrackTexture> = new Map()) {
    this.textures = new Map(textures);
  }

  private freeName(wanted: string): string {
    const plain =
      wanted
        .normalize('NFKD')
        .toLowerCase()
        .replace(/[^a-z0-9_-]/g, '') || 'texture';
    const stem = TAKEN_BY_THE_GAME.test(plain) ? `t_${plain}` : plain;
    for (let copy = 1; ; copy++) {
      const suffix = copy > 1 ? `_${copy}` : '';
      const name = `${stem.slice(0, LONGEST_TEXTURE_STEM - suffix.length)}${suffix}.tex`;
      if (!this.textures.has(name)) return name;
    }
  }

  /** The name of the texture with this look, which is made when it is first asked for. */
  register(look: string, wanted: string, make: (name: string) => TrackTexture): string {
    const known = this.namesByLook.get(look);
    if (known !== undefined) return known;
    const name = this.freeName(wanted);
    this.namesByLook.set(look, name);
    this.textures.set(name, make(name));
    return name;
  }

  private flat(colour: readonly number[]): string {
    const [red, green, blue, alpha] = colour.map((share) => Math.round(255 * share));
    const image = filledImage(FLAT_SIDE, FLAT_SIDE, [red, green, blue, alpha]);
    return this.register(`${red} ${green} ${blue} ${alpha}`, 'pdflat', () => ({ image }));
  }

  private pictured(material: Material, image: Image, tint: readonly number[]): string {
    const { clampU, clampV, name: source = '' } = material.texture ?? {};
    // Authors often blend what is only a cut-out, so the picture decides.
    const transparency = material.transparency === 'alpha' ? undefined : material.transparency;
    const look = [this.identityOf(image), ...tint, transparency, clampU, clampV].join();
    const wanted = stemOf(textureNameOf(material));
    return this.register(look, wanted, (name) => {
      if (stemOf(name) !== wanted.toLowerCase()) this.renamed.push(`"${source}" to ${name}`);
      if (Math.max(image.width, image.height) > gameLimits.textureSide)
        this.shrunk.push(`${name} (${image.width} x ${image.height})`);
      const data = tint.every((share) => share === 1)
        ? image.data
        : image.data.map((byte, at) => byte * tint[at % 4]);
      return { image: { ...image, data }, transparency, clampU, clampV };
    });
  }

  /**
   * Colours go into the vertices, so that any number of them cost one white texture. An obstacle's mesh has
   * no vertex colours, so there they go into the texture.
   */
  visualOf(part: MeshPart, { hasVertexColours = true } = {}): Visual {
    const { positions, indices, normals, uvs, material } = part;
    const picture = material.texture?.image;
    const colour = material.colour.slice(0, 3);
    // In sixteenths, as the game stores it.
    const alpha = material.transparency === 'alpha' ? Math.round(15 * material.colour[3]) / 15 : 1;
    const [inVertices, inTexture] = hasVertexColours ? [colour, [1, 1, 1]] : [[1, 1, 1], colour];
    const tint = [...inTexture, alpha];
    const colours = new Uint8ClampedArray((4 * positions.length) / 3).map((_, at) =>
      at % 4 === 3 ? 255 : inVertices[at % 4] * (part.colours?.[at] ?? 255),
    );
    return {
      texture: picture ? this.pictured(material, picture, tint) : this.flat(tint),
      positions,
      indices,
      normals,
      uvs: uvs ?? new Float32Array((2 * positions.length) / 3),
      colours: new Uint8Array(colours.buffer),
      isLit: material.finish === 'luminous',
    };
  }

  report(reporter: Reporter): void {
    const { renamed, shrunk } = this;
    if (renamed.length > 0)
      reporter.note(`Renamed textures to suit the game: ${formatSome(renamed)}.`, {
        code: 'scene/textures-renamed',
      });
    if (shrunk.length > 0)
      reporter.note(
        `Shrank textures to the game's ${gameLimits.textureSide} pixels: ${formatSome(shrunk)}.`,
        {
          code: 'scene/textures-shrunk',
        },
      );
  }
}
