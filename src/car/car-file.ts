// An existing car, opened to be read or edited.
import { PaddockError, within } from '../base/error.ts';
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
import { physicsFormat } from '../formats/viper/physics.ts';
import type { ResourceFormat } from '../formats/viper/resource.ts';
import { carNameIn } from '../scene/car.ts';

export interface OpenCar {
  archive: Archive;
  /** The name that its members carry, which is the file's unless someone has renamed the file. */
  name: string;
  names: CarMembers;
  read<T>(format: ResourceFormat<T>, member: string): T | undefined;
}

export function openCar(file: NamedFile): OpenCar {
  return within({ file: file.name }, () => {
    const archive = archiveFormat.detect(file.bytes, file.name) ? archiveFormat.read(file.bytes) : undefined;
    const byFile = carNameOf(file.name);
    const name = archive && (findMember(archive, carMembers(byFile).physics) ? byFile : carNameIn(archive));
    if (!archive || name === undefined)
      throw new PaddockError('This is not a Viper Racing car.', { remedy: 'Give a .car file.' });
    const read = <T>(format: ResourceFormat<T>, member: string) => {
      const found = findMember(archive, member);
      return found && within({ file: file.name }, () => format.fromMember(found));
    };
    return { archive, name, names: carMembers(name), read };
  });
}

export function physicsOf({ archive, names }: OpenCar) {
  const member = findMember(archive, names.physics);
  if (!member) throw new PaddockError(`This car has no ${names.physics}.`);
  return physicsFormat.fromMember(member);
}

/** With these members replaced in their places, or added. Everything else keeps its bytes. */
export function withMembers(
  archive: Archive,
  changed: readonly Member[],
  removed: readonly string[] = [],
): Archive {
  const added = changed.filter(({ name }) => !findMember(archive, name));
  const members = archive.members.flatMap((member) => {
    const change = findMember({ members: [...changed] }, member.name);
    if (change) return { ...member, tag: change.tag, version: change.version, payload: change.payload };
    return removed.some((name) => sameName(name, member.name)) ? [] : member;
  });
  const keepsOrder = added.length === 0 && members.length === archive.members.length;
  return keepsOrder ? { ...archive, members } : newArchive([...members, ...added], layoutOf(archive));
}
