// An existing car, opened to be read or edited.
import { PaddockError } from '../base/error.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import { type CarMembers, carMembers, carNameOf } from '../engine/car-members.ts';
import {
  type Archive,
  type Member,
  archiveFormat,
  findMember,
  layoutOf,
  newArchive,
} from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { type Physics, physicsFormat } from '../formats/viper/physics.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { newTable, tableFormat } from '../formats/viper/table.ts';
import { carNameIn } from '../assets/car.ts';
import { changedRows, withRows } from './physics/spec-sheet.ts';

export interface OpenCar {
  archive: Archive;
  /** The name that its members carry, which is the file's unless someone has renamed the file. */
  name: string;
  names: CarMembers;
}

export function openCar(file: NamedFile): OpenCar {
  if (archiveFormat.detect(file.bytes, file.name)) {
    const archive = archiveFormat.read(file.bytes);
    const byFile = carNameOf(file.name);
    const name = findMember(archive, carMembers(byFile).physics) ? byFile : carNameIn(archive);
    if (name !== undefined) return { archive, name, names: carMembers(name) };
  }
  throw new PaddockError('This is not a Viper Racing car.', {
    code: 'car/not-a-car',
    remedy: 'Give a .car file.',
  });
}

export function physicsOf(car: OpenCar): Physics {
  const physics = contentOf(car.archive, car.names.physics, physicsFormat);
  if (!physics)
    throw new PaddockError(`This car has no ${car.names.physics}.`, { code: 'car/member-missing' });
  return physics;
}

/** The `.cf` with these physics, and the spec sheet with the figures that they change. */
export function physicsMembers(car: OpenCar, physics: Physics, title?: string): Member[] {
  const { names } = car;
  const sheet = contentOf(car.archive, names.specSheet, tableFormat);
  const rows = { Name: title, ...changedRows(physicsOf(car), physics) };
  return [
    physicsFormat.toMember(names.physics, physics),
    ...(sheet ? [tableFormat.toMember(names.specSheet, withRows(sheet, rows))] : []),
  ];
}

/** The textures that the meshes among these members ask for. */
export function texturesNamedBy(members: readonly Member[]): string[] {
  return members
    .filter(({ tag }) => tag === meshFormat.tag)
    .flatMap((member) => meshFormat.fromMember(member).materials)
    .map(({ texture }) => texture.replace(/^=/, ''));
}

/** With these members replaced in their places, or added. Everything else keeps its bytes. */
export function withMembers(
  archive: Archive,
  changed: readonly Member[],
  removed: readonly string[] = [],
): Archive {
  const added = changed.filter(({ name }) => !findMember(archive, name));
  const members = archive.members.flatMap((member) => {
    const change = changed.find(({ name }) => sameName(name, member.name));
    if (change) return { ...member, tag: change.tag, version: change.version, payload: change.payload };
    return removed.some((name) => sameName(name, member.name)) ? [] : member;
  });
  const keepsOrder = added.length === 0 && members.length === archive.members.length;
  return keepsOrder ? { ...archive, members } : newArchive([...members, ...added], layoutOf(archive));
}

/** Lines of Paddock's own, under a heading, in a table that the game never asks for. */
export function recordMember(name: string, heading: string, lines: readonly string[]): Member {
  const rows = [heading, ...lines].map((line) => [line]);
  return tableFormat.toMember(name, newTable([1 + Math.max(...rows.map(([line]) => line.length))], rows));
}

/** No lines unless the record is there, under this heading. */
export function recordIn(archive: Pick<Archive, 'members'>, name: string, heading: string): string[] {
  const [first, ...lines] = contentOf(archive, name, tableFormat)?.rows.map(([line]) => line) ?? [];
  return first === heading ? lines : [];
}
