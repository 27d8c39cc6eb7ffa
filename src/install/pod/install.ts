// Add-on circuits and cars into a POD folder: their files, and a row in the game's lists.
import { dirname } from 'pathe';
import { action, advice, option } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, stemOf } from '../../base/files.ts';
import { formatList, formatSome } from '../../base/words.ts';
import { type Format, readNamed } from '../../formats/format.ts';
import { carFormat } from '../../formats/pod/car.ts';
import { circuitFormat } from '../../formats/pod/circuit.ts';
import { ONE } from '../../formats/pod/fields.ts';
import {
  CIRCUIT_LIST,
  type CarList,
  type CircuitList,
  carListFormat,
  circuitListFormat,
  mostCarsIn,
} from '../../formats/pod/lists.ts';
import { detectFormat } from '../../formats/registry.ts';
import { missingGameFile } from '../game.ts';
import {
  type InstallOptions,
  type Pack,
  type Planning,
  checkPackFile,
  expectOne,
  noteReplaced,
} from '../mods/planning.ts';
import { readmeSteps, readmesByMod } from '../mods/readmes.ts';
import type { Part, Step } from '../plan.ts';
import { type AddOn, addOnsIn } from './add-ons.ts';
import { POD_FOLDERS, listPath, podFiles, readList } from './folder.ts';
import {
  type CircuitChanges,
  rowNumbered,
  rowWithStem,
  withCarAdded,
  withCarRenamed,
  withCircuitAdded,
  withCircuitChanged,
} from './rows.ts';

/** VOIRESET.BIN is left alone: by its name, it is what the game goes back to. */
const LISTS_FOR_NEW_CARS = ['VOITURE2.BIN', 'VOITURES.BIN'];

/** The lists are as the pack's earlier add-ons leave them. */
interface PodPlanning extends Planning {
  gameFiles: string[];
  circuitList?: CircuitList;
  carLists: Map<string, CarList | undefined>;
}

/** The lists that the pack's author put in it. They are never installed, as they would drop other add-ons. */
function listsIn<T>({ files }: Pack, format: Format<T>): T[] {
  return files.filter(({ name, bytes }) => format.detect(bytes, name)).map(({ bytes }) => format.read(bytes));
}

/** What a circuit itself tells of its row. */
function factsOf(file: NamedFile, options: InstallOptions): CircuitChanges {
  const { easy, reverse } = readNamed(circuitFormat, file, options).content;
  return {
    length: Math.max(0, Math.round((easy?.graph.length ?? 0) / ONE)),
    mirror: (reverse?.starts.length ?? 0) > 0,
  };
}

function newCircuitRow(
  { pack, options, remarks }: PodPlanning,
  list: CircuitList,
  { stem, models }: AddOn,
): CircuitChanges {
  const row = rowWithStem(
    listsIn(pack, circuitListFormat).flatMap(({ circuits }) => circuits),
    stem,
  );
  if (!row) {
    remarks.notes.push({
      code: 'pod/laps-guessed',
      text: `No list came with ${stem}, so its laps and timing sectors are a guess.`,
      remedy: advice`${action('pod circuits set')} changes them.`,
    });
    return factsOf(models[0], options);
  }
  const { flags, group, number, runTimeSlot, ...fields } = row;
  return { ...fields, mirror: flags.mirror, ...(!rowNumbered(list.circuits, row) && { group, number }) };
}

async function circuitListSteps(planning: PodPlanning, addOn: AddOn): Promise<Step[]> {
  const { game, options } = planning;
  const { stem } = addOn;
  const list = planning.circuitList ?? (await readList(game, CIRCUIT_LIST, circuitListFormat, options));
  if (!list) throw missingGameFile(listPath(CIRCUIT_LIST));
  const present = rowWithStem(list.circuits, stem);
  const name = options.name === undefined ? {} : { name: options.name };
  if (present && options.name === undefined) return [];
  planning.circuitList = present
    ? withCircuitChanged(list, present, name)
    : withCircuitAdded(list, { ...newCircuitRow(planning, list, addOn), stem, ...name });
  const row = rowWithStem(planning.circuitList.circuits, stem);
  const why = `${row?.name}, as group ${row?.group}, number ${row?.number}`;
  const bytes = circuitListFormat.write(planning.circuitList);
  return [{ action: 'rewrite', path: listPath(CIRCUIT_LIST), bytes, why }];
}

