import {
  type Infer,
  type Layout,
  bytes,
  described,
  i32,
  numbers,
  struct,
  u8,
  u16,
} from '../../binary/index.ts';
import { LONGEST_MEMBER_NAME } from './archive.ts';
import { resourceFormat } from './resource.ts';

export const TexelFormat = { opaque: 0, keyed: 1, alpha: 2, dualKeyed: 3, dualAlpha: 4 } as const;

/** Levels from 1 x 1 to 256 x 256. */
export const MOST_LEVELS = 9;

/** The longest name, without its `.tex`, that the game can find. */
export const LONGEST_TEXTURE_STEM = LONGEST_MEMBER_NAME - '.tex'.length;

const headerFields = {
  format: described(u8, '0 RGB565, 1 keyed RGB565, 2 ARGB4444, 3 and 4 the halves of a dual texture'),
  useMipmaps: described(u8, '0: only the top level is uploaded'),
  wrap: described(u8, '0 wrap both, 1 clamp v, 2 clamp u, 3 clamp both'),
  shrinkPriority: described(u8, 'non-zero is spared one halving when video memory runs out'),
  colourKey: described(u16, 'the RGB565 value that is not drawn, in formats 1 and 3'),
  unused: u16,
  levelCount: described(i32, 'the side is 2^(levelCount - 1)'),
};
const header = struct(headerFields);
const texelList = described(
  numbers(u16),
  'every level, smallest first; the three smallest take 16 texels each',
);
const half = struct({ ...headerFields, texels: texelList });

/** One picture with its smaller levels. */
export type TextureLevels = Infer<typeof half>;

export interface Texture extends TextureLevels {
  /** The ARGB4444 second half of a dual texture, which cards with alpha use. */
  alphaHalf?: TextureLevels;
  trailing: Uint8Array;
}

/** Where level `level` (0 is 1 x 1) lies in `texels`. `pitch` is the step between rows. */
export function levelPlace(level: number): { start: number; side: number; pitch: number; end: number } {
  const pitchOf = (n: number) => Math.max(4, 2 ** n);
  let start = 0;
  for (let n = 0; n < level; n++) start += pitchOf(n) ** 2;
  return { start, side: 2 ** level, pitch: pitchOf(level), end: start + pitchOf(level) ** 2 };
}

export function sideOf({ levelCount }: TextureLevels): number {
  return 2 ** (levelCount - 1);
}

// Sides past 256 stop the game, but such files must open so that they can be named and shrunk.
const isReadable = (levelCount: number) => levelCount >= 1 && levelCount <= 14;

const levels: Layout<TextureLevels> = {
  ...half,
  read(reader) {
    const fields = header.read(reader);
    if (!isReadable(fields.levelCount)) {
      reader.failIn('levelCount', `No texture has ${fields.levelCount} levels.`, reader.offset - 4);
    }
    const count = levelPlace(fields.levelCount - 1).end;
    return { ...fields, texels: reader.readField('texels', texelList, count) };
  },
  write(writer, value) {
    half.write(writer, value);
    if (!isReadable(value.levelCount) || value.texels.length !== levelPlace(value.levelCount - 1).end) {
      writer.fail(`${value.texels.length} texels do not make ${value.levelCount} levels.`);
    }
  },
};

const layout: Layout<Texture> = {
  ...half,
  read(reader) {
    const start = reader.offset;
    const first = levels.read(reader);
    const isDual = first.format === TexelFormat.dualKeyed && reader.remaining >= reader.offset - start;
    const second = isDual ? { alphaHalf: reader.readField('alphaHalf', levels) } : {};
    return { ...first, ...second, trailing: reader.take(reader.remaining) };
  },
  write(writer, texture) {
    levels.write(writer, texture);
    const { alphaHalf } = texture;
    if (alphaHalf !== undefined) writer.writeField('alphaHalf', levels, alphaHalf);
    writer.writeField('trailing', bytes(), texture.trailing);
  },
};

/** `.tex`: a texture. */
export const textureFormat = resourceFormat({
  id: 'viper/texture',
  name: 'Viper Racing texture',
  extensions: ['.tex'],
  tag: ' XET',
  version: 3,
  layout,
  summarise: (texture) => ({
    side: sideOf(texture),
    format: ['opaque', 'keyed', 'alpha', 'dual'][texture.format] ?? texture.format,
    mipmaps: texture.useMipmaps !== 0,
    wrap: ['both', 'u only', 'v only', 'none'][texture.wrap] ?? texture.wrap,
  }),
});
