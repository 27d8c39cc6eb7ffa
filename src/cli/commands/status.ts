import { action, advice, worded } from '../../base/advice.ts';
import { within } from '../../base/error.ts';
import type { ReadOptions } from '../../formats/format.ts';
import { type FileState, type Status, readStatus } from '../../install/mods/status.ts';
import { readPodStatus, type PodStatus } from '../../install/pod/status.ts';
import type { Result } from '../command.ts';
import { withEditionOption } from '../edition.ts';
import { type GameOptions, eitherGameFrom, gameFrom, withGameOption } from '../game.ts';
import { podSections } from '../pod-reports.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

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

const CHANGES = 'Changes (`paddock undo NUMBER` or `paddock uninstall NAME` takes one back)';

function statusResult(
  status: Status | PodStatus,
  about: string,
  sections: Record<string, string[][]>,
): Result {
  const changes = status.changes.map(({ id, name, title }) => [String(id), name, title]);
  const tables = Object.entries({ ...sections, [CHANGES]: changes }).map(
    ([heading, rows]) => rows.length > 0 && `\n${heading}\n${aligned(rows, '  ')}`,
  );
  const unchanged = changes.length === 0 && '\nPaddock has changed nothing here.';
  return { json: status, text: [status.root, about, ...tables, unchanged] };
}

async function compare(path: string, options: GameOptions): Promise<Result> {
  const { compareWithLeague } = await import('../../install/league/compare.ts');
  const { readPack } = await import('../../node/packs.ts');
  const [game, files] = [await gameFrom(options), await readPack(path)];
  const comparison = await within({ file: path }, () => compareWithLeague(game, files));
  const { league, matches, differences } = comparison;
  if (matches) return { json: comparison, text: `This game matches the league ${league}.` };
  const rows = differences.map(({ subject, problem }) => [subject, problem]);
  const remedy = worded(advice`${action('install', { operand: path })} installs it, or installs it afresh.`);
  const text = [`This game does not match the league ${league}:`, aligned(rows, '  '), remedy];
  return { json: comparison, text, hasFailed: true };
}

export const define: DefineCommand = (command) =>
  withEditionOption(withGameOption(command))
    .description('list what is stock in a game folder, what Paddock put there, and what others did')
    .option('--against <pack>', "say whether this game matches a league's pack, and exit with 1 if not")
    .result(async (options: GameOptions & ReadOptions & { against?: string }) => {
      if (options.against !== undefined) return compare(options.against, options);
      const game = await eitherGameFrom(options);
      if (game.layout === 'pod') {
        const status = await readPodStatus(game, options, terminal);
        return statusResult(status, `POD, ${status.edition ?? 'unknown'} edition`, podSections(status));
      }
      const status = await readStatus(game);
      const about = status.build
        ? `${status.engine}: ${status.build}`
        : 'No engine was found. Run `paddock doctor`.';
      return statusResult(status, about, viperSections(status));
    });
