import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type PathPoint, pathLength } from '../../geometry/polyline.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { OutlineSettings, StretchSettings } from '../outline/settings.ts';
import type { TrackProject } from '../project/schema.ts';

/** What a stage changes in the settings. It runs from the first point of `loop` to the point `finish`. */
export function stageSettings(
  { start = 'auto', pitLane, endAtFinish = false }: TrackProject,
  settings: OutlineSettings,
  loop: readonly PathPoint[],
  finish: number,
  reporter: Reporter,
): Partial<OutlineSettings> {
  if (start !== 'auto')
    reporter.warn('Ignored "start", since a stage starts at its end.', {
      code: 'project/fields-ignored',
      remedy: advice`${option('part')} moves both ends.`,
    });
  const ends = [loop[0], loop[finish]].map(([x, , z]): Vec2 => [x, z]);
  const [from, to] = settings.reverse ? ends.toReversed() : ends;
  // Stretches count their metres from the first point, so that they stay in place when the start changes ends.
  const shift = settings.reverse ? pathLength(loop.slice(0, finish + 1)) : 0;
  const shiftedEnd = (end: number | Vec2) => (typeof end === 'number' ? end - shift : end);
  const shifted = <Stretch extends StretchSettings>(each: Stretch): Stretch => ({
    ...each,
    from: shiftedEnd(each.from),
    to: shiftedEnd(each.to),
  });
  return {
    start: from,
    finish: { place: to, endsRace: endAtFinish },
    pitLane: typeof settings.pitLane === 'object' ? shifted(settings.pitLane) : pitLane === true,
    sections: settings.sections.map(shifted),
  };
}
