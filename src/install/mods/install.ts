import { join } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import type { CheckOptions } from '../../check/check.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import type { ReadOptions } from '../../formats/format.ts';
import { type Game, readGameFile, userFolder } from '../game.ts';
import { README_FOLDER } from '../names.ts';
import type { Part, Plan, Step } from '../plan.ts';
import { planPodInstall } from '../pod/install.ts';
import { checkPackFile, firstFew, firstLines, noteReplaced } from './admission.ts';
import { aiCarPart } from './ai-car.ts';
import { carListWarnings, carPart, withOwnName } from './car.ts';
import { checkOptionsFor } from './check-options.ts';
import { clashesOf } from './clashes.ts';
import { type Mod, type PackContents, chooseMods, sortPack } from './contents.ts';
import { type Remarks, noRemarks } from './remarks.ts';
import { slotStates } from './status.ts';
import { type TrackOptions, type TrackRemarks, assignSlots, trackPart } from './track.ts';

/** What was downloaded: its file or folder name, and its files by their paths in it. */
export interface Pack {
  name: string;
  files: readonly NamedFile[];
}

export interface InstallOptions extends TrackOptions, Pick<ReadOptions, 'edition'> {
  /** For the pack's tracks, in order. Paddock chooses for the rest. */
  slots?: readonly string[];
  /** The mods to take, by name or by path in the pack. All when absent. */
  only?: readonly string[];
  /** Makes the pack's one car the AI's as well. */
  ai?: boolean;
  /** Installs a mod in spite of errors. */
  force?: boolean;
}

/** The game loads no other `.res`. Of these, it ships without `career5.res`. */
const OPTIONAL_ARCHIVES = /^(drivers|career5)\.res$/i;

const namesOf = (files: readonly NamedFile[]) => firstFew(files.map(({ name }) => name));

/** A name from a pack as one that every system takes for a plain file. */
function safeName(name: string): string {
  return name
    .replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, '_')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_')
    .slice(-100);
}

function nothingToInstall({ programs, others }: PackContents): PaddockError {
  const held = others.length > 0 ? ` It holds ${namesOf(others)}.` : '';
  return new PaddockError(`There is no track, car or other game file in this.${held}`, {
    remedy:
      programs.length > 0
        ? `Paddock never installs or runs a program, such as ${programs[0].name}.`
        : "Give a .tra, .trk or .car file, or a folder or pack that has one. POD's files need a POD folder.",
  });
}

/** Why a file that looks like a mod is better left out, if it is. */
async function reasonToSkip(game: Game, mod: Mod, mods: readonly Mod[]): Promise<string | undefined> {
  if (sameName(mod.name, 'drivers.res') && mods.some(({ kind }) => kind === 'track')) {
    return "Paddock removes only the slot's own AI lines, and the other tracks keep theirs";
  }
  const isUnknown = extensionOf(mod.name) === '.res' && !(await readGameFile(game, mod.name));
  return isUnknown && !OPTIONAL_ARCHIVES.test(mod.name) ? 'the game has no archive of that name' : undefined;
}

async function modsToInstall(
  game: Game,
  pack: Pack,
  options: InstallOptions,
  remarks: Remarks,
): Promise<Mod[]> {
  const contents = sortPack(pack.files);
  if (contents.mods.length === 0) throw nothingToInstall(contents);
  const { programs, others } = contents;
  if (programs.length > 0)
    remarks.warnings.push(`Programs are never installed or run: ${namesOf(programs)}.`);
  if (others.length > 0) remarks.notes.push(`Left out, as the game has no use for them: ${namesOf(others)}.`);

  const named = contents.mods.map((mod) => (mod.kind === 'car' ? withOwnName(mod, remarks) : mod));
  const chosen = chooseMods(named, options.only);
  const mods: Mod[] = [];
  for (const mod of chosen) {
    const reason = await reasonToSkip(game, mod, chosen);
    if (reason) remarks.notes.push(`${mod.file.name} is left out: ${reason}.`);
    else mods.push({ ...mod, name: safeName(mod.name) });
  }
  if (mods.length > 0) return mods;
  throw new PaddockError(`There is nothing to install. ${remarks.notes.join(' ')}`);
}

