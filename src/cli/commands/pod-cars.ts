import { carListFormat, mostCarsIn } from '../../formats/pod/lists.ts';
import { rowCalled, stemGiven, withCarAdded, withCarRemoved } from '../../install/pod/rows.ts';
import { openAs } from '../../jobs/pod/open.ts';
import { type PodOptions, editing, listAt, reading, saveEdit, summaryResult } from '../pod.ts';
import type { DefineCommand } from '../program.ts';

const LIST = [
  '<list>',
  "VOITURES.BIN, VOIRESET.BIN or VOITURE2.BIN; the game's folder means the last",
] as const;

async function open(path: string) {
  const file = await listAt(path, 'VOITURE2.BIN');
  return { file, list: openAs(carListFormat, file) };
}

export const define: DefineCommand = (command) => {
  command.description('list, add and remove the rows of a car list');

  reading(command, 'list', 'show the cars')
    .argument(...LIST)
    .result(async (given: string) => summaryResult(carListFormat.summarise((await open(given)).list)));

  editing(command, 'add', 'add a row; `paddock install` also copies the files')
    .argument(...LIST)
    .argument('<stem>', "the car's file name, without its extension", stemGiven)
    .option('--name <text>', 'its name in the menus')
    .result(async (given: string, stem: string, options: PodOptions & { name?: string }) => {
      const { file, list } = await open(given);
      const longer = withCarAdded(list, { stem, name: options.name }, mostCarsIn(file.name));
      return saveEdit(file, carListFormat, longer, options, {
        text: `Added ${stem}.`,
        json: { added: stem },
      });
    });

  editing(command, 'remove', "remove a row; the car's files stay")
    .argument(...LIST)
    .argument('<car>', 'its file name or its name in the menu')
    .result(async (given: string, wanted: string, options: PodOptions) => {
      const { file, list } = await open(given);
      const row = rowCalled(list.cars, wanted);
      const result = { text: `Removed ${row.stem}.`, json: { removed: row.stem } };
      return saveEdit(file, carListFormat, withCarRemoved(list, row), options, result);
    });
};
