// Fields that a project gives, and that change nothing in its track.
import { advice, option } from '../../base/advice.ts';
import { omitUndefined } from '../../base/collections.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { styles } from '../outline/styles.ts';
import { FIELDS_ONLY_FOR, type TrackProject } from './schema.ts';

const code = 'project/fields-ignored';
const ignored = (fields: readonly string[]) => `Ignored ${formatList(fields.map((field) => `"${field}"`))}`;

export function warnOfOtherSource(
  project: TrackProject,
  kind: keyof typeof FIELDS_ONLY_FOR,
  reporter: Reporter,
  more: string[] = [],
): void {
  const fields = [...FIELDS_ONLY_FOR[kind].filter((field) => field in omitUndefined(project)), ...more];
  if (fields.length > 0) reporter.warn(`${ignored(fields)}, which only ${kind} can use.`, { code });
}

/** The switches for things that the style has none of. A pit lane that is placed goes with any style. */
export function switchesOutsideStyle({ style = 'circuit', pitLane }: TrackProject) {
  const { roadside, hasBrakingBoards, hasPitLane } = styles[style];
  const has = {
    kerbs: roadside.kerbs,
    brakingBoards: hasBrakingBoards,
    pitLane: hasPitLane || typeof pitLane === 'object',
  };
  return (['kerbs', 'brakingBoards', 'pitLane'] as const).filter((name) => !has[name]);
}

/** For a track from an outline, with the style that it is built in. */
export function warnOfOverruled(project: TrackProject, reporter: Reporter): void {
  const switches = switchesOutsideStyle(project).filter((name) => project[name]);
  if (switches.length > 0)
    reporter.warn(`${ignored(switches)}, since the ${project.style} style has none.`, {
      code,
      remedy: 'A section can have "kerbs", "pitLane" can have a stretch, and boards can be "props.signs".',
    });
  const ofStage = (['part', 'endAtFinish'] as const).filter((name) => project[name]);
  if (project.stage === false && ofStage.length > 0)
    reporter.warn(`${ignored(ofStage)}, which only a stage can use.`, {
      code,
      remedy: advice`${option('stage')} makes it one.`,
    });
}
