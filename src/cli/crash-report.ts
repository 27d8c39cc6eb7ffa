import { worded } from '../base/advice.ts';
import type { CrashReport } from '../crash/explain.ts';
import { placeOfFrame } from '../crash/frames.ts';
import { aligned, print, terminal } from './terminal.ts';

export function showCrash({ logs, headline, causes, frames, lastLines, notes }: CrashReport): void {
  print(`${logs.join(', ')}: ${headline}`);
  for (const { evidence, cause, suspects, remedy } of causes) {
    const rows = [
      ['seen', evidence],
      ['cause', cause],
      ...suspects.map(({ file, mod, why }) => ['likely mod', `${mod ? `${mod} (${file})` : file}: ${why}`]),
      ['fix', worded(remedy)],
    ];
    print(`\n${aligned(rows, '  ')}`);
  }
  if (frames.length > 0) {
    const rows = frames.map((frame) => [frame.address, placeOfFrame(frame)]);
    print(`\nWhere, innermost first:\n${aligned(rows, '  ')}`);
  }
  if (lastLines.length > 0) print(`\nThe last lines before it ended:\n  ${lastLines.join('\n  ')}`);
  for (const note of notes) terminal.note(note.text, note);
}
