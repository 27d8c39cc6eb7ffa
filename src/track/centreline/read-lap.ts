import { within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type LapChoice, chooseLap } from './choose-lap.ts';
import type { Drawing } from './drawing.ts';
import type { Lap } from './one-lap.ts';
import { readDrawing } from './read-drawing.ts';

export type OutlineLap = Lap & Pick<Drawing, 'scale'>;

/** The one closed lap in an outline file, in the file's own frame and not yet smoothed. */
export function readLap(file: NamedFile, reporter: Reporter, choice: LapChoice = {}): Promise<OutlineLap> {
  return within({ file: file.name }, async () => {
    const drawing = await readDrawing(file, reporter);
    return { ...chooseLap(drawing, choice, reporter), scale: drawing.scale };
  });
}
