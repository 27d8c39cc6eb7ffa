import { within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { MappedLap } from '../place/map-lap.ts';
import { mapFormatOf } from '../place/recognise.ts';
import { type LapChoice, chooseLap } from './choose-lap.ts';
import type { Drawing } from './drawing.ts';
import type { Lap } from './one-lap.ts';
import { readDrawing } from './read-drawing.ts';

export type OutlineLap = Lap & Omit<Drawing, 'strokes'> & Partial<Pick<MappedLap, 'map' | 'start' | 'title'>>;

/** The one closed lap in an outline file or a map, in the file's own frame and not yet smoothed. */
export function readLap(file: NamedFile, reporter: Reporter, choice: LapChoice = {}): Promise<OutlineLap> {
  return within({ file: file.name }, async () => {
    const mapped =
      mapFormatOf(file) &&
      (await (await import('../place/map-lap.ts')).readMappedLap(file, choice, reporter));
    if (mapped) return { ...mapped, scale: 'surveyed' as const };
    const { strokes, ...frame } = await readDrawing(file, reporter);
    return { ...frame, ...chooseLap({ strokes, ...frame }, choice, reporter) };
  });
}
