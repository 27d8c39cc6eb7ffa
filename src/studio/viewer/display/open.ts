import { PaddockError, within } from '../../../base/error.ts';
import type { NamedFile } from '../../../base/files.ts';
import { holdsTrack, trackMembers } from '../../../engine/track-file.ts';
import {
  type Archive,
  type Member,
  archiveFormat,
  findMember,
  newArchive,
} from '../../../formats/viper/archive.ts';
import { graphicsFormat } from '../../../formats/viper/graphics.ts';
import { groundFormat } from '../../../formats/viper/ground.ts';
import { lineFormat } from '../../../formats/viper/line.ts';
import { meshFormat } from '../../../formats/viper/mesh.ts';
import type { ResourceFormat } from '../../../formats/viper/resource.ts';
import { solidsFormat } from '../../../formats/viper/solids.ts';
import { newObject } from '../../../media/parts.ts';
import { texturesIn } from '../../../assets/archive-textures.ts';
import { type CarView, carNameIn } from '../../../assets/car.ts';
import { meshToParts } from '../../../assets/mesh.ts';
import type { Display } from './display.ts';
import { carDisplay, sceneDisplay } from './model.ts';
import { trackDisplay } from './track.ts';

interface DisplayRequest extends CarView {
  file: NamedFile;
  /** Only this member of the archive. */
  member?: string;
  /** Archives that lend textures and wheels. */
  shared?: readonly NamedFile[];
}

/** What can be shown alone, with the name under which a track holds each. */
const SHOWN_ALONE: [format: ResourceFormat<unknown>, nameInTrack?: string][] = [
  [meshFormat],
  [graphicsFormat, trackMembers.graphics],
  [groundFormat, trackMembers.ground],
  [solidsFormat, trackMembers.solids],
  [lineFormat, trackMembers.forward],
];

function memberDisplay(member: Member, lenders: Archive[]): Display {
  const name = SHOWN_ALONE.find(([{ tag }]) => tag === member.tag)?.[1];
  if (name) return trackDisplay(newArchive([{ ...member, name }]), lenders);
  const parts = meshToParts(meshFormat.fromMember(member), texturesIn(...lenders));
  return sceneDisplay({ objects: [newObject(member.name, parts)] });
}

function archiveDisplay(archive: Archive, shared: Archive[], { member, ...view }: DisplayRequest): Display {
  if (member !== undefined) {
    const found = findMember(archive, member);
    if (!found) throw new PaddockError(`There is no ${member} in this archive.`, { code: 'member/missing' });
    return memberDisplay(found, [archive, ...shared]);
  }
  if (holdsTrack(archive)) return trackDisplay(archive, shared);
  const car = carNameIn(archive);
  if (car === undefined)
    throw new PaddockError('This archive holds neither a track nor a car.', { code: 'view/nothing-to-show' });
  return carDisplay(archive, car, shared, view);
}

export function openDisplay(request: DisplayRequest): Promise<Display> {
  const { file, shared = [] } = request;
  const is = (format: Pick<ResourceFormat<unknown>, 'detect'>, { name, bytes }: NamedFile) =>
    format.detect(bytes, name);
  return within({ file: file.name }, async () => {
    const archives = shared
      .filter((each) => is(archiveFormat, each))
      .map(({ bytes }) => archiveFormat.read(bytes));
    if (is(archiveFormat, file)) return archiveDisplay(archiveFormat.read(file.bytes), archives, request);
    const format = SHOWN_ALONE.find(([each]) => is(each, file))?.[0];
    if (!format) return (await import('./pod.ts')).podDisplay(file);
    return memberDisplay(format.toMember(file.name, format.read(file.bytes).content), archives);
  });
}
