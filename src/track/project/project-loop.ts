import type { CleanLoop } from '../centreline/clean.ts';
import type { RealPlace } from '../place/real-place.ts';
import type { TrackProject } from './schema.ts';

export interface ProjectLoop extends CleanLoop {
  /** What a map decides, where the project does not. */
  defaults: Pick<TrackProject, 'style' | 'start' | 'title'>;
  place?: RealPlace;
  /** The last point of a stage, which begins at the first. The return road follows. */
  finish?: number;
  /** Of the open road that a stage is all or part of. */
  wholeMetres?: number;
}
