import { type NamedFile, baseName } from '../../base/files.ts';
import type { FileSystem } from '../../install/file-system.ts';
import { type GameData, readGameData } from '../race/game-data.ts';

/** What a race takes from a game, given files of its data folder as the library has them. */
export function gameDataIn(files: readonly NamedFile[], trackName: string): Promise<GameData> {
  const byPath = new Map(files.map(({ name, bytes }) => [`/${baseName(name)}`, bytes]));
  const reading: Pick<FileSystem, 'list' | 'stat' | 'read'> = {
    list: async () => [...byPath.keys()].map(baseName),
    stat: async (path) => (byPath.has(path) ? { kind: 'file', size: 0, modified: 0 } : undefined),
    read: async (path) => byPath.get(path) ?? new Uint8Array(),
  };
  return readGameData(
    { fs: reading as FileSystem, layout: 'flat', root: '/', data: '/', engine: undefined },
    trackName,
  );
}
