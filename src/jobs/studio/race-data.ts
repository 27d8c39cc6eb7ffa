import { type NamedFile, baseName } from '../../base/files.ts';
import type { FileSystem } from '../../install/file-system.ts';
import { type GameData, readGameData } from '../race/game-data.ts';

/** What a race takes from a game, given files of its data folder as the library has them. */
export function gameDataIn(files: readonly NamedFile[], trackName: string): Promise<GameData> {
  const byPath = new Map(files.map(({ name, bytes }) => [`/${baseName(name)}`, bytes]));
  const reading: Pick<FileSystem, 'list' | 'stat' | 'read'> = {
    list: () => Promise.resolve([...byPath.keys()].map(baseName)),
    stat: (path) => Promise.resolve(byPath.has(path) ? { kind: 'file', size: 0, modified: 0 } : undefined),
    read: (path) => Promise.resolve(byPath.get(path) ?? new Uint8Array()),
  };
  return readGameData(
    { fs: reading as FileSystem, layout: 'flat', root: '/', data: '/', engine: undefined },
    trackName,
  );
}
