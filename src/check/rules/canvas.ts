import { action, advice } from '../../base/advice.ts';
import { PixelFormat, canvasFormat } from '../../formats/viper/canvas.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const FORMATS: readonly number[] = Object.values(PixelFormat);

export const canvas = family(
  every(canvasFormat),
  {
    'canvas/header': {
      severity: 'warning',
      when: 'A canvas has an unknown pixel format, or a clip rectangle larger than itself.',
      effect: 'The Paint Kit rejects it, or draws outside its memory.',
      evidence: 'derived',
      remedy: advice`Make it again from its picture, with ${action('convert')}.`,
    },
  },
  ({ content: { format, width, height, clip } }, report) => {
    if (!FORMATS.includes(format))
      report('canvas/header', `Its pixel format is ${format}.`, { field: 'format' });
    const [left, top, right, bottom] = clip;
    if (left < 0 || top < 0 || right > width || bottom > height) {
      report('canvas/header', `It is clipped to ${clip.join(', ')}, and is ${width} x ${height}.`, {
        field: 'clip',
      });
    }
  },
);
