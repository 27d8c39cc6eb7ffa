// The levels of detail in a car that exists, and the record of which of them Paddock made.
import crc32 from 'crc-32';
import { texturesIn } from '../assets/archive-textures.ts';
import { meshToParts } from '../assets/mesh.ts';
import { carLimits, carMembers, recordMembers } from '../engine/car-members.ts';
import { type Archive, type Member, findMember } from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { type CarMesh, meshOfParts } from './mesh/car-mesh.ts';
import { PaddockError } from '../base/error.ts';
import { type OpenCar, recordIn, recordMember } from './car-file.ts';
import { faceCount } from '../mesh/mesh.ts';

type Members = Pick<Archive, 'members'>;

/** The record's first row. Then comes each level's checksum, or a dash if it was made by hand. */
const HEADING = 'Paddock levels 1';

export const ALL_LEVELS = Array.from({ length: carLimits.mostLods }, (_, lod) => lod);

/** Those that the car has, nearest first. */
export function levelMeshes(archive: Members, car: string): CarMesh[] {
  const textures = texturesIn(archive);
  return ALL_LEVELS.flatMap((lod) => {
    const mesh = contentOf(archive, carMembers(car).body(lod), meshFormat);
    return mesh ? meshOfParts(meshToParts(mesh, textures)) : [];
  });
}

/** Of the shape and its mapping. Materials do not count, as renaming the car changes them. */
function levelChecksum(archive: Members, car: string, lod: number): string | undefined {
  const member = findMember(archive, carMembers(car).body(lod));
  if (member?.tag !== meshFormat.tag) return undefined;
  const { payload } = meshFormat.toMember(member.name, { ...meshFormat.fromMember(member), materials: [] });
  return (crc32.buf(payload) >>> 0).toString(16);
}

export function madeLevelsMember(
  archive: Members,
  car: string,
  made: readonly number[] = ALL_LEVELS,
): Member {
  const cells = ALL_LEVELS.map((lod) => (made.includes(lod) && levelChecksum(archive, car, lod)) || '-');
  return recordMember(recordMembers.levels, HEADING, cells);
}

/** The levels that are still as Paddock made them. */
export function madeLevels(archive: Members, car: string): number[] {
  const cells = recordIn(archive, recordMembers.levels, HEADING);
  return ALL_LEVELS.filter((lod) => cells[lod] && cells[lod] === levelChecksum(archive, car, lod));
}

export function nearestLevel({ archive, names }: OpenCar): CarMesh {
  const mesh = contentOf(archive, names.body(0), meshFormat);
  const body = meshOfParts(mesh ? meshToParts(mesh, texturesIn(archive)) : []);
  if (faceCount(body) > 0) return body;
  throw new PaddockError(`This car has no body in ${names.body(0)}.`, { code: 'car/member-missing' });
}
