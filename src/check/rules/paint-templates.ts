import { stampFormat } from '../../formats/viper/stamp.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const FRAMES = 3;
const MOST_TEMPLATES = 32;

export const paintTemplates = family(
  every(stampFormat),
  {
    'paint/template': {
      severity: 'warning',
      when: `A Paint Kit template, \`templt<n>.stp\`, does not have ${FRAMES} frames, or is numbered above ${MOST_TEMPLATES}.`,
      effect: 'The Paint Kit leaves out a layer of it, or has no room for it.',
      evidence: 'derived',
      remedy: `Give it ${FRAMES} frames, and keep to ${MOST_TEMPLATES} templates.`,
    },
  },
  ({ content: { frameCount }, member }, report) => {
    const number = /^templt(\d+)\.stp$/i.exec(member.name)?.[1];
    if (number === undefined) return;
    if (frameCount !== FRAMES)
      report('paint/template', `Its frame count is ${frameCount}.`, { field: 'frameCount' });
    if (Number(number) > MOST_TEMPLATES) report('paint/template', `It is template ${number}.`);
  },
);
