import { action, advice, worded } from '../../base/advice.ts';
import { within } from '../../base/error.ts';
import type { ReadOptions } from '../../formats/format.ts';
import type { Change } from '../../install/journal/journal.ts';
import { type FileState, type Status, readStatus } from '../../install/mods/status.ts';
import { readPodStatus } from '../../install/pod/status.ts';
import { withEditionOption } from '../edition.ts';
import { type GameOptions, eitherGameFrom, gameFrom, withGameOption } from '../game.ts';
import { podSections } from '../pod-reports.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, print, printJson, terminal } from '../terminal.ts';

function details({ addOn, changes, isChangedSince, backup }: FileState): string {
  return [
    addOn,
    changes.length > 0 && `change ${changes.join(', ')}`,
    isChangedSince && 'changed since by something other than Paddock',
    backup && `another tool's backup is ${backup}`,
  ]
    .filter(Boolean)
    .join('; ');
}

function viperSections({ tracks, cars, files, backups }: Status): Record<string, string[][]> {
  return {
    Tracks: tracks.map((track) => [track.file, track.slot.menuName, track.state, details(track)]),
    Cars: cars.map((car) => [car.file, car.state, details(car)]),
    'Other files that Paddock has changed': files.map((file) => [file.file, details(file)]),
    "Other tools' backups": backups.map(({ path, tool, of }) => [path, `of ${of}`, tool]),
  };
}

function show(
  { root, changes }: { root: string; changes: Change[] },
  about: string,
  sections: Record<string, string[][]>,
): void {
  print(`${root}\n${about}`);
  const all = {
    ...sections,
    'Changes (`paddock undo NUMBER` or `paddock uninstall NAME` takes one back)': changes.map(
      ({ id, name, title }) => [String(id), name, title],
    ),
  };
  for (const [heading, rows] of Object.entries(all)) {
    if (rows.length > 0) print(`\n${heading}\n${aligned(rows, '  ')}`);
  }
  if (changes.length === 0) print('\nPaddock has changed nothing here.');
}

async function compare(path: string, options: GameOptions): Promise<void> {
  const { compareWithLeague } = await import('../../install/league/compare.ts');
  const { readPack } = await import('../../node/packs.ts');
  const [game, files] = [await gameFrom(options), await readPack(path)];
  const comparison = await within({ file: path }, () => compareWithLeague(game, files));
  const { league, matches, differences } = comparison;
  if (!matches) process.exitCode = 1;
  if (options.json) return printJson(comparison);
  if (matches) return print(`This game matches the league ${league}.`);
  const rows = differences.map(({ subject, problem }) => [subject, problem]);
  print(`This game does not match the league ${league}:\n${aligned(rows, '  ')}`);
  print(worded(advice`${action('install', { operand: path })} installs it, or installs it afresh.`));
}

export const define: DefineCommand = (command) =>
  withEditionOption(withGameOption(command))
    .description('list what is stock in a game folder, what Paddock put there, and what others did')
    .option('--against <pack>', "say whether this game matches a league's pack, and exit with 1 if not")
    .option('--json', 'print the result as JSON')
    .action(async (options: GameOptions & ReadOptions & { against?: string }) => {
      if (options.against !== undefined) return compare(options.against, options);
      const game = await eitherGameFrom(options);
      const status = await (game.layout === 'pod'
        ? readPodStatus(game, options, terminal)
        : readStatus(game));
      if (options.json) return printJson(status);
      if ('circuits' in status)
        return show(status, `POD, ${status.edition ?? 'unknown'} edition`, podSections(status));
      const about = status.build
        ? `${status.engine}: ${status.build}`
        : 'No engine was found. Run `paddock doctor`.';
      show(status, about, viperSections(status));
    });
