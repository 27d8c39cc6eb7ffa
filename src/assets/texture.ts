import { PaddockError } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import {
  MOST_LEVELS,
  TexelFormat,
  type Texture,
  type TextureLevels,
  levelPlace,
  sideOf,
} from '../formats/viper/texture.ts';
import {
  type Image,
  type Transparency,
  blankImage,
  dropAlpha,
  pixelWords,
  transparencyOf,
} from '../media/image.ts';
import { RGB } from '../media/pixel.ts';
import { resizeToFit } from '../media/resize.ts';
import { cutOffs, mipChain, withColoursSpread } from './mipmaps.ts';
import { withAlphaRestored } from './restore-alpha.ts';
import { from4444, from565, to4444, to565 } from './texels.ts';

export interface TextureOptions {
  /** Chosen from the picture when absent. */
  transparency?: Transparency;
  /** Stores both a keyed and an alpha copy, for cards with and without alpha. */
  dual?: boolean;
  clampU?: boolean;
  clampV?: boolean;
  /** Whether the game uses the smaller levels, which are always stored. True when absent. */
  mipmaps?: boolean;
  /** A power of two. When absent, the smallest that holds the picture, from 16 up to `mostSide`. */
  side?: number;
  /** 256 when absent, which is the most that the game takes. */
  mostSide?: number;
  /** The texture being replaced. Its format, key and flags are kept, unless other options say otherwise. */
  like?: Texture;
  /** Told when the picture is resized or loses its transparency. */
  reporter?: Reporter;
}

const LEAST_SIDE = 16;
const MOST_SIDE = 2 ** (MOST_LEVELS - 1);
const Clamp = { v: 1, u: 2 } as const;

/** Green's lowest bit, which 555 cards drop before they compare a texel with the key. */
const SPARE_GREEN = 0x20;
/** Some drivers do not draw pure black, even in opaque textures. */
const NEAR_BLACK = 0x40;

const isKeyed = ({ format }: TextureLevels): boolean =>
  format === TexelFormat.keyed || format === TexelFormat.dualKeyed;

const hasAlpha = ({ format }: TextureLevels) =>
  format === TexelFormat.alpha || format === TexelFormat.dualAlpha;

/** How a card with alpha draws the texture. */
export function textureTransparency(texture: Texture): Transparency {
  return hasAlpha(texture.alphaHalf ?? texture) ? 'alpha' : isKeyed(texture) ? 'keyed' : 'opaque';
}

export function textureClamps({ wrap }: TextureLevels): { clampU: boolean; clampV: boolean } {
  return { clampU: (wrap & Clamp.u) !== 0, clampV: (wrap & Clamp.v) !== 0 };
}

function sideFor({ width, height }: Image, { side, mostSide = MOST_SIDE, like }: TextureOptions): number {
  if (side !== undefined) {
    if (side >= 1 && side <= MOST_SIDE && Number.isInteger(side) && (side & (side - 1)) === 0) return side;
    throw new PaddockError(`A texture cannot be ${side} pixels wide.`, {
      code: 'texture/bad-size',
      remedy: 'Use 16, 32, 64, 128 or 256.',
    });
  }
  let fitting = Math.min(LEAST_SIDE, like ? sideOf(like) : LEAST_SIDE);
  while (fitting < Math.max(width, height) && 2 * fitting <= Math.min(mostSide, MOST_SIDE)) fitting *= 2;
  return fitting;
}

function markColours(pixels: Int32Array, isTaken: Uint8Array): void {
  for (let at = 0; at < pixels.length; at++)
    if (pixels[at] >>> 24 !== 0) isTaken[to565(pixels[at]) | SPARE_GREEN] = 1;
}

/** A key close to the picture's mean colour, as filtering lets it tint the edges, but not a colour in use. */
function unusedKey(levels: readonly Int32Array[]): number {
  const isTaken = new Uint8Array(0x10000);
  isTaken[SPARE_GREEN] = isTaken[NEAR_BLACK | SPARE_GREEN] = 1;
  markColours(levels[levels.length - 1], isTaken);
  const mean = to565(levels[0][0]) & ~SPARE_GREEN;
  for (let change = 0; change < 0x10000; change++)
    if (!isTaken[(mean ^ change) | SPARE_GREEN]) return mean ^ change;
  return mean;
}

type LevelEncoder = (pixels: Int32Array, texels: Uint16Array, level: number) => void;

/** The texel, or for black the nearest that every driver draws. */
export const visibleTexel = (texel: number): number =>
  (texel | SPARE_GREEN) === SPARE_GREEN ? NEAR_BLACK : texel;

const encodeOpaque: LevelEncoder = (pixels, texels) => {
  for (let at = 0; at < pixels.length; at++) texels[at] = visibleTexel(to565(pixels[at]));
};

const encodeAlpha: LevelEncoder = (pixels, texels) => {
  for (let at = 0; at < pixels.length; at++) texels[at] = to4444(pixels[at]);
};

/** Puts the key where the pixels are clear, and moves it off all other texels. */
function applyKey(pixels: Int32Array, texels: Uint16Array, key: number, leastAlpha: number): void {
  // One step in blue, and never down to black.
  const besideKey = (key & 31) === 31 ? key - 1 : key + 1;
  for (let at = 0; at < pixels.length; at++) {
    const drawn = (texels[at] | SPARE_GREEN) === (key | SPARE_GREEN) ? besideKey : texels[at];
    texels[at] = pixels[at] >>> 24 < leastAlpha ? key : drawn;
  }
}

