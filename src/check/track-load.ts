// What a track takes from the pools that it shares with the cars (docs/formats/viper-tracks.md).
import { isMeshNode } from '../formats/viper/graphics.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import type { Examination } from './examination.ts';
import type { AnyMesh } from './meshes.ts';
import { contentNamed } from './subjects.ts';
import type { Track } from './track.ts';

/** One for each mesh node and each obstacle. A node without materials makes no model. */
export function modelsOf({ graphics, objects = [] }: Track, examination: Examination): AnyMesh[] {
  const nodes = graphics?.nodes.filter(isMeshNode).filter(({ materials }) => materials.length > 0) ?? [];
  const obstacles = objects.flatMap((object) =>
    object.kind === 'obstacle' ? (contentNamed(examination, object.model, meshFormat) ?? []) : [],
  );
  return [...nodes, ...obstacles];
}
