// The track being designed. Its text is the only truth: every edit is an edit of the project file.
import { batch, computed, signal } from '@preact/signals';
import larkfield from '../../../examples/larkfield/track.jsonc';
import { type NamedFile, inputAmong, sameName } from '../../base/files.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import { newProjectFiles } from '../../track/project/new-project.ts';
import { PROJECT_FILE } from '../../track/project/recognise.ts';
import { readProject, upgradeFor } from '../../track/project/schema.ts';
import type { Props } from '../../track/props/schema.ts';
import { inPlainWords, tell } from '../shell/activity.ts';
import { UndoStack } from '../shell/undo-stack.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { fromFolder } from '../work/folder-files.ts';
import { planShape } from './plan-shape.ts';
import { withFields } from './project-text.ts';
import type { StretchKind } from './stretches.ts';

export interface Design {
  text: string;
  /** The project's file name, which is also its title when it has none. */
  name: string;
  /** Pictures and models that the project may name. */
  others: readonly NamedFile[];
  /** For a project from the opened folder, the path of the folder that it is in. */
  home?: string;
  /** Differs for each loop that is drawn or opened, so that the views know to frame it afresh. */
  generation: number;
}

export interface Selection {
  kind: 'points' | 'incidents' | StretchKind | keyof Props;
  index: number;
  /** Of a stretch that is held by one end. */
  end?: 'from' | 'to';
}

export type Tool = 'move' | 'draw' | 'start' | 'scale' | StretchKind | keyof Props;

const MOST_UNDO_STEPS = 200;

export const projectIn = (text: string) => readProject(encodeText(text));

function example(): Design {
  const { title = '', points = [] } = projectIn(larkfield);
  // With no width, so that the road takes that of whichever style is chosen.
  const [{ bytes }] = newProjectFiles(title, { points });
  return { text: decodeText(bytes), name: PROJECT_FILE, others: [], generation: 0 };
}

const first = example();
export const exampleText = first.text;
const history = new UndoStack<Design>();
history.push(first);
const saved = signal(first);
let generations = 0;

export const design = computed(() => history.current.value ?? first);
export const project = computed(() => projectIn(design.value.text));
export const shape = computed(() => planShape(project.value));
export const selection = signal<Selection>();
export const tool = signal<Tool>('move');

export const isSelected = ({ kind, index }: Selection) =>
  selection.value?.kind === kind && selection.value.index === index;

export const canUndo = computed(() => !!history.previous.value);
export const canRedo = computed(() => !!history.next.value);
export const isUnsaved = computed(
  () => design.value.text !== saved.value.text || design.value.others !== saved.value.others,
);
guardUnsaved('designer', () => isUnsaved.value);

export function markSaved(which: Design): void {
  saved.value = which;
}

export const projectFile = ({ name, text }: Design): NamedFile => ({ name, bytes: encodeText(text) });

/** Of a file that the project names: one that was given, or else one in its folder. */
export async function namedBytes(path: string): Promise<Uint8Array | undefined> {
  const { others, home } = design.value;
  const given = await inputAmong(projectFile(design.value), others).beside(path);
  return given ?? (home === undefined ? undefined : fromFolder(home, path));
}

/** The design's other files, with these added or in the place of those of the same name. */
export function withOthers(files: readonly NamedFile[]): NamedFile[] {
  const kept = design.value.others.filter((other) => !files.some(({ name }) => sameName(name, other.name)));
  return [...files, ...kept];
}

/** Makes one step that undo takes back. A project that would not be valid is refused, with the reason. */
export function change(changes: Partial<Design>): boolean {
  const next = { ...design.value, ...changes };
  try {
    projectIn(next.text);
  } catch (error) {
    tell('error', 'That is not a valid track project', [inPlainWords(error)]);
    return false;
  }
  history.push(next, MOST_UNDO_STEPS);
  return true;
}

/** `files` are those that the edit names. An old project is brought up to date by its first edit. */
export function edit(changed: (text: string) => string, files: readonly NamedFile[] = []): void {
  const before = withFields(design.value.text, [], upgradeFor(encodeText(design.value.text)));
  const text = changed(before);
  if (files.length > 0) change({ text, others: withOthers(files) });
  else if (text !== before) change({ text });
}

/** A different loop takes the place of this one, which undo brings back. */
export function begin(changes: Partial<Design>): boolean {
  return batch(() => {
    selection.value = undefined;
    tool.value = 'move';
    return change({ ...changes, generation: ++generations });
  });
}

function step(by: -1 | 1): void {
  batch(() => {
    if (history.move(by)) selection.value = undefined;
  });
}

export const undo = () => step(-1);
export const redo = () => step(1);