function keyedEncoder(key: number, leastAlphas: number[]): LevelEncoder {
  return (pixels, texels, level) => {
    encodeOpaque(pixels, texels, level);
    applyKey(pixels, texels, key, leastAlphas[level]);
  };
}

function packedLevels(levels: readonly Int32Array[], encode: LevelEncoder): Uint16Array<ArrayBuffer> {
  const texels = new Uint16Array(levelPlace(levels.length - 1).end);
  levels.forEach((pixels, level) => {
    const { start, side, pitch } = levelPlace(level);
    encode(pixels, texels.subarray(start), level);
    // The 2 x 2 level is the only one whose second row does not follow straight on.
    if (side === 2) texels.copyWithin(start + pitch, start + 2, start + 4).fill(0, start + 2, start + 4);
  });
  return texels;
}

function chosenTransparency(
  image: Image,
  { transparency, like, reporter = silent }: TextureOptions,
): Transparency {
  if (transparency) return transparency;
  const found = transparencyOf(image);
  const kept = like ? textureTransparency(like) : found;
  if (kept === 'opaque' && found !== 'opaque') {
    reporter.warn(
      'The picture has transparent pixels, but the texture that it replaces is opaque and stays so.',
      { code: 'texture/transparency-dropped' },
    );
  }
  if (like && kept !== 'opaque' && found === 'opaque' && transparencyOf(textureToImage(like)) !== 'opaque') {
    reporter.warn(
      'The texture that this replaces has transparent pixels, but the picture has none. Some programs lose them on saving.',
      { code: 'texture/transparency-lost' },
    );
  }
  return kept;
}

/** A picture of any size as a texture that the game accepts (docs/media.md). */
export function imageToTexture(picture: Image, options: TextureOptions = {}): Texture {
  const { like, reporter = silent } = options;
  const hadHoles = like && !options.transparency && textureTransparency(like) !== 'opaque';
  const image = hadHoles ? withAlphaRestored(picture, textureToImage(like)) : picture;
  if (image !== picture)
    reporter.note('The picture was saved without transparency, so that of the old texture is kept.', {
      code: 'texture/transparency-kept',
    });
  const dual = options.dual ?? (options.transparency === undefined && like?.alphaHalf !== undefined);
  const transparency = dual ? 'alpha' : chosenTransparency(image, options);
  const inherited = like && textureClamps(like);
  const { clampU = inherited?.clampU, clampV = inherited?.clampV, mipmaps } = options;

  const side = sideFor(image, options);
  const source = transparency === 'opaque' ? dropAlpha(image) : image;
  const square = resizeToFit(source, side, side, reporter, { wrapX: !clampU, wrapY: !clampV });
  const levels = mipChain(pixelWords(square));

  const flags = {
    useMipmaps: mipmaps === undefined ? (like?.useMipmaps ?? 1) : Number(mipmaps),
    wrap: (clampU ? Clamp.u : 0) | (clampV ? Clamp.v : 0),
    shrinkPriority: like?.shrinkPriority ?? 0,
    unused: like?.unused ?? 0,
    levelCount: levels.length,
  };
  const half = (format: number): TextureLevels => {
    const header = {
      format,
      ...flags,
      colourKey: like?.format === format ? like.colourKey : 0,
      texels: new Uint16Array(),
    };
    if (hasAlpha(header)) return { ...header, texels: packedLevels(withColoursSpread(levels), encodeAlpha) };
    if (!isKeyed(header)) return { ...header, texels: packedLevels(levels, encodeOpaque) };
    const colourKey = like && isKeyed(like) ? like.colourKey : unusedKey(levels);
    return { ...header, colourKey, texels: packedLevels(levels, keyedEncoder(colourKey, cutOffs(levels))) };
  };
  const trailing = new Uint8Array();
  if (dual) return { ...half(TexelFormat.dualKeyed), alphaHalf: half(TexelFormat.dualAlpha), trailing };
  return { ...half(TexelFormat[transparency]), trailing };
}

/** `key` is -1 where there is none. */
function decodeKeyed(texels: Uint16Array, pixels: Int32Array, key: number): void {
  for (let at = 0; at < pixels.length; at++)
    pixels[at] = from565(texels[at]) & (texels[at] === key ? RGB : -1);
}

function decodeAlpha(texels: Uint16Array, pixels: Int32Array): void {
  for (let at = 0; at < pixels.length; at++) pixels[at] = from4444(texels[at]);
}

/** One level, the largest unless told (0 is 1 x 1). A dual texture gives its alpha half. */
export function textureToImage(
  texture: TextureLevels & { alphaHalf?: TextureLevels },
  level?: number,
): Image {
  const shown = texture.alphaHalf ?? texture;
  const { start, side, pitch } = levelPlace(level ?? shown.levelCount - 1);
  const image = blankImage(side, side);
  const stored = shown.texels.subarray(start);
  const texels = side === 2 ? Uint16Array.of(stored[0], stored[1], stored[pitch], stored[pitch + 1]) : stored;
  if (hasAlpha(shown)) decodeAlpha(texels, pixelWords(image));
  else decodeKeyed(texels, pixelWords(image), isKeyed(shown) ? shown.colourKey : -1);
  return image;
}
