import { formatCount } from '../../base/words.ts';
import { TexelFormat, type Texture, levelPlace, textureFormat } from '../../formats/viper/texture.ts';
import { countBlackTexels } from '../../assets/black-texels.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** Cards with 15-bit colour drop this bit, the lowest of green. */
const GREEN_BIT = 0x20;

/** The levels below 4 x 4 are padded with zeros, which are not texels. */
const FIRST_TIGHT_LEVEL = 2;

function countIn({ texels }: Texture, level: number, value: number): number {
  const { start, end } = levelPlace(level);
  let count = 0;
  for (let i = start; i < end; i++) if (texels[i] === value) count++;
  return count;
}

/** Far quicker than counting, and few textures have any. */
function hasBlack({ texels }: Texture): boolean {
  const { start } = levelPlace(FIRST_TIGHT_LEVEL);
  return texels.includes(0, start) || texels.includes(GREEN_BIT, start);
}

const hexOf = (texel: number) => `0x${texel.toString(16).toUpperCase().padStart(4, '0')}`;

export const textureTexels = family(
  every(textureFormat),
  {
    'texture/black-texels': {
      severity: 'warning',
      when: 'An opaque texture has the texels 0x0000 or 0x0020.',
      effect: 'Some modern drivers leave them out, so the surface has holes.',
      evidence: 'observed',
      remedy: 'Lift them to 0x0040, which looks the same.',
      fix: 'safe',
    },
    'texture/key-unused': {
      severity: 'warning',
      when: "A keyed texture's background is 0x0000, but its colour key is something else.",
      effect: 'What was meant to be clear is drawn black.',
      evidence: 'engine',
      remedy: 'Make the texture again from a picture with transparency.',
    },
    'texture/key-lost-in-distance': {
      severity: 'warning',
      when: 'A quarter or more of a keyed texture is clear, but none of its next level is.',
      effect: 'It turns into a solid block with distance.',
      evidence: 'engine',
      remedy: 'Make the texture again from a picture with transparency.',
    },
    'texture/near-key': {
      severity: 'note',
      when: 'A texel differs from the colour key only in the lowest bit of green.',
      effect: 'On a card with 15-bit colour it is clear too.',
      evidence: 'engine',
      remedy: 'Change that colour slightly.',
    },
  },
  ({ content: texture, member }, report) => {
    const vanishing = hasBlack(texture) ? countBlackTexels(member) : 0;
    if (vanishing > 0)
      report('texture/black-texels', `It has ${formatCount(vanishing, 'pure black texel')}.`);
    const top = texture.levelCount - 1;
    if (texture.format !== TexelFormat.keyed || top < FIRST_TIGHT_LEVEL) return;

    const { colourKey, useMipmaps } = texture;
    const area = 4 ** top;
    const clear = countIn(texture, top, colourKey);
    const black = countIn(texture, top, 0);
    if (black > area / 10 && black > 10 * clear) {
      report(
        'texture/key-unused',
        `It has ${formatCount(black, 'texel')} of 0x0000, and its key is ${hexOf(colourKey)}.`,
      );
    }
    if (
      useMipmaps &&
      top > FIRST_TIGHT_LEVEL &&
      clear >= area / 4 &&
      countIn(texture, top - 1, colourKey) === 0
    ) {
      report('texture/key-lost-in-distance', `Its second level never has the key, ${hexOf(colourKey)}.`);
    }
    const near = countIn(texture, top, colourKey ^ GREEN_BIT);
    if (near > 0)
      report('texture/near-key', `It has ${formatCount(near, 'texel')} of ${hexOf(colourKey ^ GREEN_BIT)}.`);
  },
);
