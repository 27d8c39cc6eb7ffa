import { action, advice } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { type Reporter, collectRemarks, silent } from '../../base/reporter.ts';
import { renameCar } from '../../car/rename.ts';
import { formerNameOfFile } from '../../check/car.ts';
import { AI_DRIVERS, PRIMARY_CAR, carMembers, isFormedName } from '../../engine/car-members.ts';
import {
  type Archive,
  type Member,
  findMember,
  layoutOf,
  newArchive,
  readArchive,
  writeArchive,
} from '../../formats/viper/archive.ts';
import { type Game, locate, parseGameFile } from '../game.ts';
import { historyOf, listChanges, planTakingBack, readOriginal } from '../history.ts';
import { archiveParts } from '../merge.ts';
import { type Part, type Plan, type Remarks, noRemarks } from '../plan.ts';
import { installedCar } from './car.ts';
import { checkOptionsFor } from './check-options.ts';
import { checkPackFile } from './planning.ts';

export const PRIMARY_FILE = `${PRIMARY_CAR}.car`;
const primary = carMembers(PRIMARY_CAR);

/** Careers need the Viper's upgrades, and other cars borrow its ordinary textures. */
function inherited(viper: Archive): Member[] {
  return viper.members.filter(
    ({ name }) =>
      sameName(name, primary.upgrades) || (extensionOf(name) === '.tex' && !isFormedName(PRIMARY_CAR, name)),
  );
}

/** Without paints of its own, the car would wear the game's, which are laid out for the Viper's body. */
function paints(car: Archive): Member[] {
  const skin = findMember(car, primary.skin);
  return skin
    ? Array.from({ length: AI_DRIVERS }, (_, driver) => ({ ...skin, name: primary.aiPaint(driver) }))
    : [];
}

/** The AI always drives `viper`, so a copy of the car takes that name, and what it needs of the game's own. */
export function asAiCar(file: NamedFile, viper: Archive | undefined, reporter: Reporter): Archive {
  const car = within({ file: file.name }, () =>
    renameCar(
      readArchive(file.bytes),
      formerNameOfFile(file) ?? stemOf(file.name),
      PRIMARY_CAR,
      {},
      reporter,
    ),
  );
  const extras = [...(viper ? inherited(viper) : []), ...paints(car)].filter(
    (member) => !findMember(car, member.name),
  );
  return newArchive([...car.members, ...extras], layoutOf(car));
}

/** Whether the game's `viper.car` is a copy of this car, with or without members of the game's own. */
export async function isAiCar(game: Game, file: NamedFile): Promise<boolean> {
  const present = await parseGameFile(game, PRIMARY_FILE, (bytes) => archiveParts.split(bytes));
  const wanted = archiveParts.split(writeArchive(asAiCar(file, undefined, silent)));
  return [...wanted].every(([name, member]) => {
    const other = present?.get(name);
    return other && archiveParts.same(member, other);
  });
}

export async function aiCarPart(game: Game, file: NamedFile, { notes, warnings }: Remarks): Promise<Part> {
  const name = stemOf(file.name);
  const original = await readOriginal(game, PRIMARY_FILE);
  const viper = original && within({ file: PRIMARY_FILE }, () => readArchive(original));
  const archive = asAiCar(file, viper, collectRemarks({ notes: [], warnings }));
  if (!findMember(archive, primary.upgrades))
    warnings.push({
      code: 'install/no-upgrades',
      text: `There is no ${primary.upgrades}, so careers will crash.`,
    });
  notes.push({
    code: 'install/viper-replaced',
    text: "Your own Viper becomes this car too, in the Viper's paint.",
    remedy: advice`${action('car ai', { operand: PRIMARY_CAR })} ends that.`,
  });
  const steps = [
    { action: 'write', path: PRIMARY_FILE, bytes: writeArchive(archive), why: `a copy of ${name}` } as const,
  ];
  return { title: `Make ${name} the AI's car`, name, kind: 'ai-car', steps };
}

/** Makes an installed car the AI's or, given `viper`, gives the AI its own car back. */
export async function planAiCar(
  game: Game,
  name: string,
  { force }: { force?: boolean } = {},
): Promise<Plan> {
  const file = await installedCar(game, name);
  if (sameName(file, PRIMARY_FILE)) {
    const { writtenBy } = await historyOf(game, PRIMARY_FILE);
    if (writtenBy?.kind === 'league') {
      throw new PaddockError(`The AI's car belongs to the league ${writtenBy.name}.`, {
        code: 'league/owns-ai-car',
        remedy: advice`${action('undo', { operand: writtenBy.id })} takes the whole league back.`,
      });
    }
    const changes = (await listChanges(game)).filter(({ kind }) => kind === 'ai-car');
    if (changes.length === 0)
      throw new PaddockError('The AI drives the Viper already.', { code: 'install/ai-already' });
    return planTakingBack('Give the AI the Viper again', changes);
  }
  const remarks = noRemarks();
  const bytes = await game.fs.read(await locate(game, file));
  checkPackFile({ options: { force }, remarks }, { name: file, bytes }, file, await checkOptionsFor(game));
  return { ...(await aiCarPart(game, { name: file, bytes }, remarks)), ...remarks };
}
