import { join } from 'pathe';
import { extensionOf, sameName } from '../../base/files.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { userFolder } from '../game.ts';
import type { Part, Step } from '../plan.ts';
import { aiCarPart } from './ai-car.ts';
import { carListWarnings, carPart } from './car.ts';
import { checkOptionsFor } from './check-options.ts';
import { clashesOf } from './clashes.ts';
import { type Mod, fileNameOf } from './contents.ts';
import { type Planning, checkPackFile, firstLines, noteReplaced } from './planning.ts';
import { readmeSteps } from './readmes.ts';
import { type Slot, slots } from './slots.ts';
import { readModStates } from './status.ts';
import { trackPart } from './track.ts';

export interface ChosenMods {
  /** Cars and whole files. */
  others: readonly Mod[];
  /** `title` is for the menu, and `name` for the journal. */
  tracks: readonly { mod: Mod; slot: Slot; title?: string; name?: string }[];
  aiCar?: Mod;
}

function filePart({ kind, name, file }: Mod, userFolder: string): Part {
  const path = kind === 'user' ? join(userFolder, extensionOf(name) === '.csu' ? 'setups' : '', name) : name;
  // The installed tracks' names, pictures and dropped AI lines belong in a new `.lng` or `.res` too.
  const steps: Step[] = [{ action: 'write', path, bytes: file.bytes, why: file.name, keepsEdits: true }];
  return { title: `Install ${name}`, name, kind: 'file', steps };
}

/** Checks the mods, and gives the steps of each. */
export async function modParts(planning: Planning, { others, tracks, aiCar }: ChosenMods): Promise<Part[]> {
  const { game, history, options, remarks } = planning;
  const cars = others.filter(({ kind }) => kind === 'car');
  const checkOptions = await checkOptionsFor(game);
  for (const mod of [...others, ...tracks.map(({ mod }) => mod)])
    checkPackFile(planning, mod.file, fileNameOf(mod), checkOptions);
  for (const skin of cars.flatMap(({ companions }) => companions))
    checkPackFile(planning, skin, skin.name, checkOptions);
  const folder = await userFolder(game);

  const parts: Part[] = [];
  const add = ({ readmes }: Mod, part: Part) =>
    parts.push({ ...part, steps: [...part.steps, ...readmeSteps(part.name, readmes)] });
  // Whole files go first, so that a track's picture and name land in a `ui.res` or `.lng` from the same pack.
  for (const mod of others) {
    const part = mod.kind === 'car' ? await carPart(planning, mod, folder) : filePart(mod, folder);
    await noteReplaced(planning, part.steps[0].path);
    add(mod, part);
  }
  const states = tracks.length > 0 ? (await readModStates(game, history)).tracks : [];
  for (const { mod, slot, title = options.name, name = mod.name } of tracks) {
    const named = { ...planning, options: { ...options, name: title } };
    add(mod, { ...(await trackPart(named, mod, states[slots.indexOf(slot)])), name });
  }
  if (aiCar && !sameName(aiCar.name, PRIMARY_CAR))
    parts.push(await aiCarPart(game, { name: fileNameOf(aiCar), bytes: aiCar.file.bytes }, remarks));
  const steps = parts.flatMap((part) => part.steps);
  const carNames = cars.map(({ name }) => name);
  remarks.conflicts.push(...firstLines(await clashesOf(game, steps), 'conflict'));
  remarks.warnings.push(...(await carListWarnings(game, carNames)));
  return parts;
}
