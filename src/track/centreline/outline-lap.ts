import { StreetMap } from '../place/street-map.ts';
import type { Drawing, Points } from './drawing.ts';

/** A lap before it is smoothed or resized. */
export interface OutlineLap extends Omit<Drawing, 'strokes'> {
  points: Points;
  /** The map that it came from, if it did. */
  map?: StreetMap;
  title?: string;
  /** The first point is the map's own start line. */
  start?: 0;
}
