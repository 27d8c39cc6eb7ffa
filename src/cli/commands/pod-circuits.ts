import {
  CIRCUIT_LIST,
  type CircuitList,
  type CircuitRow,
  circuitListFormat,
} from '../../formats/pod/lists.ts';
import {
  type CircuitChanges,
  rowCalled,
  stemGiven,
  withCircuitAdded,
  withCircuitChanged,
  withCircuitRemoved,
} from '../../install/pod/rows.ts';
import { openAs } from '../../jobs/pod/open.ts';
import { wholeNumberBetween } from '../arguments.ts';
import type { Command } from '../command.ts';
import { type PodOptions, editing, listAt, reading, saveEdit, summaryResult } from '../pod.ts';
import type { DefineCommand } from '../program.ts';
import { summaryText } from '../summary.ts';

type Options = PodOptions & CircuitChanges;

const LIST = ['<list>', "CIRCUITS.BIN, or the game's folder"] as const;
const CIRCUIT = ['<circuit>', 'its file name or its name in the menu'] as const;

const withRowOptions = (command: Command) =>
  command
    .option('--name <text>', 'its name in the menus')
    .option('--length <metres>', 'the length that the menus show', wholeNumberBetween(0, 1_000_000))
    .option('--laps <count>', 'laps of a race, 1 to 8', wholeNumberBetween(1, 8))
    .option('--sectors <count>', 'timing sectors in a lap', wholeNumberBetween(1, 5))
    .option('--mirror', 'it may be raced mirrored')
    .option('--no-mirror', 'it may not')
    .option('--group <number>', 'with the number, identifies it', wholeNumberBetween(0, 255))
    .option('--number <number>', 'unique within the group', wholeNumberBetween(0, 255))
    .option('--map-picture <name>', 'as in sm_name.tga')
    .option('--sky-picture <name>', 'as in sk_name.tga')
    .option('--second-sky-picture <name>', 'as in sk_name_2.tga');

const changesIn = ({ output, json, edition, ...changes }: Options & { json?: boolean }): CircuitChanges =>
  changes;

async function open(path: string, options: PodOptions) {
  const file = await listAt(path, CIRCUIT_LIST);
  const list = openAs(circuitListFormat, file, options);
  const save = (changed: CircuitList, verb: string, row: CircuitRow) => {
    const { circuits } = circuitListFormat.summarise({ ...changed, circuits: [row] });
    const result = {
      text: summaryText({ [verb]: circuits }),
      json: { [verb]: circuits, count: changed.circuits.length },
    };
    return saveEdit(file, circuitListFormat, changed, options, result);
  };
  return { list, save };
}

export const define: DefineCommand = (command) => {
  command.description('list, add, remove and change the rows of CIRCUITS.BIN');

  reading(command, 'list', 'show the circuits')
    .argument(...LIST)
    .result(async (path: string, options: PodOptions) =>
      summaryResult(circuitListFormat.summarise((await open(path, options)).list)),
    );

  const adding = 'add a row, with a free group and number; `paddock install` also copies the files';
  withRowOptions(editing(command, 'add', adding))
    .argument(...LIST)
    .argument('<stem>', "the circuit's file name, without its extension")
    .result(async (path: string, stem: string, options: Options) => {
      const { list, save } = await open(path, options);
      const longer = withCircuitAdded(list, { ...changesIn(options), stem: stemGiven(stem) });
      return save(longer, 'added', longer.circuits[list.circuits.length]);
    });

  editing(command, 'remove', "remove a row; the circuit's files stay")
    .argument(...LIST)
    .argument(...CIRCUIT)
    .result(async (path: string, wanted: string, options: PodOptions) => {
      const { list, save } = await open(path, options);
      const row = rowCalled(list.circuits, wanted);
      return save(withCircuitRemoved(list, row), 'removed', row);
    });

  withRowOptions(editing(command, 'set', 'change a row'))
    .argument(...LIST)
    .argument(...CIRCUIT)
    .option('--stem <name>', 'the file that it names', stemGiven)
    .result(async (path: string, wanted: string, options: Options, set: Command) => {
      if (Object.keys(changesIn(options)).length === 0)
        set.error('error: say what to change, as in --laps 5');
      const { list, save } = await open(path, options);
      const row = rowCalled(list.circuits, wanted);
      const changed = withCircuitChanged(list, row, changesIn(options));
      return save(changed, 'changed', changed.circuits[list.circuits.indexOf(row)]);
    });
};
