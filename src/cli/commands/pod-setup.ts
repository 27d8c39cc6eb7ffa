import { within } from '../../base/error.ts';
import { type NamedFile, extensionOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { pointsOf, setupsKeptFrom } from '../../engine/pod-setups.ts';
import { carFormat } from '../../formats/pod/car.ts';
import { SETUP_ROWS, SETUP_VALUES, freshSetups, setupsFormat } from '../../formats/pod/setups.ts';
import { detectFormat } from '../../formats/registry.ts';
import { openAs } from '../../jobs/pod/open.ts';
import {
  type SetupChanges,
  defaultSetupOf,
  withDefaultSetupChanged,
  withSetupChanged,
  withSetupCleared,
} from '../../jobs/pod/setups.ts';
import { kindOf } from '../../node/files.ts';
import { wholeNumberBetween } from '../arguments.ts';
import { type Command, type Result, printResult } from '../command.ts';
import { fileAt } from '../files.ts';
import { type PodOptions, editing, editionAround, reading, saveEdit, summaryResult } from '../pod.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

type Options = PodOptions & SetupChanges & { clear?: boolean };

const FILE = ['<file>', "a .prb file, or a car's .BV4 or the like for its default set-up"] as const;

function viewOfCar(file: NamedFile, options: PodOptions) {
  const setup = within({ file: file.name }, () => defaultSetupOf(openAs(carFormat, file, options)));
  return { ...setup, points: pointsOf(setup) };
}

async function list(path: string, options: PodOptions & { json?: boolean }): Promise<Result> {
  const file = await fileAt(path);
  const format = detectFormat(file);
  if (format === carFormat) return summaryResult(viewOfCar(file, options));
  const kept = format === setupsFormat && unlessRefused(() => setupsKeptFrom(file.bytes, options));
  try {
    openAs(setupsFormat, file, options);
  } catch (damage) {
    // The game reads what it can of a damaged file. That is shown first, and then the damage.
    if (kept) printResult(summaryResult(kept), options);
    throw damage;
  }
  return summaryResult(setupsKeptFrom(file.bytes, options));
}

async function setInCar(file: NamedFile, options: Options): Promise<Result> {
  const car = within({ file: file.name }, () =>
    withDefaultSetupChanged(openAs(carFormat, file, options), options, terminal),
  );
  return saveEdit(file, carFormat, car, options, summaryResult(defaultSetupOf(car)));
}

async function set(
  path: string,
  row: number | undefined,
  options: Options,
  command: Command,
): Promise<Result> {
  const hasChanges = [...SETUP_VALUES, 'name' as const].some((name) => options[name] !== undefined);
  if (hasChanges === Boolean(options.clear))
    command.error('error: give either what to change, as in --grip 80, or --clear');
  const isNew = extensionOf(path) === '.prb' && !(await kindOf(path));
  const file = isNew ? undefined : await fileAt(path);
  if (file && detectFormat(file) === carFormat) {
    if (row !== undefined || options.clear || options.name !== undefined)
      command.error('error: a car has one default set-up, with no row or name');
    return setInCar(file, options);
  }
  const old = file
    ? openAs(setupsFormat, file, options)
    : freshSetups(options.edition ?? (await editionAround(path)) ?? 'retail');
  if (row === undefined) command.error(`error: give the row, from 1 to ${SETUP_ROWS}`);
  if (isNew) terminal.note(`This is a new file, for the ${old.edition} edition.`, { code: 'pod/new-setups' });
  const changed = options.clear
    ? withSetupCleared(old, row, terminal)
    : withSetupChanged(old, row, options, terminal);
  const bytes = within({ file: path }, () => setupsFormat.write(changed));
  const result = summaryResult(setupsKeptFrom(bytes, { edition: changed.edition }));
  return saveEdit(file ?? { name: path, bytes: new Uint8Array() }, setupsFormat, changed, options, result);
}

export const define: DefineCommand = (command) => {
  command.description("list and change a car's saved set-ups, or its default one");

  reading(command, 'list', 'show the set-ups as the game would keep them')
    .argument(...FILE)
    .result(list);

  const setCommand = editing(command, 'set', 'change a set-up; a .prb file is made if there is none')
    .argument(...FILE)
    .argument('[row]', `in a .prb file: 1 to ${SETUP_ROWS}`, wholeNumberBetween(1, SETUP_ROWS))
    .option('--name <text>', 'at most 14 characters')
    .option('--clear', 'make the row unused')
    .result(set);
  for (const name of SETUP_VALUES)
    setCommand.option(
      `--${name} <points>`,
      'time attack allows 100 each, and 300 in all',
      wholeNumberBetween(0, 2 ** 31 - 1),
    );
};
