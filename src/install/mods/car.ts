import { join } from 'pathe';
import { action, advice } from '../../base/advice.ts';
import type { Remark } from '../../base/reporter.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName, stemOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatList } from '../../base/words.ts';
import { PRIMARY_CAR, carMembers, carNameOf } from '../../engine/car-members.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { memberToFile } from '../../formats/viper/resource.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { carNameIn } from '../../assets/car.ts';
import { type Game, hasGameFile, listGameFiles } from '../game.ts';
import { listChanges, planTakingBack } from '../history.ts';
import type { Part, Plan, Remarks, Step } from '../plan.ts';
import type { Planning } from './planning.ts';
import { engineOf } from './check-options.ts';
import type { Mod } from './contents.ts';
import { STOCK_CARS } from './status.ts';

/**
 * The mod under the name that its members carry, as in `cobra (1).car` from a browser. A shipped car's
 * name is never taken that way: such a file is a copy that its author forgot to rename.
 */
export function withOwnName(mod: Mod, { notes }: Remarks): Mod {
  const own = unlessRefused(() => carNameIn(readArchive(mod.file.bytes)));
  if (!own || sameName(own, mod.name) || STOCK_CARS.includes(own.toLowerCase())) return mod;
  notes.push({
    code: 'install/car-renamed',
    text: `${mod.file.name} is installed as ${own}.car, because the game finds its members by that name.`,
  });
  return { ...mod, name: own };
}

/** The car chooser shows only the skin in the user folder, and paints the car red without one. */
async function skinSteps(
  { game, history, remarks }: Planning,
  mod: Mod,
  userFolder: string,
): Promise<Step[]> {
  if (sameName(mod.name, PRIMARY_CAR)) return [];
  const { skin, paintSlot } = carMembers(mod.name);
  const archive = unlessRefused(() => readArchive(mod.file.bytes)) ?? { members: [] };
  const members = [skin, paintSlot].flatMap((name) => findMember(archive, name) ?? []);
  const bytes = [...mod.companions.map((file) => file.bytes), ...members.map(memberToFile)].find((file) =>
    unlessRefused(() => textureFormat.read(file)),
  );
  if (!bytes) return [];
  const path = join(userFolder, paintSlot);
  const { writtenBy, isChangedSince } = await history.of(path);
  if ((writtenBy && !isChangedSince) || !(await hasGameFile(game, path))) {
    return [{ action: 'write', path, bytes, why: 'its paint, for the car chooser' }];
  }
  remarks.notes.push({ code: 'install/paint-kept', text: `Your own paint for ${mod.name} stays as it is.` });
  return [];
}

export async function carPart(planning: Planning, mod: Mod, userFolder: string): Promise<Part> {
  const steps: Step[] = [
    { action: 'write', path: `${mod.name}.car`, bytes: mod.file.bytes, why: mod.file.name },
    ...(await skinSteps(planning, mod, userFolder)),
  ];
  return { title: `Install the car ${mod.name}`, name: mod.name, kind: 'car', steps };
}

/** Says which cars would fall off the end of the game's list once `added` are there too. */
export async function carListWarnings(game: Game, added: readonly string[]): Promise<Remark[]> {
  if (added.length === 0) return [];
  const present = (await listGameFiles(game, '.car')).map(carNameOf);
  const names = [...new Set([...present, ...added].map((name) => name.toLowerCase()))].sort();
  const { selectableCars } = (await engineOf(game)).limits;
  if (names.length <= selectableCars) return [];
  return [
    {
      code: 'install/car-list-full',
      text: `The game's list shows only ${selectableCars} cars, so ${formatList(names.slice(selectableCars))} cannot be picked.`,
      remedy: advice`Make room with ${action('car disable', { operand: 'NAME' })}.`,
    },
  ];
}

/** The file of the car that a user names, with or without its extension. */
export async function installedCar(game: Game, name: string): Promise<string> {
  const files = await listGameFiles(game, '.car');
  const file = files.find((each) => sameName(each, name) || sameName(stemOf(each), name));
  if (file) return file;
  throw new PaddockError(`There is no car "${name}" in this game folder.`, {
    code: 'install/no-such-car',
    remedy: files.length > 0 ? `Choose ${formatList(files.map(stemOf), 'or')}.` : undefined,
  });
}

const disabled = (car: string) => `${car} (disabled)`;

/** Takes a car out of the game's sight, into the journal's store. */
export async function planDisableCar(game: Game, name: string): Promise<Plan> {
  const path = await installedCar(game, name);
  const car = stemOf(path);
  if (sameName(car, PRIMARY_CAR)) {
    throw new PaddockError('The AI and careers drive this car, so the game cannot do without it.', {
      code: 'install/car-needed',
      file: path,
    });
  }
  const steps: Step[] = [{ action: 'remove', path, why: 'enabling the car brings it back' }];
  return { title: `Disable the car ${car}`, name: disabled(car), kind: 'disable', steps };
}

export async function planEnableCar(game: Game, name: string): Promise<Plan> {
  const car = name.replace(/\.car$/i, '');
  const changes = (await listChanges(game)).filter((change) => sameName(change.name, disabled(car)));
  if (changes.length === 0) {
    throw new PaddockError(`Paddock has disabled no car "${car}" here.`, {
      code: 'install/not-disabled',
      remedy: advice`${action('status')} lists the cars.`,
    });
  }
  const warnings = await carListWarnings(game, [car]);
  return { ...planTakingBack(`Enable the car ${car}`, changes), kind: 'enable', warnings };
}
