// Files into the designer.
import { dirname } from 'pathe';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import { within } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { isSceneInput } from '../../track/import/recognise.ts';
import { PROJECT_FILE, SCHEMA_FILE, isProjectFile } from '../../track/project/recognise.ts';
import { PROJECT_VERSION } from '../../track/project/schema.ts';
import type { Entry } from '../library/entry.ts';
import { runTask, tell } from '../shell/activity.ts';
import { confirm } from '../shell/dialogs.tsx';
import { goTo } from '../shell/route.ts';
import {
  type Design,
  begin,
  change,
  design,
  exampleText,
  isUnsaved,
  markSaved,
  withOthers,
} from './design.ts';
import { pathInFolder, rememberOnDisk } from './saving.ts';
import { traced } from './tracing.tsx';

const OUTLINE_EXTENSIONS = [
  '.csv',
  '.tsv',
  '.txt',
  '.geojson',
  '.json',
  '.gpx',
  '.kml',
  '.kmz',
  '.nmea',
  '.vbo',
  '.tcx',
  '.fit',
  '.svg',
  '.ase',
];
const COMPANION_EXTENSIONS = [...IMAGE_EXTENSIONS, '.mtl', '.bin'];

/** The design as it came from its files, when it held nothing that they do not. */
let untouched: Design | undefined;

/** Puts another track in the place of this one, and gives whether that was done. */
async function open(next: Partial<Design>): Promise<boolean> {
  const warning = 'The track in the designer has edits that are not saved.';
  const losesWork = isUnsaved.value && design.value !== untouched;
  if (losesWork && !(await confirm('Discard your edits?', warning, 'Discard'))) return false;
  if (!begin({ name: PROJECT_FILE, others: [], home: undefined, ...next })) return false;
  untouched = design.value;
  return true;
}

/** Starts on a track that belongs to no folder yet. */
export async function openNewTrack(): Promise<void> {
  if (!(await open({ text: exampleText }))) return;
  markSaved(design.value);
  goTo('designer');
}

/** The files, named by their paths from the folder of `main`. */
function besideOf(main: NamedFile, files: readonly NamedFile[]): NamedFile[] {
  const folder = main.name.slice(0, -baseName(main.name).length);
  return files
    .filter((file) => file !== main)
    .map(({ name, bytes }) => ({ name: name.startsWith(folder) ? name.slice(folder.length) : name, bytes }));
}

const textOf = ({ name, bytes }: NamedFile) => within({ file: name }, () => decodeText(bytes));

async function openProject(file: NamedFile, others: readonly NamedFile[], home?: string): Promise<void> {
  if (!(await open({ text: textOf(file), name: baseName(file.name), others, home }))) return;
  markSaved(design.value);
  if (home !== undefined) rememberOnDisk(file, design.value);
}

async function openModel(model: NamedFile, files: readonly NamedFile[]): Promise<void> {
  const source = baseName(model.name);
  await open({
    text: `${JSON.stringify({ formatVersion: PROJECT_VERSION, source }, null, 2)}\n`,
    others: [{ ...model, name: source }, ...besideOf(model, files)],
  });
}

async function openOutline(outline: NamedFile): Promise<void> {
  const tracing = await traced(outline);
  if (!tracing || !(await open({ text: textOf(tracing.project), others: tracing.others }))) return;
  const details = tracing.remarks.map(({ text }) => text);
  tell('good', `Traced ${baseName(outline.name)}`, details);
}

function addOthers(files: readonly NamedFile[]): void {
  change({ others: withOthers(files) });
  tell('note', 'Kept for the project to use', [
    'To put a picture on the road or the sky, choose it under Pictures.',
  ]);
}

const hasExtension = ({ name }: NamedFile, extensions: string[]) => extensions.includes(extensionOf(name));

/** A project, a model or an outline, with any files that it names; or only files that the design names. */
export function openFiles(given: readonly NamedFile[]): Promise<void> {
  return runTask('Opening', async () => {
    const files = given.filter(({ name }) => !sameName(baseName(name), SCHEMA_FILE));
    const mains = files.filter((file) => !hasExtension(file, COMPANION_EXTENSIONS));
    const isNamed = ({ name }: NamedFile) => design.value.text.includes(`${baseName(name)}"`);
    const [project, model] = [mains.find(isProjectFile), mains.find(isSceneInput)];
    if (project) return openProject(project, besideOf(project, files));
    if (mains.every(isNamed)) return addOthers(files);
    if (model) return openModel(model, files);
    return openOutline(mains.find((file) => hasExtension(file, OUTLINE_EXTENSIONS)) ?? mains[0]);
  });
}

const isOpen = (entry: Entry) => pathInFolder(design.value) === entry.name;

/** Opens a project where it lies. */
export async function openFromFolder(entry: Entry): Promise<void> {
  if (isOpen(entry)) return;
  await runTask(`Opening ${entry.name}`, async () =>
    openProject(await entry.read(), [], dirname(entry.name)),
  );
}

/** Takes up what another program has written to the open project. With edits here, the next save asks instead. */
export function followDisk(entry: Entry): Promise<void> {
  return runTask(`Reading ${entry.name}`, async () => {
    const file = await entry.read();
    const text = textOf(file);
    if (!isOpen(entry) || isUnsaved.value || text === design.value.text || !change({ text })) return;
    markSaved(design.value);
    rememberOnDisk(file, design.value);
  });
}
