// Files into and out of the designer.
import { dirname, join } from 'pathe';
import { useState } from 'preact/hooks';
import { within } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { inputLimits } from '../../base/limits.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import { SHORTEST_LAP_METRES } from '../../track/centreline/clean.ts';
import { isSceneInput } from '../../track/import/recognise.ts';
import { PROJECT_FILE, SCHEMA_FILE, isProjectFile } from '../../track/project/recognise.ts';
import { PROJECT_VERSION, projectJsonSchema } from '../../track/project/schema.ts';
import { addToLibrary } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { runTask, tell } from '../shell/activity.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { goTo } from '../shell/route.ts';
import { saveFiles } from '../shell/save.ts';
import { session } from '../shell/server.ts';
import { Button } from '../ui/controls.tsx';
import { Checkbox, NumberField, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { withoutFlags } from '../ui/page-advice.ts';
import { type Remark, Remarks, withRemarks } from '../work/remarks.tsx';
import { begin, change, design, isUnsaved, markSaved, project } from './design.ts';
import type { TraceOptions } from './designer.worker.ts';
import { built, projectFile, workshop } from './preview.ts';

const OUTLINE_EXTENSIONS = ['.csv', '.tsv', '.txt', '.geojson', '.json', '.gpx', '.kml', '.svg', '.ase'];
const COMPANION_EXTENSIONS = ['.png', '.jpg', '.jpeg', '.tga', '.bmp', '.mtl', '.bin'];

interface TraceDialogProps {
  name: string;
  remarks: Remark[];
  tried: TraceOptions;
  close: (options: TraceOptions | undefined) => void;
}

function TraceDialog({ name, remarks, tried, close }: TraceDialogProps) {
  const [options, setOptions] = useState(tried);
  const set = (changes: TraceOptions) => setOptions((before) => ({ ...before, ...changes }));
  const actions = (
    <>
      <Button onClick={() => close(undefined)}>Cancel</Button>
      <Button kind="primary" onClick={() => close(options)}>
        Trace it
      </Button>
    </>
  );
  return (
    <Dialog title={`Trace ${name}`} actions={actions} onClose={() => close(undefined)}>
      <Remarks remarks={remarks} />
      <div class="fields" style={{ '--field-width': '240px' }}>
        <NumberField
          label="Length of the lap"
          unit="m"
          hint="For a drawing, or an outline that is not in metres."
          value={options.length}
          least={SHORTEST_LAP_METRES}
          most={inputLimits.lapMetres.most}
          onChange={(length) => set({ length })}
          onClear={() => set({ length: undefined })}
        />
        <TextField
          label="Which line"
          hint="Its name or number, in a file with several."
          value={String(options.line ?? '')}
          onChange={(line) =>
            set({ line: /^\d+$/.test(line.trim()) ? Number(line) : line.trim() || undefined })
          }
        />
      </div>
      <Checkbox
        label="Join the pieces end to end"
        value={!!options.join}
        onChange={(join) => set({ join })}
      />
    </Dialog>
  );
}

/** Asks for what the outline does not say, until it can be read or the user gives up. */
async function openOutline(outline: NamedFile, tried: TraceOptions = {}): Promise<void> {
  const name = baseName(outline.name);
  const { result, remarks } = await withRemarks((reporter) => workshop.trace(outline, tried, reporter));
  if (result) {
    begin({ text: decodeText(result.bytes), name: PROJECT_FILE, others: [], home: undefined });
    return tell(
      'good',
      `Traced ${name}`,
      remarks.map(({ text }) => withoutFlags(text)),
    );
  }
  const options = await showDialog<TraceOptions | undefined>((close) => (
    <TraceDialog {...{ name, remarks, tried, close }} />
  ));
  if (options) await openOutline(outline, options);
}

/** The files, named by their paths from the folder of `main`. */
function besideOf(main: NamedFile, files: readonly NamedFile[]): NamedFile[] {
  const folder = main.name.slice(0, -baseName(main.name).length);
  return files
    .filter((file) => file !== main)
    .map(({ name, bytes }) => ({ name: name.startsWith(folder) ? name.slice(folder.length) : name, bytes }));
}

function openProject(file: NamedFile, files: readonly NamedFile[], home?: string): void {
  const text = within({ file: file.name }, () => decodeText(file.bytes));
  if (begin({ text, name: baseName(file.name), others: besideOf(file, files), home })) markSaved(text);
}

/** Opens a project where it lies. If it is open already with unsaved edits, those stay. */
export async function openFromFolder(entry: Entry): Promise<void> {
  const { home, name } = design.value;
  if (isUnsaved.value && home !== undefined && join(home, name) === entry.name) return;
  await runTask(`Opening ${entry.name}`, async () =>
    openProject(await entry.read(), [], dirname(entry.name)),
  );
}

function openModel(model: NamedFile, files: readonly NamedFile[]): void {
  const source = baseName(model.name);
  const text = `${JSON.stringify({ formatVersion: PROJECT_VERSION, source }, null, 2)}\n`;
  begin({
    text,
    name: PROJECT_FILE,
    home: undefined,
    others: [{ ...model, name: source }, ...besideOf(model, files)],
  });
}

/** The design's other files, with these added or in the place of those of the same name. */
export function withOthers(files: readonly NamedFile[]): NamedFile[] {
  return [
    ...files,
    ...design.value.others.filter((other) => !files.some(({ name }) => sameName(name, other.name))),
  ];
}

const hasExtension = ({ name }: NamedFile, extensions: string[]) => extensions.includes(extensionOf(name));

/** A project, a model or an outline, with any files that it names; or only files that the design names. */
export async function openFiles(given: readonly NamedFile[]): Promise<void> {
  const files = given.filter(({ name }) => !sameName(baseName(name), SCHEMA_FILE));
  const mains = files.filter((file) => !hasExtension(file, COMPANION_EXTENSIONS));
  const isNamed = ({ name }: NamedFile) => design.value.text.includes(`${baseName(name)}"`);
  const projectGiven = mains.find(isProjectFile);
  const model = mains.find(isSceneInput);
  if (projectGiven)
    await runTask(`Opening ${projectGiven.name}`, () => Promise.resolve(openProject(projectGiven, files)));
  else if (mains.every(isNamed)) addOthers(files);
  else if (model) openModel(model, files);
  else await openOutline(mains.find((file) => hasExtension(file, OUTLINE_EXTENSIONS)) ?? mains[0]);
}

function addOthers(files: readonly NamedFile[]): void {
  change({ others: withOthers(files) });
  tell('note', 'Kept for the project to use', [
    'To put a picture on the road or the sky, choose it under Pictures.',
  ]);
}

/** A name for the track's files and its project's folder. */
export function fileStem(): string {
  const { title, source } = project.value;
  const { name } = design.value;
  const words = title ?? stemOf(name === PROJECT_FILE ? (source ?? name) : name);
  return (
    words
      .normalize('NFD')
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .trim()
      .replace(/ +/g, '-') || 'track'
  );
}

/** In an opened folder, a new project gets a folder of its own, with all that it needs. */
export async function saveProject(): Promise<void> {
  const saved = design.value;
  const schema = {
    name: SCHEMA_FILE,
    bytes: encodeText(`${JSON.stringify(projectJsonSchema(), null, 2)}\n`),
  };
  // Until a build has said which of the files it reads, all of them are kept.
  const sources = built.value?.of === saved ? built.value.preview.sources : saved.others;
  const beside = [...(saved.text.includes(`./${SCHEMA_FILE}`) ? [schema] : []), ...sources];
  const files = session.folder
    ? [projectFile(saved), ...beside].map(({ name, bytes }) => ({
        name: join(saved.home ?? fileStem(), name),
        bytes,
      }))
    : [projectFile(saved)];
  if (await saveFiles(files)) markSaved(saved.text);
}

export function openInLibrary({ bytes }: NamedFile): void {
  goTo('file', addToLibrary({ name: `${fileStem()}.tra`, bytes }).id);
}
