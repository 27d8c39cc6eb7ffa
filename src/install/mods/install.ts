import { PaddockError } from '../../base/error.ts';
import { type NamedFile, extensionOf, safeName, sameName, stemOf } from '../../base/files.ts';
import { formatSome } from '../../base/words.ts';
import { type Game, expectViper, hasGameFile, withListingsKept } from '../game.ts';
import { readHistory } from '../history.ts';
import { countExceeded } from '../journal/preconditions.ts';
import { readLeague } from '../league/manifest.ts';
import { planLeague } from '../league/plan.ts';
import { type Part, type Plan, noRemarks } from '../plan.ts';
import { podParts } from '../pod/install.ts';
import { withOwnName } from './car.ts';
import { type Mod, type PackContents, chooseMods, fileNameOf, sortPack } from './contents.ts';
import { modParts } from './parts.ts';
import { type InstallOptions, type Pack, type Planning, expectOne } from './planning.ts';
import { readModStates } from './status.ts';
import { journalName } from './track-name.ts';
import { assignSlots } from './track.ts';

/** The game loads no other `.res`. Of these, it ships without `career5.res`. */
const OPTIONAL_ARCHIVES = /^(drivers|career5)\.res$/i;

const namesOf = (files: readonly NamedFile[]) => formatSome(files.map(({ name }) => name));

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
  return modParts(planning, {
    others: mods.filter(({ kind }) => kind !== 'track'),
    tracks: tracks.map((mod, index) => ({ mod, slot: slots[index].slot, name: trackNames[index] })),
    aiCar: options.ai ? cars[0] : undefined,
  });
}

/** Checks a pack's mods and plans their installation, each as a change of its own, or a league's as one. */
export async function planInstall(game: Game, pack: Pack, options: InstallOptions = {}): Promise<Plan> {
  const remarks = noRemarks();
  const planning = { game: withListingsKept(game), history: await readHistory(game), pack, options, remarks };
  const league = options.only?.length ? undefined : readLeague(pack.files);
  if (league) return planLeague({ ...planning, game: expectViper(planning.game) }, league);
  const parts = await (game.layout === 'pod' ? podParts : viperParts)(planning);
  const names = [...new Set(parts.map(({ name }) => name))];
  const title = parts.length === 1 ? parts[0].title : `Install ${formatSome(names)}`;
  return { title, name: stemOf(pack.name), kind: 'pack', steps: [], parts, ...remarks };
}
