import { type NamedFile, extensionOf, sameName, stemOf } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import { type CarMembers, carLimits, carMembers, carNameOf } from '../engine/car-members.ts';
import { type Member, archiveFormat } from '../formats/viper/archive.ts';
import { type ViperMesh, meshFormat } from '../formats/viper/mesh.ts';
import type { ResourceFormat } from '../formats/viper/resource.ts';
import type { Examination } from './examination.ts';
import { contentNamed, memberNamed, single } from './subjects.ts';

export interface Car {
  /** From the file's name. */
  name: string;
  names: CarMembers;
  members: Member[];
  has: (member: string) => boolean;
  read: <T>(member: string, format: ResourceFormat<T>) => T | undefined;
}

export const isCar = (fileName: string): boolean => extensionOf(fileName) === '.car';

/** The name that a car's members were made for, where that is not the name of its file. */
export function formerName(fileName: string, members: Member[]): string | undefined {
  const physics = members.filter(({ name }) => extensionOf(name) === '.cf').map(({ name }) => stemOf(name));
  return physics.length === 1 && !sameName(physics[0], carNameOf(fileName)) ? physics[0] : undefined;
}

/** `formerName` for any file: nothing unless it is a car whose members do not match its file's name. */
export function formerNameOfFile({ name, bytes }: NamedFile): string | undefined {
  return isCar(name) ? unlessRefused(() => formerName(name, archiveFormat.read(bytes).members)) : undefined;
}

/** The car that a file is. A renamed one is judged under its former name, since renaming has a rule of its own. */
export function carIn(examination: Examination): Car | undefined {
  const { file } = examination;
  const members = examination.as(archiveFormat)?.members;
  if (!members || !isCar(file.name)) return undefined;
  return examination.once(carIn, (): Car => {
    const name = formerName(file.name, members) ?? carNameOf(file.name);
    return {
      name,
      names: carMembers(name),
      members,
      has: (member) => memberNamed(examination, member) !== undefined,
      read: (member, format) => contentNamed(examination, member, format),
    };
  });
}

export const wholeCar = single(carIn);

/** The bodies, nearest first, with a gap where one is missing. */
export function bodiesOf({ read, names }: Car): (ViperMesh | undefined)[] {
  return Array.from({ length: carLimits.mostLods }, (_, lod) => read(names.body(lod), meshFormat));
}
