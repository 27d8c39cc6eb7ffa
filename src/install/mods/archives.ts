import { type NamedFile, extensionOf, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { Examination } from '../../check/examination.ts';
import { everyMesh, vertexCountOf } from '../../check/meshes.ts';
import { type Member, readArchive } from '../../formats/viper/archive.ts';
import { type Game, listGameFiles, locate } from '../game.ts';
import { readHistory } from '../history.ts';
import { readModStates } from './status.ts';

/** An archive that the game can load. */
export interface GameArchive extends NamedFile {
  /** Views of `bytes`. None if it is damaged. */
  members: Member[];
  /** Why it cannot be read. */
  damage?: string;
  isAddOn: boolean;
  /** The add-on's name, where Paddock or another tool recorded one. */
  mod?: string;
}

/** One at a time, as together they are large. The game never opens a `.trk` that is no slot's. */
export async function* gameArchives(game: Game): AsyncGenerator<GameArchive> {
  const { tracks, cars } = await readModStates(game, await readHistory(game));
  for (const name of await listGameFiles(game, '.res', '.car', '.trk')) {
    const path = await locate(game, name);
    const known = [...tracks, ...cars].find(({ file }) => sameName(file, name));
    if ((extensionOf(name) === '.trk' && !known) || (await game.fs.stat(path))?.kind !== 'file') continue;
    const bytes = await game.fs.read(path);
    const isAddOn = known !== undefined && known.state !== 'stock';
    let damage: string | undefined;
    const archive = unlessRefused(
      () => readArchive(bytes),
      ({ problem }) => (damage = problem),
    );
    yield { name, bytes, members: archive?.members ?? [], damage, isAddOn, mod: known?.addOn };
  }
}

/** The archive's largest mesh, if it has more vertices than `most`. */
export function meshOver(
  archive: NamedFile,
  most: number,
): { member?: string; vertices: number } | undefined {
  return Array.from(everyMesh(new Examination(archive)), ({ value, member }) => ({
    member,
    vertices: vertexCountOf(value.mesh),
  }))
    .filter(({ vertices }) => vertices > most)
    .sort((a, b) => b.vertices - a.vertices)
    .at(0);
}
