// The options and checks that installing shares between both games.
import { action, advice, option } from '../../base/advice.ts';
import type { Remark } from '../../base/reporter.ts';
import { PaddockError, describePlace } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import { type CheckOptions, checkFile } from '../../check/check.ts';
import { remarkOf, isError, problemOf } from '../../check/finding.ts';
import type { ReadOptions } from '../../formats/format.ts';
import { type Game, hasGameFile } from '../game.ts';
import type { History } from '../history.ts';
import type { Remarks } from '../plan.ts';

/** What was downloaded: its file or folder name, and its files by their paths in it. */
export interface Pack {
  name: string;
  files: readonly NamedFile[];
}

export interface InstallOptions extends Pick<ReadOptions, 'edition'> {
  /** In the menu. The mod's own when absent. */
  name?: string;
  /** Gives each AI driver the best lap time that it can do, without the slot's gaps between drivers. */
  liftLapTimes?: boolean;
  /** For the pack's tracks, in order. Paddock chooses for the rest. */
  slots?: readonly string[];
  /** The mods to take, by name or by path in the pack. All when absent. */
  only?: readonly string[];
  /** Makes the pack's one car the AI's as well. */
  ai?: boolean;
  /** Installs a mod in spite of errors. */
  force?: boolean;
}

/** One installation as it is being planned. */
export interface Planning {
  game: Game;
  history: History;
  pack: Pack;
  options: InstallOptions;
  remarks: Remarks;
}

const SHOWN = 5;

export function expectOne(name: string, count: number, what: string): void {
  if (count === 1) return;
  throw new PaddockError(`This has ${formatCount(count, what)}.`, {
    code: 'install/one-mod-only',
    remedy: advice`${option(name)} is for one ${what}.${count > 1 ? advice` Choose one with ${option('only')}.` : ''}`,
  });
}

/** As many lines as anyone will read, and then how to see the rest. */
export function firstLines(lines: readonly Remark[], noun: string, about = ''): Remark[] {
  const more = lines.length - SHOWN;
  const rest = {
    code: 'install/more-findings',
    text: `And ${formatCount(more, `more ${noun}`)}${about && ` about ${about}`}.`,
    remedy: advice`${action('check')} lists them.`,
  };
  return more > 0 ? [...lines.slice(0, SHOWN), rest] : [...lines];
}

/** Refuses a mod that would crash the game, unless forced, and passes on the first warnings. `name` is its name in the game. */
export function checkPackFile(
  { options: { force }, remarks }: { options: InstallOptions; remarks: Remarks },
  file: NamedFile,
  name: string,
  options: CheckOptions,
): void {
  const all = checkFile({ name, bytes: file.bytes }, options).map((each) => ({
    ...each,
    file: file.name,
  }));
  if (all.some(({ code }) => code === 'file/unknown') && !force) {
    throw new PaddockError('This is not the kind of file that its name says.', {
      code: 'install/wrong-kind',
      member: file.name,
      remedy: 'Download it again.',
    });
  }
  const findings = all.filter(({ severity }) => severity !== 'note');
  const error = findings.find(isError);
  if (error && !force) {
    throw new PaddockError(problemOf(error), {
      code: error.code,
      member: describePlace(error),
      remedy: advice`${error.advice} [${error.code}] ${action('check')} lists every problem; ${option('force')} installs it anyway.`,
    });
  }
  remarks.warnings.push(...firstLines(findings.map(remarkOf), 'warning', name));
}

/** The journal itself reports what covers a change of Paddock's; this is for the files that were there before. */
export async function noteReplaced({ game, history, remarks }: Planning, path: string): Promise<void> {
  if (!(await hasGameFile(game, path)) || (await history.of(path)).writtenBy) return;
  remarks.conflicts.push({
    code: 'install/replaces-file',
    text: `${baseName(path)} is there already. It is stored, and is what uninstalling brings back.`,
  });
}
