import { action, advice } from '../../base/advice.ts';
import { MOST_FRAMES, type Stamp, looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import { family } from '../rule.ts';
import { either, every, fileOf } from '../subjects.ts';

const LITERAL = 0x80;

function runsOut({ width, runs }: Stamp, start: number): boolean {
  let at = start;
  for (let x = 0; x < width;) {
    if (at >= runs.length) return true;
    const control = runs[at++];
    const length = Math.min(control % LITERAL, width - x);
    if (control >= LITERAL) at += length;
    x += length;
  }
  return at > runs.length;
}

export const stamp = family(
  either(stampFormat, fileOf(looseStampFormat)),
  {
    'stamp/empty': {
      severity: 'warning',
      when: 'A picture or font has no frames, or no pixels.',
      effect: 'Nothing is drawn.',
      evidence: 'engine',
      remedy: advice`Make it again from its picture, with ${action('convert')}.`,
    },
    'stamp/frame-count': {
      severity: 'error',
      when: `A picture or font has more than ${MOST_FRAMES} frames.`,
      effect: 'The game overruns its table of frames.',
      evidence: 'derived',
      remedy: `Keep ${MOST_FRAMES} frames at most.`,
    },
    'stamp/row-overrun': {
      severity: 'error',
      when: "A row's runs go past the end of the data.",
      effect: 'The game draws from other memory, or crashes.',
      evidence: 'engine',
      remedy: advice`Make it again from its picture, with ${action('convert')}.`,
    },
  },
  (content, report) => {
    const { width, height, frameCount, rowOffsets } = content;
    if (width * height * frameCount === 0)
      report('stamp/empty', `It has ${frameCount} frames of ${width} x ${height}.`);
    if (frameCount > MOST_FRAMES)
      report('stamp/frame-count', `It has ${frameCount} frames.`, { field: 'frameCount' });
    const row = rowOffsets.findIndex((start) => runsOut(content, start));
    if (row >= 0) {
      report('stamp/row-overrun', `The data ends before row ${row} does.`, { field: `rowOffsets[${row}]` });
    }
  },
);

const TEMPLATE_FRAMES = 3;
const MOST_TEMPLATES = 32;

export const paintTemplates = family(
  every(stampFormat),
  {
    'paint/template': {
      severity: 'warning',
      when: `A Paint Kit template, \`templt<n>.stp\`, does not have ${TEMPLATE_FRAMES} frames, or is numbered above ${MOST_TEMPLATES}.`,
      effect: 'The Paint Kit leaves out a layer of it, or has no room for it.',
      evidence: 'derived',
      remedy: `Give it ${TEMPLATE_FRAMES} frames, and keep to ${MOST_TEMPLATES} templates.`,
    },
  },
  ({ content: { frameCount }, member }, report) => {
    const number = /^templt(\d+)\.stp$/i.exec(member.name)?.[1];
    if (number === undefined) return;
    if (frameCount !== TEMPLATE_FRAMES)
      report('paint/template', `Its frame count is ${frameCount}.`, { field: 'frameCount' });
    if (Number(number) > MOST_TEMPLATES) report('paint/template', `It is template ${number}.`);
  },
);
