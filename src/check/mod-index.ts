import crc32 from 'crc-32';
import { baseName } from '../base/files.ts';
import { archiveFormat } from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { isCar } from './car.ts';
import type { Examination } from './examination.ts';
import { texturesOf } from './meshes.ts';
import { every } from './subjects.ts';
import { modelsOf, trackIn } from './track.ts';

/** The game's own archives that are loaded in every race. */
const SHARED_ARCHIVES: readonly string[] = ['common.res', 'race.res'];

/** The members and textures of a checked archive, kept to find its conflicts with other mods. */
export interface ModIndex {
  file: string;
  kind: 'track' | 'car' | 'shared';
  /** A checksum of each member, by its name in lower case. */
  members: Map<string, number>;
  /** In lower case: those that its models name. */
  textures: string[];
}

function kindByName(file: string): ModIndex['kind'] | undefined {
  if (isCar(file)) return 'car';
  return SHARED_ARCHIVES.includes(baseName(file).toLowerCase()) ? 'shared' : undefined;
}

export function modIndexOf(examination: Examination): ModIndex | undefined {
  const file = examination.file.name;
  const track = trackIn(examination);
  const kind = track ? 'track' : kindByName(file);
  const archive = examination.as(archiveFormat);
  if (!archive || !kind) return undefined;
  const models = track
    ? modelsOf(track, examination)
    : [...every(meshFormat)(examination)].map(({ value }) => value.content);
  // Of two members with one name the first counts, and a track's own parts are asked for by no one else.
  const members = archive.members.toReversed().filter(({ name }) => !(track && /^track\./i.test(name)));
  return {
    file,
    kind,
    members: new Map(members.map(({ name, payload }) => [name.toLowerCase(), crc32.buf(payload)])),
    textures: [...texturesOf(models)],
  };
}
