// Files into the designer.
import { signal } from '@preact/signals';
import { dirname } from 'pathe';
import { within } from '../../base/error.ts';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { isSceneInput } from '../../track/import/recognise.ts';
import { placeFolderOf } from '../../track/place/saved-place.ts';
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
  project,
  withOthers,
} from './design.ts';
import type { TraceOptions } from './designer.worker.ts';
import { setFields, setRealHeights } from './edits.ts';
import {
  type OutlineFiles,
  type PlaceFiles,
  isCompanion,
  mayBeInDegrees,
  sortedFiles,
} from './file-kinds.ts';
import { workshop } from './preview.ts';
import { pathInFolder, rememberOnDisk } from './saving.ts';
import { type Traced, traced, tracedAfterAsking } from './tracing.tsx';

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

/** What the open loop was traced from, if it was. */
const lastTrace = signal<{ generation: number; files: OutlineFiles; options: TraceOptions }>();
const traceOfDesign = () =>
  lastTrace.value?.generation === design.value.generation ? lastTrace.value : undefined;

export const canTraceAgain = () => !!traceOfDesign();
/** Whether a map and heights can be given to the design. */
export const hasPlace = () =>
  !!project.value.origin || mayBeInDegrees(project.value.source ?? traceOfDesign()?.files.outline.name);

async function openTraced(tracing: Traced | undefined): Promise<void> {
  if (!tracing || !(await open({ text: textOf(tracing.project), others: tracing.others }))) return;
  const { files, options } = tracing;
  lastTrace.value = { generation: design.value.generation, files, options };
  tell(
    'good',
    `Traced ${baseName(files.outline.name)}`,
    tracing.remarks.map(({ text }) => text),
  );
}

/** With another layout, or other options. */
export const traceAgain = () =>
  runTask('Tracing', async () => {
    const last = traceOfDesign();
    if (!last) return;
    const question = {
      tried: last.options,
      remarks: [],
      layouts: await workshop.layouts(last.files.outline),
    };
    await openTraced(await tracedAfterAsking(last.files, question));
  });

/** Points that were traced without a map or heights have lost their place, so they are traced again to get them. */
export const traceToRepeat = () =>
  design.value === untouched || !project.value.origin ? traceOfDesign() : undefined;

/** Gives the design a map or heights. */
export const addPlaceFiles = ({ map, heights = [] }: Partial<PlaceFiles>) =>
  runTask('Reading the place', async () => {
    const last = traceToRepeat();
    if (last) {
      const files = { ...last.files, ...(map && { map }), ...(heights.length > 0 && { heights }) };
      return openTraced(await traced(files, last.options));
    }
    const copy = ({ name, bytes }: NamedFile) => ({
      name: `${placeFolderOf(design.value.name)}/${baseName(name)}`,
      bytes,
    });
    if (map) setFields({ map: copy(map).name }, [], [copy(map)]);
    if (heights.length > 0) setRealHeights(heights.map(copy));
  });

function addOthers(files: readonly NamedFile[]): void {
  change({ others: withOthers(files) });
  tell('note', 'Kept for the project to use', [
    'To put a picture on the road or the sky, choose it under Surroundings, in Pictures.',
  ]);
}

/** A project, a model or an outline, with any files that it names; or only files that the design names. */
export function openFiles(given: readonly NamedFile[]): Promise<void> {
  return runTask('Opening', async () => {
    const files = given.filter(({ name }) => !sameName(baseName(name), SCHEMA_FILE));
    const mains = files.filter((file) => !isCompanion(file));
    const isNamed = ({ name }: NamedFile) => design.value.text.includes(`${baseName(name)}"`);
    const [projectFile, model] = [mains.find(isProjectFile), mains.find(isSceneInput)];
    const { outline, ...place } = sortedFiles(files);
    if (projectFile) return openProject(projectFile, besideOf(projectFile, files));
    if (!outline && hasPlace() && !place.heights.every(isNamed)) return addPlaceFiles(place);
    if (mains.every(isNamed)) return addOthers(files);
    if (model) return openModel(model, files);
    if (outline) return openTraced(await traced({ outline, ...place }));
    tell('warning', 'This track has no place on Earth', [
      'Drop the heights together with a map or a GPS lap.',
    ]);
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