async function carListSteps(
  { game, pack, options, remarks, carLists }: PodPlanning,
  { stem }: AddOn,
): Promise<Step[]> {
  const row = rowWithStem(
    listsIn(pack, carListFormat).flatMap(({ cars }) => cars),
    stem,
  );
  const fields = { ...row, stem, runTimeSlot: 0, name: options.name ?? row?.name };
  const steps: Step[] = [];
  const full: string[] = [];
  function rewrite(name: string, list: CarList, why: string): void {
    carLists.set(name, list);
    steps.push({ action: 'rewrite', path: listPath(name), bytes: carListFormat.write(list), why });
  }
  let isListed = false;
  for (const name of LISTS_FOR_NEW_CARS) {
    const list = carLists.get(name) ?? (await readList(game, name, carListFormat));
    if (!list) continue;
    const present = rowWithStem(list.cars, stem);
    if (present) {
      isListed = true;
      if (options.name !== undefined)
        rewrite(name, withCarRenamed(list, present, options.name), `rename ${stem}`);
    } else if (list.cars.length >= mostCarsIn(name)) full.push(`${name} holds ${mostCarsIn(name)} cars`);
    else rewrite(name, withCarAdded(list, fields, mostCarsIn(name)), `add ${stem}`);
  }
  if (!isListed && steps.length === 0) {
    if (full.length === 0) throw missingGameFile(listPath(LISTS_FOR_NEW_CARS[0]));
    throw new PaddockError(`There is no room for ${stem}: ${formatList(full)}.`, {
      code: 'pod/list-full',
      remedy: advice`Remove one first, with ${action('pod cars remove')}.`,
    });
  }
  if (full.length > 0)
    remarks.notes.push({
      code: 'pod/one-list-only',
      text: `${full[0]} already, so ${stem} is only in the other list.`,
    });
  return steps;
}

/** No source says where the game looks for an `.IMG` or a `.MEG`, so each goes where it keeps its own. */
function companionFolder({ gameFiles, remarks }: PodPlanning, { kind }: AddOn, { name }: NamedFile): string {
  if (extensionOf(name) === '.prb') return POD_FOLDERS.setups;
  const alike = gameFiles.filter((path) => extensionOf(path) === extensionOf(name));
  const modelStems = new Set(
    gameFiles
      .filter((path) => path.toLowerCase().includes(`/${POD_FOLDERS[kind].toLowerCase()}/`))
      .map((path) => stemOf(path).toLowerCase()),
  );
  const example = alike.find((path) => modelStems.has(stemOf(path).toLowerCase())) ?? alike.at(0);
  if (example) return dirname(example);
  remarks.warnings.push({
    code: 'pod/folder-guessed',
    text: `The game has no other ${extensionOf(name)} file to show where ${baseName(name)} belongs, so it goes beside the ${kind}.`,
  });
  return POD_FOLDERS[kind];
}

function expectKind({ kind, models }: AddOn): void {
  const format = kind === 'circuit' ? circuitFormat : carFormat;
  const other = models.find((file) => detectFormat(file) !== format);
  if (other)
    throw new PaddockError(`This is not a ${format.name}, though its name says so.`, {
      code: 'install/wrong-kind',
      member: other.name,
    });
}

async function partOf(planning: PodPlanning, addOn: AddOn, readmes: readonly NamedFile[]): Promise<Part> {
  const { edition } = planning.options;
  const { kind, stem, models, companions } = addOn;
  expectKind(addOn);
  for (const file of models) checkPackFile(planning, file, file.name, { edition });
  const write = (folder: string, { name, bytes }: NamedFile): Step => ({
    action: 'write',
    path: `${folder}/${baseName(name)}`,
    bytes,
    why: name,
  });
  const files = [
    ...models.map((file) => write(POD_FOLDERS[kind], file)),
    ...companions.map((file) => write(companionFolder(planning, addOn, file), file)),
  ];
  for (const { path } of files) await noteReplaced(planning, path);
  const rows = await within({ member: models[0].name }, () =>
    (kind === 'circuit' ? circuitListSteps : carListSteps)(planning, addOn),
  );
  const steps = [...files, ...rows, ...readmeSteps(stem, readmes)];
  return { title: `Install the ${kind} ${stem}`, name: stem, kind, steps };
}

function expectOptionsFit(addOns: readonly AddOn[], { name, slots, liftLapTimes, ai }: InstallOptions): void {
  if (addOns.length === 0) {
    throw new PaddockError("There is no POD circuit or car in this, and the game folder is POD's.", {
      code: 'install/no-mods',
      remedy: 'Give a file such as NAME.BL4 or NAME.BV4, or a folder or pack that has one.',
    });
  }
  if (slots?.length || liftLapTimes || ai)
    throw new PaddockError('This folder is POD.', {
      code: 'option/not-for-pod',
      remedy: advice`Leave out ${option('slot')}, ${option('liftLapTimes')} and ${option('ai')}, which are for Viper Racing.`,
    });
  if (name !== undefined) expectOne('name', addOns.length, 'circuit or car');
}

/** Checks a pack's circuits and cars, and gives the change that installs each. */
export async function podParts(common: Planning): Promise<Part[]> {
  const { game, pack, options, remarks } = common;
  const addOns = addOnsIn(pack.files, options.only);
  expectOptionsFit(addOns, options);
  const planning: PodPlanning = { ...common, gameFiles: await podFiles(game), carLists: new Map() };
  const readmes = readmesByMod(
    pack.files,
    addOns.map(({ models }) => models[0]),
  );
  const parts: Part[] = [];
  for (const [index, addOn] of addOns.entries()) parts.push(await partOf(planning, addOn, readmes[index]));

  const used = new Set([
    ...addOns.flatMap(({ models, companions }) => [...models, ...companions]),
    ...readmes.flat(),
  ]);
  const others = pack.files.filter((file) => !used.has(file)).map(({ name }) => name);
  if (others.length > 0)
    remarks.notes.push({ code: 'install/files-left-out', text: `Not copied: ${formatSome(others)}.` });
  return parts;
}
