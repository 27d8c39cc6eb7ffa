import { worded } from '../base/advice.ts';
import type { CrashReport } from '../crash/explain.ts';
import { placeOfFrame } from '../crash/frames.ts';
import { aligned } from './terminal.ts';

function causeText({ evidence, cause, suspects, remedy }: CrashReport['causes'][number]): string {
  const rows = [
    ['seen', evidence],
    ['cause', cause],
    ...suspects.map(({ file, mod, why }) => ['likely mod', `${mod ? `${mod} (${file})` : file}: ${why}`]),
    ['fix', worded(remedy)],
  ];
  return `\n${aligned(rows, '  ')}`;
}

export function crashText({ logs, headline, causes, frames, lastLines }: CrashReport) {
  const stack = frames.map((frame) => [frame.address, placeOfFrame(frame)]);
  return [
    `${logs.join(', ')}: ${headline}`,
    ...causes.map(causeText),
    stack.length > 0 && `\nWhere, innermost first:\n${aligned(stack, '  ')}`,
    lastLines.length > 0 && `\nThe last lines before it ended:\n  ${lastLines.join('\n  ')}`,
  ];
}
