// Keeps an edit to a car's nearest mesh or its textures from vanishing with distance.
import { action, advice } from '../base/advice.ts';
import { sameBytes } from '../base/bytes.ts';
import type { PaddockError } from '../base/error.ts';
import { type NamedFile, extensionOf, sameName } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Reporter } from '../base/reporter.ts';
import { formatList } from '../base/words.ts';
import { type OpenCar, openCar, texturesNamedBy } from '../car/car-file.ts';
import { ALL_LEVELS, madeLevels } from '../car/level-meshes.ts';
import { readLodRows } from '../engine/car-tables.ts';
import { findMember } from '../formats/viper/archive.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { tableFormat } from '../formats/viper/table.ts';

/** The farther levels that still show the car as it was before the edit. */
function staleLevels(before: OpenCar, { archive, names }: OpenCar): number[] {
  function isEdited(name: string): boolean {
    const member = sameName(name, names.paintSlot) ? names.skin : name;
    const [old, now] = [findMember(before.archive, member), findMember(archive, member)];
    return now !== undefined && !(old && sameBytes(old.payload, now.payload));
  }
  const texturesOf = (lod: number) =>
    texturesNamedBy(archive.members.filter(({ name }) => sameName(name, names.body(lod)))).map((name) =>
      name.toLowerCase(),
    );
  const near = texturesOf(0);
  const repainted = near.filter(isEdited);
  return ALL_LEVELS.slice(1).filter((lod) => {
    if (!findMember(archive, names.body(lod)) || isEdited(names.body(lod))) return false;
    if (isEdited(names.body(0))) return true;
    // A texture of the level's own stands for the nearest level's, unless it was repainted along with them.
    const own = texturesOf(lod).filter((name) => !near.includes(name));
    return repainted.some((name) => !texturesOf(lod).includes(name)) && own.length > 0 && !own.some(isEdited);
  });
}

const levelsIn = (lods: readonly number[]) =>
  `${lods.length > 1 ? 'Levels' : 'Level'} of detail ${formatList(lods.map(String))}`;

function warnOfHandMade(
  { archive, names }: OpenCar,
  lods: readonly number[],
  file: string,
  reporter: Reporter,
) {
  const table = contentOf(archive, names.lodTable, tableFormat);
  const metres = table && readLodRows(table).at(lods[0] - 1)?.farMetres;
  reporter.warn(
    `${levelsIn(lods)} may have been made by hand, and did not follow this edit: ${metres ? `from ${metres} m` : 'farther off'} the old car shows.`,
    {
      code: 'car/levels-stale',
      remedy: advice`Edit those too, or make them again with ${action('car lods', { operand: file })}.`,
    },
  );
}

/** The edited file with the levels that Paddock made brought up to date. Any file but a car is given back as it is. */
export async function withLevelsFollowing(
  before: NamedFile,
  edited: Uint8Array,
  reporter: Reporter,
  savedAs = before.name,
) {
  if (extensionOf(before.name) !== '.car' || sameBytes(before.bytes, edited)) return edited;
  const file = { name: before.name, bytes: edited };
  async function followed() {
    const car = openCar(file);
    const stale = staleLevels(openCar(before), car);
    if (stale.length === 0) return edited;
    const made = madeLevels(car.archive, car.name);
    const [only, byHand] = [true, false].map((isOurs) =>
      stale.filter((lod) => made.includes(lod) === isOurs),
    );
    if (byHand.length > 0) warnOfHandMade(car, byHand, savedAs, reporter);
    if (only.length === 0) return edited;
    reporter.step('Making the levels of detail again');
    // Loaded only now, as the simplifier would slow the start of every other edit.
    const { addLevels } = await import('./edit-car-body.ts');
    const { bytes } = await addLevels(file, { only, isMidEdit: true }, reporter);
    reporter.note(`${levelsIn(only)} followed the edit.`, { code: 'car/levels-followed' });
    return bytes;
  }
  // A car may well be broken halfway through its editing, and the edit must not be lost for that.
  const warn = ({ problem }: PaddockError) =>
    reporter.warn(`The levels of detail could not follow this edit. ${problem}`, {
      code: 'car/levels-stale',
    });
  return (await unlessRefused(followed, warn)) ?? edited;
}

/** With no earlier car to compare it with, there is no telling whether the farther levels missed an edit. */
export function warnOfUnfollowedLevels(file: NamedFile, reporter: Reporter): void {
  unlessRefused(() => {
    const { archive, name, names } = openCar(file);
    const farther = ALL_LEVELS.slice(1).filter((lod) => findMember(archive, names.body(lod)));
    if (farther.length === 0) return;
    // Those who make levels by hand expect to edit each one.
    const areOurs = madeLevels(archive, name).some((lod) => lod > 0);
    reporter[areOurs ? 'warn' : 'note'](
      `Paddock did not unpack this folder, so it cannot tell what you edited. ${levelsIn(farther)} will not follow an edit to ${names.body(0)} or its textures.`,
      {
        code: 'car/levels-not-followed',
        remedy: advice`After such an edit, make them again with ${action('car lods', { operand: file.name })}.`,
      },
    );
  });
}
