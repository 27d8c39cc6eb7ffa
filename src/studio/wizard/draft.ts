// The car being made. It outlives the page, so that a look at the library loses nothing.
import { batch, computed, signal } from '@preact/signals';
import { type NamedFile, stemOf } from '../../base/files.ts';
import type { CarSummary } from '../../car/build.ts';
import { suggestCarName } from '../../car/name.ts';
import type { CarOptions } from '../../car/project.ts';
import { runTask } from '../shell/activity.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { connect } from '../work/connect.ts';
import { type Remark, withRemarks } from '../work/remarks.tsx';
import type { Bench, Given } from './wizard.worker.ts';

export const STEPS = ['Nose and wheels', 'Specifications', 'Build'] as const;

export const bench = connect<Bench>('wizard');

export const given = signal<Given>();
export const options = signal<CarOptions>({});
export const name = signal('');
export const step = signal(0);
/** The stage of the build under way. */
export const stage = signal<string>();

/** Is a new object whenever anything that goes into the car changes. */
const recipe = computed(() => ({ given: given.value, options: options.value, name: name.value }));
const lastBuild = signal<{
  of: object;
  result?: { file: NamedFile; summary: CarSummary };
  remarks: Remark[];
}>();
/** The build of the car as it is now, if there has been one. */
export const built = computed(() => (lastBuild.value?.of === recipe.value ? lastBuild.value : undefined));

const handedOver = signal<object>();
guardUnsaved('wizard', () => !!given.value && handedOver.value !== recipe.value);
export const markHandedOver = () => (handedOver.value = recipe.value);

type Section = 'body' | 'wheels' | 'physics' | 'paint';

/** Sets options of one section; those that are undefined are left for Paddock to choose. */
export function setOptions<Name extends Section>(section: Name, changes: CarOptions[Name]): void {
  options.value = { ...options.value, [section]: { ...options.value[section], ...changes } };
}

/** The specifications stay; what was said of the old model goes. */
export function chooseModel(
  next: Given,
  starting: CarOptions = {
    ...options.value,
    name: undefined,
    title: undefined,
    body: undefined,
    wheels: undefined,
  },
): void {
  batch(() => {
    given.value = next;
    options.value = starting;
    name.value = starting.name ?? suggestCarName(stemOf(next.model));
    step.value = 0;
  });
}

export async function takeFiles(files: NamedFile[]): Promise<void> {
  const earlier = given.value;
  const opened = await runTask('Opening the model', () => bench.open(files, earlier));
  if (!opened) return;
  if (opened.given.model === earlier?.model && !opened.options) given.value = opened.given;
  else chooseModel(opened.given, opened.options);
}

export async function takeExample(): Promise<void> {
  const example = await runTask('Making the example', () => bench.example());
  if (example) chooseModel(example.given, example.options);
}

export async function build(): Promise<void> {
  const of = recipe.value;
  const { given: files } = of;
  if (!files || stage.value) return;
  stage.value = 'Building';
  const outcome = await withRemarks(
    (reporter) => bench.build(files, of.options, of.name, reporter),
    (text) => (stage.value = text),
  );
  batch(() => {
    lastBuild.value = { of, ...outcome };
    stage.value = undefined;
  });
}
