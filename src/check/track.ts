import type { Place } from '../base/error.ts';
import { extensionOf, sameName } from '../base/files.ts';
import { reversedLine } from '../engine/line-query.ts';
import { type ObjectRow, readObjects } from '../engine/objects.ts';
import { type SolidFinder, solidFinder } from '../engine/solid-finder.ts';
import { type Member, archiveFormat } from '../formats/viper/archive.ts';
import { type Graphics, graphicsFormat, isMeshNode } from '../formats/viper/graphics.ts';
import { type Ground, groundFormat } from '../formats/viper/ground.ts';
import { type Line, type LineNode, lineFormat } from '../formats/viper/line.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import type { ResourceFormat } from '../formats/viper/resource.ts';
import { type Solids, solidsFormat } from '../formats/viper/solids.ts';
import { tableFormat } from '../formats/viper/table.ts';
import type { Examination } from './examination.ts';
import type { AnyMesh } from './meshes.ts';
import { contentNamed, memberNamed, single } from './subjects.ts';

/** The game falls back on `dlatlong.ili` for a centre line, whatever its extension says. */
export const isCentreLine = ({ name }: Member): boolean =>
  extensionOf(name) === '.ild' || sameName(name, 'dlatlong.ili');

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

/** A part is absent when it is missing, unreadable, or too broken to ask anything of. */
export interface Track {
  members: Member[];
  graphics?: Graphics;
  ground?: Ground;
  solids?: Solids;
  findSolids: SolidFinder;
  objects?: ObjectRow[];
  centre?: Line;
  /** Forward and reversed; none without a centre line. */
  ways: Way[];
}

export function isTrack(examination: Examination): boolean {
  const extension = extensionOf(examination.file.name);
  if (!examination.as(archiveFormat) || extension === '.car' || extension === '.res') return false;
  return (
    ['.trk', '.tra'].includes(extension) ||
    ['track.grf', 'track.bpp'].some((name) => memberNamed(examination, name))
  );
}

function waysOf(centre: Line, read: (member: string) => Line | undefined): Way[] {
  const [forward, backward] = ['default.ili', 'rdefault.ili'].map((member) => {
    const line = read(member);
    return line && { line, member };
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
  const members = examination.as(archiveFormat)?.members;
  if (!members || !isTrack(examination)) return undefined;
  return examination.once(trackIn, () => {
    const read = <T>(name: string, format: ResourceFormat<T>) => contentNamed(examination, name, format);
    const centre = read('track.ild', lineFormat) ?? read('dlatlong.ili', lineFormat);
    const solids = read('track.sol', solidsFormat);
    const objectTable = read('track.obt', tableFormat);
    return {
      members,
      graphics: read('track.grf', graphicsFormat),
      ground: read('track.bpp', groundFormat),
      solids,
      findSolids: solidFinder(solids),
      objects: objectTable && readObjects(objectTable),
      centre,
      ways: centre ? waysOf(centre, (name) => read(name, lineFormat)) : [],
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
