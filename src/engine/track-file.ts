// An existing track, opened to be read (docs/formats/viper-tracks.md).
import { PaddockError } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { memoise } from '../base/memoise.ts';
import { type Archive, archiveFormat, findMember } from '../formats/viper/archive.ts';
import { graphicsFormat } from '../formats/viper/graphics.ts';
import { groundFormat } from '../formats/viper/ground.ts';
import { lineFormat } from '../formats/viper/line.ts';
import { type ResourceFormat, contentOf } from '../formats/viper/resource.ts';
import { setupFormat } from '../formats/viper/setup.ts';
import { solidsFormat } from '../formats/viper/solids.ts';
import { stampFormat } from '../formats/viper/stamp.ts';
import { type Table, tableFormat } from '../formats/viper/table.ts';
import { readCameras } from './cameras.ts';
import { readObjects, readTitle } from './objects.ts';

/** The names that the game looks for in every track. The sky tiles are listed in `assets/sky.ts`. */
export const trackMembers = {
  graphics: 'track.grf',
  ground: 'track.bpp',
  solids: 'track.sol',
  worldPlane: 'track.bsp',
  objects: 'track.obt',
  cameras: 'camera.tab',
  centre: 'track.ild',
  /** The game takes this for the centre line of a track that has none. */
  spareCentre: 'dlatlong.ili',
  forward: 'default.ili',
  reverse: 'rdefault.ili',
  aiSetup: 'aidef.ccs',
  map: 'Trackmap.stp',
} as const;

/** Gives a member's content, or nothing if the track is to be taken as lacking it. */
type ReadMember = <T>(archive: Archive, name: string, format: ResourceFormat<T>) => T | undefined;

function readersOf(archive: Archive, read: ReadMember) {
  const member = <T>(part: keyof typeof trackMembers, format: ResourceFormat<T>) =>
    read(archive, trackMembers[part], format);
  const rows = <T>(part: 'objects' | 'cameras', parse: (table: Table) => T) => {
    const table = member(part, tableFormat);
    return table && parse(table);
  };
  return {
    graphics: () => member('graphics', graphicsFormat),
    ground: () => member('ground', groundFormat),
    solids: () => member('solids', solidsFormat),
    objects: () => rows('objects', readObjects),
    cameras: () => rows('cameras', readCameras),
    centre: () => member('centre', lineFormat) ?? member('spareCentre', lineFormat),
    forward: () => member('forward', lineFormat),
    reverse: () => member('reverse', lineFormat),
    aiSetup: () => member('aiSetup', setupFormat),
    map: () => member('map', stampFormat),
  };
}

type Readers = ReturnType<typeof readersOf>;
export type TrackParts = { [Part in keyof Readers]: NonNullable<ReturnType<Readers[Part]>> };

/** Each part is read when it is first asked for, so a damaged one stops only those who need it. */
export interface OpenTrack {
  archive: Archive;
  get: <Part extends keyof TrackParts>(part: Part) => TrackParts[Part] | undefined;
  /** Refuses a track without this part. */
  need: <Part extends keyof TrackParts>(part: Part) => TrackParts[Part];
}

/** The title that Paddock gave a track when it built it. */
export function titleOfTrack(source: NamedFile | Archive): string | undefined {
  const table = contentOf(archiveIn(source), trackMembers.objects, tableFormat);
  return table && readTitle(table);
}

export const holdsTrack = (archive: Pick<Archive, 'members'>): boolean =>
  [trackMembers.graphics, trackMembers.ground].some((name) => findMember(archive, name));

function archiveIn(source: NamedFile | Archive): Archive {
  if ('members' in source) return source;
  if (archiveFormat.detect(source.bytes, source.name)) return archiveFormat.read(source.bytes);
  throw new PaddockError('This is not a Viper Racing track.', {
    code: 'track/not-a-track',
    remedy: 'Give a .tra or .trk file.',
  });
}

export function openTrack(source: NamedFile | Archive, read: ReadMember = contentOf): OpenTrack {
  const archive = archiveIn(source);
  const readers = readersOf(archive, read);
  const get = memoise((part: keyof TrackParts) => readers[part]()) as OpenTrack['get'];
  return {
    archive,
    get,
    need(part) {
      const content = get(part);
      if (content) return content;
      throw new PaddockError(`There is no ${trackMembers[part]}, so this is not a whole track.`, {
        code: 'track/member-missing',
        remedy: 'Give a .tra or .trk file.',
      });
    },
  };
}
