import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type PathPoint, nearestIndex, pathLength } from '../../geometry/polyline.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { OutlineSettings } from '../outline/settings.ts';
import type { TrackProject } from '../project/schema.ts';

/** What a stage changes in the settings. `ends` are in the order of the points, and the loop begins at the first. */
export function stageSettings(
  { start = 'auto', pitLane, endAtFinish = false }: TrackProject,
  settings: OutlineSettings,
  loop: readonly PathPoint[],
  ends: [Vec2, Vec2],
  reporter: Reporter,
): Partial<OutlineSettings> {
  if (start !== 'auto')
    reporter.warn('Ignored "start", since a stage starts at its end.', {
      code: 'project/fields-ignored',
      remedy: advice`${option('part')} moves both ends.`,
    });
  const [from, to] = settings.reverse ? ends.toReversed() : ends;
  // Sections count their metres from the first point, so that they stay in place when the start changes ends.
  const shift = settings.reverse
    ? pathLength(loop.slice(0, 1 + nearestIndex(loop, [from[0], 0, from[1]])))
    : 0;
  const shifted = (end: number | Vec2) => (typeof end === 'number' ? end - shift : end);
  return {
    start: from,
    finish: { place: to, endsRace: endAtFinish },
    pitLane: pitLane === undefined ? false : settings.pitLane,
    sections: settings.sections.map((each) => ({ ...each, from: shifted(each.from), to: shifted(each.to) })),
  };
}
