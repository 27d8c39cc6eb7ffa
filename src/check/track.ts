import type { Place } from '../base/error.ts';
import { extensionOf, sameName } from '../base/files.ts';
import { reversedLine } from '../engine/line-query.ts';
import { type SolidFinder, solidFinder } from '../engine/solid-finder.ts';
import {
  type OpenTrack,
  type TrackParts,
  holdsTrack,
  openTrack,
  trackMembers,
} from '../engine/track-file.ts';
import { type Member, archiveFormat } from '../formats/viper/archive.ts';
import { isMeshNode } from '../formats/viper/graphics.ts';
import type { Line, LineNode } from '../formats/viper/line.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import type { Examination } from './examination.ts';
import type { AnyMesh } from './meshes.ts';
import { contentNamed, single } from './subjects.ts';

/** The game falls back on `dlatlong.ili` for a centre line, whatever its extension says. */
export const isCentreLine = ({ name }: Member): boolean =>
  extensionOf(name) === '.ild' || sameName(name, trackMembers.spareCentre);

/** Where a line's node is, in its member and in the world. */
export const placeOfNode = (nodes: readonly LineNode[], index: number, field?: keyof LineNode): Place => ({
  field: `nodes[${index}]${field ? `.${field}` : ''}`,
  position: [nodes[index].x, 0, nodes[index].z],
});

/** A race in one direction, with the lines that the game would load for it. */
export interface Way {
  /** For messages: empty, or ` in a reversed race`. */
  when: string;
  centre: Line;
  racing?: { line: Line; member: string };
}

/** A part is absent when it is missing, unreadable, or has broken a rule that blocks. */
export interface Track extends Partial<Omit<TrackParts, 'forward' | 'reverse' | 'map'>> {
  members: Member[];
  findSolids: SolidFinder;
  /** Forward and reversed; none without a centre line. */
  ways: Way[];
}

export function isTrack(examination: Examination): boolean {
  const extension = extensionOf(examination.file.name);
  const archive = examination.as(archiveFormat);
  if (!archive || extension === '.car' || extension === '.res') return false;
  return ['.trk', '.tra'].includes(extension) || holdsTrack(archive);
}

function waysOf(centre: Line, { get }: OpenTrack): Way[] {
  const [forward, backward] = (['forward', 'reverse'] as const).map((part) => {
    const line = get(part);
    return line && { line, member: trackMembers[part] };
  });
  return [
    { when: '', centre, racing: forward },
    {
      when: ' in a reversed race',
      centre: reversedLine(centre),
      racing: backward ?? (forward && { ...forward, line: reversedLine(forward.line) }),
    },
  ];
}

/** The track that a file is. Ask only after the rules for single members have run. */
export function trackIn(examination: Examination): Track | undefined {
  const archive = examination.as(archiveFormat);
  if (!archive || !isTrack(examination)) return undefined;
  return examination.once(trackIn, () => {
    const track = openTrack(archive, (_, name, format) => contentNamed(examination, name, format));
    const [centre, solids] = [track.get('centre'), track.get('solids')];
    return {
      members: archive.members,
      graphics: track.get('graphics'),
      ground: track.get('ground'),
      solids,
      findSolids: solidFinder(solids),
      objects: track.get('objects'),
      cameras: track.get('cameras'),
      aiSetup: track.get('aiSetup'),
      centre,
      ways: centre ? waysOf(centre, track) : [],
    };
  });
}

export const wholeTrack = single(trackIn);

/** What a track takes from the pool of models: one for each obstacle, and each mesh node that has materials. */
export function modelsOf({ graphics, objects = [] }: Track, examination: Examination): AnyMesh[] {
  const nodes = graphics?.nodes.filter(isMeshNode).filter(({ materials }) => materials.length > 0) ?? [];
  const obstacles = objects.flatMap((object) =>
    object.kind === 'obstacle' ? (contentNamed(examination, object.model, meshFormat) ?? []) : [],
  );
  return [...nodes, ...obstacles];
}
