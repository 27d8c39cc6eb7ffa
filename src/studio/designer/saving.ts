// Files out of the designer.
import { isAbsolute, join, normalize } from 'pathe';
import { type NamedFile, baseName, isDeviceName, stemOf } from '../../base/files.ts';
import { encodeJson } from '../../base/text.ts';
import { PROJECT_FILE, SCHEMA_FILE } from '../../track/project/recognise.ts';
import { projectJsonSchema } from '../../track/project/schema.ts';
import { addToLibrary } from '../library/entries.ts';
import { goTo } from '../shell/route.ts';
import { saveFiles } from '../shell/save.ts';
import { session } from '../shell/server.ts';
import { download } from '../ui/files.ts';
import { type Design, design, markSaved, project, projectFile } from './design.ts';
import { built, currentBuild } from './preview.ts';

/** What the designer last read from each path of the opened folder or wrote to it, and for which loop. */
const lastOnDisk = new Map<string, { bytes: Uint8Array; generation: number }>();

export function rememberOnDisk({ name, bytes }: NamedFile, { generation }: Design): void {
  lastOnDisk.set(name, { bytes, generation });
}

/** Another loop is another track, which replaces a saved one only after a question. */
function expectedOnDisk(path: string, { generation }: Design): Uint8Array | undefined {
  const last = lastOnDisk.get(path);
  return last?.generation === generation ? last.bytes : undefined;
}

/** Of a project that came from the opened folder. */
export const pathInFolder = ({ home, name }: Design) => (home === undefined ? undefined : join(home, name));

/** A name for the track's files and its project's folder. */
function fileStem(): string {
  const { title, source } = project.value;
  const { name } = design.value;
  const words = title ?? stemOf(name === PROJECT_FILE ? (source ?? name) : name);
  const stem = (
    words
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['track']
  ).join('-');
  return isDeviceName(stem) ? `${stem}-track` : stem;
}

/** A model may name a picture by a path on its author's machine. The build also looks beside the project. */
function pathFromProject(written: string): string {
  const path = normalize(written);
  return isAbsolute(path) || path.startsWith('../') ? baseName(path) : path;
}

/** The project with all that it needs, by their paths in the opened folder. A new one gets a folder of its own. */
function filesOf(saved: Design): NamedFile[] {
  // Until a build has said which of the files it reads, all of them are kept.
  const sources = built.value?.of === saved ? built.value.preview.sources : saved.others;
  const files = [projectFile(saved), ...sources];
  if (saved.home === undefined && saved.text.includes(`./${SCHEMA_FILE}`))
    files.push({ name: SCHEMA_FILE, bytes: encodeJson(projectJsonSchema()) });
  const folder = saved.home ?? fileStem();
  return files.map(({ name, bytes }) => ({ name: join(folder, pathFromProject(name)), bytes }));
}

export async function saveProject(): Promise<void> {
  const saved = design.value;
  const files = session.folder ? filesOf(saved) : [projectFile(saved)];
  if (!(await saveFiles(files.map((file) => ({ ...file, was: expectedOnDisk(file.name, saved) }))))) return;
  for (const file of files) rememberOnDisk(file, saved);
  markSaved(saved);
}

/** The way out for edits when `paddock studio` has been closed. */
export const downloadProject = () => download(projectFile(design.value));

/** Waits for the build of any edit just made. If that fails, the page shows why. */
export async function openInLibrary(): Promise<void> {
  const file = await currentBuild();
  if (file) goTo('file', addToLibrary({ name: `${fileStem()}.tra`, bytes: file.bytes }).id);
}
