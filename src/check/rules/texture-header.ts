import { action, advice } from '../../base/advice.ts';
import { sameName } from '../../base/files.ts';
import { gameLimits } from '../../engine/limits.ts';
import { TexelFormat, type Texture, sideOf, textureFormat } from '../../formats/viper/texture.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';
import { isTrack } from '../track.ts';

const SMALLEST_SHIPPED_SIDE = 16;
const WRAP_MODES = 4;

function dualFault({ alphaHalf, levelCount, trailing }: Texture): string | undefined {
  if (!alphaHalf) return 'It is marked as dual, but has no second half.';
  if (alphaHalf.format !== TexelFormat.dualAlpha)
    return `Its second half has format ${alphaHalf.format}, not 4.`;
  if (alphaHalf.levelCount !== levelCount) return 'Its two halves differ in size.';
  return trailing.length > 0
    ? `${trailing.length} bytes follow it, so the game misses its second half.`
    : undefined;
}

const remedy = advice`Make the texture again from its picture, with ${action('convert')}.`;

export const textureHeader = family(
  every(textureFormat),
  {
    'texture/format': {
      severity: 'error',
      when: 'The texel format is above 4.',
      effect: 'The game quits as it loads the texture.',
      evidence: 'engine',
      remedy,
      blocks: true,
    },
    'texture/dual': {
      severity: 'error',
      when: 'A dual texture is not two matching halves of the exact size.',
      effect: 'The game quits as it loads the texture.',
      evidence: 'observed',
      remedy,
    },
    'texture/lone-half': {
      severity: 'warning',
      when: 'A texture has format 4, which marks the second half of a dual one.',
      effect: 'No shipped texture starts so, and what the game makes of it is not known.',
      evidence: 'derived',
      remedy,
    },
    'texture/wrap': {
      severity: 'error',
      when: 'The wrap mode is above 3.',
      effect: 'The game quits when the texture is first drawn.',
      evidence: 'engine',
      remedy: 'Set the wrap mode to 0, 1, 2 or 3.',
    },
    'texture/too-large': {
      severity: 'error',
      when: `A side is over ${gameLimits.textureSide} pixels.`,
      effect: 'The game quits, or draws nothing.',
      evidence: 'engine',
      remedy: `Shrink it to ${gameLimits.textureSide} x ${gameLimits.textureSide}.`,
      fix: 'lossy',
    },
    'texture/very-small': {
      severity: 'note',
      when: `A side is under ${SMALLEST_SHIPPED_SIDE} pixels.`,
      effect: 'It should load, but no shipped texture is so small.',
      evidence: 'derived',
      remedy: `Enlarge it to ${SMALLEST_SHIPPED_SIDE} pixels to be safe.`,
    },
    'texture/needs-alpha-card': {
      severity: 'note',
      when: "A track's texture has full alpha, and no keyed half.",
      effect: 'On a 1990s card without alpha it is drawn opaque, in wrong colours.',
      evidence: 'derived',
      remedy: 'Nothing, unless the mod is for such cards; then make it a dual texture.',
    },
    'texture/sky-alpha': {
      severity: 'error',
      when: '`sky1.tex` has alpha.',
      effect: 'The game quits as it takes the background colour from it.',
      evidence: 'derived',
      remedy: 'Make the sky opaque.',
    },
  },
  ({ content: texture, member }, report, examination) => {
    const { format, wrap } = texture;
    if (format > TexelFormat.dualAlpha)
      return report('texture/format', `Its format is ${format}.`, { field: 'format' });
    const fault = format === TexelFormat.dualKeyed && dualFault(texture);
    if (fault) report('texture/dual', fault);
    if (format === TexelFormat.dualAlpha)
      report('texture/lone-half', 'Its format is 4.', { field: 'format' });
    if (wrap >= WRAP_MODES) report('texture/wrap', `Its wrap mode is ${wrap}.`, { field: 'wrap' });

    const side = sideOf(texture);
    const size = `It is ${side} x ${side} pixels.`;
    if (side > gameLimits.textureSide) report('texture/too-large', size);
    if (side < SMALLEST_SHIPPED_SIDE) report('texture/very-small', size);
    if (
      sameName(member.name, 'sky1.tex') &&
      (format === TexelFormat.alpha || format === TexelFormat.dualKeyed)
    ) {
      report('texture/sky-alpha', `Its format is ${format}.`, { field: 'format' });
    } else if (format === TexelFormat.alpha && isTrack(examination)) {
      report('texture/needs-alpha-card', 'Its format is 2.', { field: 'format' });
    }
  },
);
