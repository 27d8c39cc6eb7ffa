// A car's name is in its members' names, its meshes' materials and its spec sheet. Renaming the file alone breaks it.
import { advice, option } from '../base/advice.ts';
import { sameBytes } from '../base/bytes.ts';
import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { capitalised } from '../base/words.ts';
import { PRIMARY_CAR, carMembers, isFormedName, isRecordMember, sharedAsset } from '../engine/car-members.ts';
import { readSpecSheet } from '../engine/car-tables.ts';
import {
  type Archive,
  LONGEST_MEMBER_NAME,
  type Member,
  findMember,
  writeArchive,
} from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { tableFormat } from '../formats/viper/table.ts';
import type { Image } from '../media/image.ts';
import { openCar, texturesNamedBy, withMembers } from './car-file.ts';
import { expectCarName } from './name.ts';
import { plainSkin, skinMember } from './parts/paint.ts';
import { LONGEST_TITLE, expectTitle, withRows } from './physics/spec-sheet.ts';
import { type EditStep, assertNoNewErrors } from './verify.ts';

export interface RenameOptions {
  /** The name that players see. When absent, the old name is swapped for the new one where the title has it. */
  title?: string;
  /** A picture for the paint slot. */
  skin?: Image;
}

/** The game looks for these by a fixed name, whatever the car is called. A `.ccs` may be named after a track. */
const FIXED_NAME = /^(cockpit\.tab|needle\.mod|engine\d?\.(sfx|ens)|.*\.ccs)$/i;

/** `to`, in the letter case that `found` has compared with `from`, so that renaming back restores it. */
function inCaseOf(found: string, from: string, to: string): string {
  const styles = [
    (text: string) => text,
    capitalised,
    (text: string) => text.toUpperCase(),
    (text: string) => text.toLowerCase(),
  ];
  return (styles.find((style) => style(from) === found) ?? styles[0])(to);
}

function renamed(name: string, from: string, to: string): string {
  const prefix = name.slice(0, from.length);
  const result = inCaseOf(prefix, from, to) + name.slice(from.length);
  if (isFormedName(from, name)) return result;
  const isOwn =
    sameName(prefix, from) && !sharedAsset(name) && !isRecordMember(name) && !FIXED_NAME.test(name);
  // An ordinary texture works under any name, so one that would grow too long keeps its old one.
  return isOwn && result.length <= LONGEST_MEMBER_NAME ? result : name;
}

function withMaterials(member: Member, newName: (texture: string) => string): Member {
  if (member.tag !== meshFormat.tag) return member;
  const mesh = meshFormat.fromMember(member);
  const materials = mesh.materials.map((material) => ({
    ...material,
    texture: material.texture.replace(/[^=].*/, newName),
  }));
  return { ...member, payload: meshFormat.toMember(member.name, { ...mesh, materials }).payload };
}

function withTitle(
  archive: Archive,
  from: string,
  to: string,
  given: string | undefined,
  reporter: Reporter,
): Archive {
  const member = findMember(archive, carMembers(to).specSheet);
  if (!member) return archive;
  const table = tableFormat.fromMember(member);
  const old = readSpecSheet(table).Name;
  const swapped = old.replace(/\w+/g, (word) => {
    if (!sameName(word, from)) return word;
    return word === capitalised(from) ? capitalised(to) : inCaseOf(word, from, to);
  });
  // A title that has both names could not be swapped back.
  const canSwap = swapped.length <= LONGEST_TITLE && !old.split(/\W+/).some((word) => sameName(word, to));
  const title = given ?? (canSwap ? swapped : old);
  if (given === undefined && title === old)
    reporter.note(`Players still see it as "${old}".`, {
      code: 'car/title-kept',
      remedy: advice`${option('title')} changes that.`,
    });
  return withMembers(archive, [tableFormat.toMember(member.name, withRows(table, { Name: title }))]);
}

function withSkin(archive: Archive, car: string, given: Image | undefined, reporter: Reporter): Archive {
  const { paintSlot, skin } = carMembers(car);
  const usesSlot = texturesNamedBy(archive.members).some((texture) => sameName(texture, paintSlot));
  if (given && !usesSlot) {
    throw new PaddockError('This car has no paint slot, so it cannot wear another skin.', {
      code: 'car/no-paint-slot',
      remedy: advice`Unpack it and edit its textures, or build it with ${option('paintSlot')}.`,
    });
  }
  if (given) return withMembers(archive, [skinMember(skin, given)]);
  if (!usesSlot) return archive;

  const [own, plain] = [findMember(archive, skin), skinMember(skin, plainSkin())];
  // The game's paint packs hold the Viper's skins, and a stand-in skin would hide the first of them.
  if (sameName(car, PRIMARY_CAR))
    return own && sameBytes(own.payload, plain.payload) ? withMembers(archive, [], [skin]) : archive;
  if (own) return archive;
  const spare = findMember(archive, paintSlot);
  if (!spare)
    reporter.note('The car has no skin of its own, so it was given a plain blue one.', {
      code: 'car/plain-skin',
      remedy: advice`${option('skin')} gives another.`,
    });
  return withMembers(archive, [{ ...(spare ?? plain), name: skin }]);
}

/** `after` are the members of `before`, renamed. Two that had one name all along are not our doing. */
function expectNoClash(before: readonly Member[], after: readonly Member[]): void {
  const oldNames = new Map<string, string>();
  after.forEach(({ name }, index) => {
    const old = oldNames.get(name.toLowerCase()) ?? before[index].name;
    if (!sameName(old, before[index].name))
      throw new PaddockError(`The car has a member called ${name} already.`, {
        code: 'car/member-exists',
        remedy: 'Choose another name.',
      });
    oldNames.set(name.toLowerCase(), old);
  });
}

/** A car's archive under another name, which its members and materials follow. */
export function renameCar(
  archive: Archive,
  from: string,
  to: string,
  { title, skin }: RenameOptions = {},
  reporter: Reporter = silent,
): Archive {
  expectCarName(to);
  if (title !== undefined) expectTitle(title, reporter);
  const isOwnTexture = (name: string) =>
    findMember(archive, name) ?? sameName(name, carMembers(from).paintSlot);
  const members = archive.members.map((member) => ({
    ...withMaterials(member, (texture) => (isOwnTexture(texture) ? renamed(texture, from, to) : texture)),
    name: renamed(member.name, from, to),
  }));
  expectNoClash(archive.members, members);
  return withSkin(withTitle({ ...archive, members }, from, to, title, reporter), to, skin, reporter);
}

/** The bytes of `to.car`, checked. */
export function renameCarFile(
  file: NamedFile,
  to: string,
  { isMidEdit, ...options }: RenameOptions & EditStep = {},
  reporter: Reporter = silent,
): Uint8Array {
  expectCarName(to);
  const { archive, name } = within({ file: file.name }, () => openCar(file));
  const bytes = within({ file: file.name }, () =>
    writeArchive(renameCar(archive, name, to, options, reporter)),
  );
  assertNoNewErrors({ ...file, name: `${name}.car` }, { name: `${to}.car`, bytes }, reporter, { isMidEdit });
  return bytes;
}
