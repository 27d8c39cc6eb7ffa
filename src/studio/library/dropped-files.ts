// Handles files that are dropped on the studio.
import { type NamedFile, baseName } from '../../base/files.ts';
import { formatCount, formatSome } from '../../base/words.ts';
import { installPack } from '../game/install.tsx';
import { runTask, tell } from '../shell/activity.ts';
import { goTo } from '../shell/route.ts';
import { session } from '../shell/server.ts';
import { addToLibrary } from './entries.ts';
import { isPack } from './kinds.ts';
import { analyser } from './analysis.ts';

/** One at a time, since the worker gets a copy. */
async function gameFilesAmong(files: readonly NamedFile[]): Promise<NamedFile[]> {
  const gameFiles: NamedFile[] = [];
  for (const file of files) if (isPack(file) || (await analyser.isGameFile(file))) gameFiles.push(file);
  return gameFiles;
}

async function addGameFiles(files: NamedFile[]): Promise<void> {
  const gameFiles = await runTask('Sorting files', () => gameFilesAmong(files));
  if (!gameFiles) return;
  const added = gameFiles.map((file) => addToLibrary(file, 'dropped'));
  if (added.length === 1 && !isPack(added[0])) return goTo('file', added[0].id);
  if (added.length > 0) return tell('good', `Added ${formatCount(added.length, 'file')} to the library`);
  const names = formatSome(files.map(({ name }) => baseName(name)));
  tell('warning', `Paddock found no game file in ${names || 'this pack'}`, [
    'Drop an outline on the track designer, a model on the car wizard, and a picture or a sound on the member that it replaces.',
  ]);
}

/** A pack is offered for installing where there is a game, and is otherwise opened into the library. */
export async function takePack(pack: NamedFile): Promise<void> {
  const name = baseName(pack.name);
  const files = await runTask(`Opening ${name}`, () => analyser.openPack(pack));
  if (!files) return;
  if (session.game && (await installPack({ name, files }, { mayInspect: true })) !== 'inspect') return;
  await addGameFiles(files.map((file) => ({ ...file, name: `${name}/${file.name}` })));
}

export const takeFiles = (files: NamedFile[]) =>
  files.length === 1 && isPack(files[0]) ? takePack(files[0]) : addGameFiles(files);
