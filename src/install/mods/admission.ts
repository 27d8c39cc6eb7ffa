// What every mod goes through on its way into a game folder, whichever the game.
import { PaddockError, describePlace } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import { counted } from '../../base/words.ts';
import { type CheckOptions, checkFile } from '../../check/check.ts';
import { describeFinding, isError, problemOf } from '../../check/finding.ts';
import { type Game, hasGameFile } from '../game.ts';
import type { History } from '../history.ts';
import type { Remarks } from '../plan.ts';
import type { InstallOptions, Pack } from './install.ts';

/** One installation as it is being planned. */
export interface Planning {
  game: Game;
  history: History;
  pack: Pack;
  options: InstallOptions;
  /** `throttled` has the reason for each track whose AI `liftLapTimes` would speed up. */
  remarks: Remarks & { throttled: string[] };
}

const SHOWN = 5;

export function expectOne(option: string, count: number, what: string): void {
  if (count === 1) return;
  throw new PaddockError(`${option} is for one ${what}, and this has ${count}.`, {
    remedy: count > 1 ? 'Choose one with --only.' : undefined,
  });
}

/** As many lines as anyone will read, and then how to see the rest. */
export function firstLines(lines: readonly string[], noun: string, about = ''): string[] {
  const more = lines.length - SHOWN;
  const rest = `\`paddock check\` lists ${counted(more, `more ${noun}`)}${about && ` about ${about}`}.`;
  return more > 0 ? [...lines.slice(0, SHOWN), rest] : [...lines];
}

/** Refuses a mod that would crash the game, unless forced, and passes on the first warnings. `name` is its name in the game. */
export function checkPackFile(
  { options: { force }, remarks }: Planning,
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
      member: file.name,
      remedy: 'Download it again.',
    });
  }
  const findings = all.filter(({ severity }) => severity !== 'note');
  const error = findings.find(isError);
  if (error && !force) {
    throw new PaddockError(problemOf(error), {
      member: describePlace(error),
      remedy: `${error.remedy} [${error.code}] \`paddock check\` lists every problem; --force installs it anyway.`,
    });
  }
  remarks.warnings.push(...firstLines(findings.map(describeFinding), 'warning', name));
}

/** The journal itself reports what covers a change of Paddock's; this is for the files that were there before. */
export async function noteReplaced({ game, history, remarks }: Planning, path: string): Promise<void> {
  if (!(await hasGameFile(game, path)) || (await history.of(path)).writtenBy) return;
  remarks.conflicts.push(
    `${baseName(path)} is there already. It is stored, and is what uninstalling brings back.`,
  );
}