function checkMod({ kind, name, file }: Mod, options: CheckOptions, force: boolean, remarks: Remarks): void {
  const installedName = { track: `${name}.tra`, car: `${name}.car`, data: name, user: name }[kind];
  checkPackFile(file, installedName, options, force, remarks);
}

function expectOptionsFit(tracks: number, cars: readonly Mod[], { name, ai }: InstallOptions): void {
  const refuse = (option: string, count: number, what: string) => {
    const remedy = count > 1 ? 'Choose one with --only.' : undefined;
    if (count !== 1)
      throw new PaddockError(`${option} is for one ${what}, and this has ${count}.`, { remedy });
  };
  if (name !== undefined) refuse('--name', tracks, 'track');
  if (ai) refuse('--ai', cars.length, 'car');
}

async function filePart(game: Game, { kind, name, file }: Mod): Promise<Part> {
  const inUserFolder = extensionOf(name) === '.csu' ? `setups/${name}` : name;
  const path = kind === 'user' ? join(await userFolder(game), inUserFolder) : name;
  const steps: Step[] = [{ action: 'write', path, bytes: file.bytes, why: file.name }];
  return { title: `Install ${name}`, name, kind: 'file', steps };
}

function readmeSteps({ name, readmes }: Mod): Step[] {
  const isShared = (file: NamedFile) =>
    readmes.some((other) => other !== file && sameName(baseName(other.name), baseName(file.name)));
  return readmes.map((file) => ({
    action: 'write',
    path: `${README_FOLDER}/${name}/${safeName(isShared(file) ? file.name : baseName(file.name))}`,
    bytes: file.bytes,
  }));
}

/**
 * Checks a pack's mods and plans their installation, each as a change of its own.
 * `throttled` says where `liftLapTimes` is worth offering.
 */
export async function planInstall(
  game: Game,
  pack: Pack,
  options: InstallOptions = {},
): Promise<Plan & { throttled: string[] }> {
  if (game.layout === 'pod') return { ...(await planPodInstall(game, pack, options)), throttled: [] };
  const remarks: TrackRemarks = { ...noRemarks(), throttled: [] };
  const mods = await modsToInstall(game, pack, options, remarks);
  const [tracks, cars] = ['track', 'car'].map((wanted) => mods.filter(({ kind }) => kind === wanted));
  expectOptionsFit(tracks.length, cars, options);
  const slots = assignSlots(tracks, options.slots ?? [], await slotStates(game), remarks);
  const checkOptions = await checkOptionsFor(game);
  for (const mod of mods) checkMod(mod, checkOptions, options.force ?? false, remarks);

  const parts: Part[] = [];
  const add = (mod: Mod, part: Part) => parts.push({ ...part, steps: [...part.steps, ...readmeSteps(mod)] });
  // Whole files go first, so that a track's picture and name land in a `ui.res` or `.lng` from the same pack.
  for (const mod of mods.filter(({ kind }) => kind !== 'track')) {
    const part = mod.kind === 'car' ? await carPart(game, mod, remarks) : await filePart(game, mod);
    await noteReplaced(game, part.steps[0].path, remarks);
    add(mod, part);
  }
  for (const [index, mod] of tracks.entries())
    add(mod, await trackPart(game, mod, slots[index], options, remarks));
  if (options.ai && !sameName(cars[0].name, PRIMARY_CAR)) {
    parts.push(await aiCarPart(game, { name: `${cars[0].name}.car`, bytes: cars[0].file.bytes }, remarks));
  }
  const steps = parts.flatMap((part) => part.steps);
  const carNames = cars.map(({ name }) => name);
  remarks.conflicts.push(...firstLines(await clashesOf(game, steps), 'conflict'));
  remarks.warnings.push(...(await carListWarnings(game, carNames)));
  const title = parts.length === 1 ? parts[0].title : `Install ${firstFew(mods.map(({ name }) => name))}`;
  return { title, name: stemOf(pack.name), kind: 'pack', steps: [], parts, ...remarks };
}
