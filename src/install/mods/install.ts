import { join } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, extensionOf, safeName, sameName, stemOf } from '../../base/files.ts';
import { someOf } from '../../base/words.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { type Game, hasGameFile, userFolder, withListingsKept } from '../game.ts';
import { readHistory } from '../history.ts';
import { countExceeded } from '../journal/preconditions.ts';
import { type Part, type Plan, type Step, noRemarks } from '../plan.ts';
import { podParts } from '../pod/install.ts';
import {
  type InstallOptions,
  type Pack,
  type Planning,
  checkPackFile,
  expectOne,
  firstLines,
  noteReplaced,
} from './planning.ts';
import { aiCarPart } from './ai-car.ts';
import { carListWarnings, carPart, withOwnName } from './car.ts';
import { checkOptionsFor } from './check-options.ts';
import { clashesOf } from './clashes.ts';
import { type Mod, type PackContents, chooseMods, sortPack } from './contents.ts';
import { readmeSteps } from './readmes.ts';
import { readModStates } from './status.ts';
import { assignSlots, journalName, trackPart } from './track.ts';

/** The game loads no other `.res`. Of these, it ships without `career5.res`. */
const OPTIONAL_ARCHIVES = /^(drivers|career5)\.res$/i;

const namesOf = (files: readonly NamedFile[]) => someOf(files.map(({ name }) => name));

function nothingToInstall({ programs, others }: PackContents): PaddockError {
  const held = others.length > 0 ? ` It holds ${namesOf(others)}.` : '';
  return new PaddockError(`There is no track, car or other game file in this.${held}`, {
    code: 'install/no-mods',
    remedy:
      programs.length > 0
        ? `Paddock never installs or runs a program, such as ${programs[0].name}. If that is a self-extracting pack, open it with 7-Zip and give Paddock the folder.`
        : "Give a .tra, .trk or .car file, or a folder or pack that has one. POD's files need a POD folder.",
  });
}

/** Why a file that looks like a mod is better left out, if it is. */
async function reasonToSkip(game: Game, mod: Mod, mods: readonly Mod[]): Promise<string | undefined> {
  if (sameName(mod.name, 'drivers.res') && mods.some(({ kind }) => kind === 'track')) {
    return "Paddock removes only the slot's own AI lines, and the other tracks keep theirs";
  }
  const isUnknown = extensionOf(mod.name) === '.res' && !(await hasGameFile(game, mod.name));
  return isUnknown && !OPTIONAL_ARCHIVES.test(mod.name) ? 'the game has no archive of that name' : undefined;
}

async function modsToInstall({ game, pack, options, remarks }: Planning): Promise<Mod[]> {
  const contents = sortPack(pack.files);
  if (contents.mods.length === 0) throw nothingToInstall(contents);
  const { programs, others } = contents;
  if (programs.length > 0)
    remarks.warnings.push({
      code: 'install/programs-left-out',
      text: `Programs are never installed or run: ${namesOf(programs)}.`,
    });
  if (others.length > 0)
    remarks.notes.push({
      code: 'install/files-left-out',
      text: `Left out, as the game has no use for them: ${namesOf(others)}.`,
    });

  const named = contents.mods.map((mod) => (mod.kind === 'car' ? withOwnName(mod, remarks) : mod));
  const chosen = chooseMods(named, options.only);
  const mods: Mod[] = [];
  for (const mod of chosen) {
    const reason = await reasonToSkip(game, mod, chosen);
    if (reason)
      remarks.notes.push({ code: 'install/mod-left-out', text: `${mod.file.name} is left out: ${reason}.` });
    else mods.push({ ...mod, name: safeName(mod.name) });
  }
  if (mods.length > 0) return mods;
  throw new PaddockError(`There is nothing to install. ${remarks.notes.map(({ text }) => text).join(' ')}`, {
    code: 'install/nothing',
  });
}

/** The mod's name as a file, which the checker's naming rules need. */
const fileNameOf = ({ kind, name }: Mod) =>
  ({ track: `${name}.tra`, car: `${name}.car`, data: name, user: name })[kind];

function filePart({ kind, name, file }: Mod, userFolder: string): Part {
  const path = kind === 'user' ? join(userFolder, extensionOf(name) === '.csu' ? 'setups' : '', name) : name;
  // The installed tracks' names, pictures and dropped AI lines belong in a new `.lng` or `.res` too.
  const steps: Step[] = [{ action: 'write', path, bytes: file.bytes, why: file.name, keepsEdits: true }];
  return { title: `Install ${name}`, name, kind: 'file', steps };
}

async function viperParts(planning: Planning): Promise<Part[]> {
  const { game, history, options, remarks } = planning;
  const mods = await modsToInstall(planning);
  const [tracks, cars] = ['track', 'car'].map((wanted) => mods.filter(({ kind }) => kind === wanted));
  // The quickest checks come first, so that a bad pack is refused early.
  if (options.name !== undefined) expectOne('name', tracks.length, 'track');
  if (options.ai) expectOne('ai', cars.length, 'car');
  const excess = await countExceeded(game, mods.map(fileNameOf));
  if (excess) throw excess;
  const states = (await readModStates(game, history)).tracks;
  const trackNames = await Promise.all(tracks.map((mod) => journalName(planning, mod, states)));
  const slots = assignSlots(trackNames, options.slots ?? [], states, remarks);
  const checkOptions = await checkOptionsFor(game);
  for (const mod of mods) checkPackFile(planning, mod.file, fileNameOf(mod), checkOptions);
  for (const skin of cars.flatMap(({ companions }) => companions))
    checkPackFile(planning, skin, skin.name, checkOptions);
  const folder = await userFolder(game);

  const parts: Part[] = [];
  const add = ({ readmes }: Mod, part: Part) =>
    parts.push({ ...part, steps: [...part.steps, ...readmeSteps(part.name, readmes)] });
  // Whole files go first, so that a track's picture and name land in a `ui.res` or `.lng` from the same pack.
  for (const mod of mods.filter(({ kind }) => kind !== 'track')) {
    const part = mod.kind === 'car' ? await carPart(planning, mod, folder) : filePart(mod, folder);
    await noteReplaced(planning, part.steps[0].path);
    add(mod, part);
  }
  for (const [index, mod] of tracks.entries())
    add(mod, { ...(await trackPart(planning, mod, slots[index])), name: trackNames[index] });
  if (options.ai && !sameName(cars[0].name, PRIMARY_CAR)) {
    parts.push(await aiCarPart(game, { name: fileNameOf(cars[0]), bytes: cars[0].file.bytes }, remarks));
  }
  const steps = parts.flatMap((part) => part.steps);
  const carNames = cars.map(({ name }) => name);
  remarks.conflicts.push(...firstLines(await clashesOf(game, steps), 'conflict'));
  remarks.warnings.push(...(await carListWarnings(game, carNames)));
  return parts;
}

/** Checks a pack's mods and plans their installation, each as a change of its own. */
export async function planInstall(game: Game, pack: Pack, options: InstallOptions = {}): Promise<Plan> {
  const remarks = noRemarks();
  const planning = { game: withListingsKept(game), history: await readHistory(game), pack, options, remarks };
  const parts = await (game.layout === 'pod' ? podParts : viperParts)(planning);
  const names = [...new Set(parts.map(({ name }) => name))];
  const title = parts.length === 1 ? parts[0].title : `Install ${someOf(names)}`;
  return { title, name: stemOf(pack.name), kind: 'pack', steps: [], parts, ...remarks };
}
