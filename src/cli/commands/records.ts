import { extensionOf } from '../../base/files.ts';
import { formatLapTime } from '../../base/lap-time.ts';
import { type TopTen, topTens, topTensOfSlot } from '../../jobs/laps/top-tens.ts';
import { readInput } from '../../node/files.ts';
import { type GameOptions, gameFrom, withGameOption } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { aligned } from '../terminal.ts';

function tableOf({ title, results }: TopTen): string {
  const rows = results.map(({ driver, car, raceSeconds, lapSeconds, date }, place) => [
    String(place + 1),
    driver,
    car,
    raceSeconds === undefined ? '' : formatLapTime(raceSeconds),
    formatLapTime(lapSeconds),
    date,
  ]);
  return `${title}\n${aligned([['', 'Driver', 'Car', 'Race', 'Best lap', 'Date'], ...rows], '  ')}`;
}

export const define: DefineCommand = (command) =>
  withGameOption(command)
    .description("show a slot's best laps and top tens")
    .argument('<slot>', 'a slot, by file or menu name; or a .sco file')
    .result(async (slot: string, options: GameOptions) => {
      const tables =
        extensionOf(slot) === '.sco'
          ? topTens(await readInput(slot))
          : await topTensOfSlot(await gameFrom(options), slot);
      return {
        json: { tables },
        text: tables.map(tableOf).join('\n\n') || 'Nobody has set a time there yet.',
      };
    });
