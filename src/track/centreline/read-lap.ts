import { within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { mapFormatOf } from '../place/recognise.ts';
import { type LapChoice, chooseLap } from './choose-lap.ts';
import type { OutlineLap } from './outline-lap.ts';
import { readDrawing } from './read-drawing.ts';

/** The one closed lap in an outline file or a map, in the file's own frame and not yet smoothed. */
export function readLap(file: NamedFile, reporter: Reporter, choice: LapChoice = {}): Promise<OutlineLap> {
  return within({ file: file.name }, async () => {
    const mapped =
      mapFormatOf(file) &&
      (await (await import('../place/map-lap.ts')).readMappedLap(file, choice, reporter));
    if (mapped) return mapped;
    const drawing = await readDrawing(file, reporter);
    return { scale: drawing.scale, ...chooseLap(drawing, choice, reporter) };
  });
}
