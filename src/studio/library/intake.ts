// What becomes of the files that are dropped on the library.
import { type NamedFile, baseName } from '../../base/files.ts';
import { counted, someOf } from '../../base/words.ts';
import { installPack } from '../game/install.tsx';
import { runTask, tell } from '../shell/activity.ts';
import { goTo } from '../shell/route.ts';
import { session } from '../shell/server.ts';
import { addToLibrary } from './entries.ts';
import { isPack } from './kinds.ts';
import { surveyor } from './survey.ts';

/** One at a time, since the worker gets a copy. */
async function worthShelving(files: readonly NamedFile[]): Promise<NamedFile[]> {
  const worthy: NamedFile[] = [];
  for (const file of files) if (isPack(file) || (await surveyor.isGameFile(file))) worthy.push(file);
  return worthy;
}

async function shelve(files: NamedFile[]): Promise<void> {
  const worthy = await runTask('Sorting files', () => worthShelving(files));
  if (!worthy) return;
  const added = worthy.map((file) => addToLibrary(file, 'dropped'));
  if (added.length === 1 && !isPack(added[0])) return goTo('file', added[0].id);
  if (added.length > 0) return tell('good', `Added ${counted(added.length, 'file')} to the library`);
  const names = someOf(files.map(({ name }) => baseName(name)));
  tell('warning', `Paddock found no game file in ${names || 'this pack'}`, [
    'Drop an outline on the track designer, a model on the car wizard, and a picture or a sound on the member that it replaces.',
  ]);
}

/** A pack is offered for installing where there is a game, and is otherwise opened into the library. */
export async function takePack(pack: NamedFile): Promise<void> {
  const name = baseName(pack.name);
  const files = await runTask(`Opening ${name}`, () => surveyor.openPack(pack));
  if (!files) return;
  if (session.game && (await installPack({ name, files }, { mayInspect: true })) !== 'inspect') return;
  await shelve(files.map((file) => ({ ...file, name: `${name}/${file.name}` })));
}

export const takeFiles = (files: NamedFile[]) =>
  files.length === 1 && isPack(files[0]) ? takePack(files[0]) : shelve(files);
