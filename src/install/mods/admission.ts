// What every mod goes through on its way into a game folder, whichever the game.
import { PaddockError, describePlace } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import { counted, listed } from '../../base/words.ts';
import { type CheckOptions, checkFile } from '../../check/check.ts';
import { describeFinding, isError, problemOf } from '../../check/finding.ts';
import { type Game, readGameFile } from '../game.ts';
import { historyOf } from '../history.ts';
import type { Remarks } from './remarks.ts';

const SHOWN = 5;

export function firstFew(names: readonly string[]): string {
  return listed(names.length > SHOWN ? [...names.slice(0, SHOWN), `${names.length - SHOWN} more`] : names);
}

/** As many lines as anyone will read, and then how to see the rest. */
export function firstLines(lines: readonly string[], noun: string, about = ''): string[] {
  const more = lines.length - SHOWN;
  const rest = `\`paddock check\` lists ${counted(more, `more ${noun}`)}${about && ` about ${about}`}.`;
  return more > 0 ? [...lines.slice(0, SHOWN), rest] : [...lines];
}

/** Refuses a mod that would crash the game, unless forced, and passes on the first warnings. `name` is its name in the game. */
export function checkPackFile(
  file: NamedFile,
  name: string,
  options: CheckOptions,
  force: boolean,
  { warnings }: Remarks,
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
  warnings.push(...firstLines(findings.map(describeFinding), 'warning', name));
}

/** The journal itself reports what covers a change of Paddock's; this is for the files that were there before. */
export async function noteReplaced(game: Game, path: string, { conflicts }: Remarks): Promise<void> {
  if (!(await readGameFile(game, path)) || (await historyOf(game, path)).writtenBy) return;
  conflicts.push(`${baseName(path)} is there already. It is stored, and is what uninstalling brings back.`);
}
