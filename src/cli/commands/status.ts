import { type FileState, type Status, readStatus } from '../../install/mods/status.ts';
import { type GameOptions, gameFrom, withGameOption } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, print, printJson } from '../terminal.ts';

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

function sections({ tracks, cars, files, changes, backups }: Status): Record<string, string[][]> {
  return {
    Tracks: tracks.map((track) => [track.file, track.slot.menuName, track.state, details(track)]),
    Cars: cars.map((car) => [car.file, car.state, details(car)]),
    'Other files that Paddock has changed': files.map((file) => [file.file, details(file)]),
    'Changes (`paddock undo NUMBER` or `paddock uninstall NAME` takes one back)': changes.map(
      ({ id, name, title }) => [String(id), name, title],
    ),
    "Other tools' backups": backups.map(({ path, tool, of }) => [path, `of ${of}`, tool]),
  };
}

export const define: DefineCommand = (command) =>
  withGameOption(command)
    .description('list what is stock in a game folder, what Paddock put there, and what others did')
    .option('--json', 'print the result as JSON')
    .action(async (options: GameOptions) => {
      const game = await gameFrom(options);
      const status = await readStatus(game);
      if (options.json) return printJson(status);
      print(status.root);
      print(
        status.build ? `${status.engine}: ${status.build}` : 'No engine was found. Run `paddock doctor`.',
      );
      for (const [heading, rows] of Object.entries(sections(status))) {
        if (rows.length > 0) print(`\n${heading}\n${aligned(rows, '  ')}`);
      }
      if (status.changes.length === 0) print('\nPaddock has changed nothing here.');
    });
