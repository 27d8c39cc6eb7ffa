// The car being made. It outlives the page, so that a look at the library loses nothing.
import { batch, computed, signal } from '@preact/signals';
import { type NamedFile, stemOf } from '../../base/files.ts';
import type { CarSummary } from '../../jobs/build-car.ts';
import { suggestCarName } from '../../car/name.ts';
import { type CarOptions, carOptions } from '../../car/project.ts';
import { addToLibrary } from '../library/entries.ts';
import { runTask } from '../shell/activity.ts';
import { confirm } from '../shell/dialogs.tsx';
import { goTo } from '../shell/route.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { connect } from '../work/connect.ts';
import { type Remark, withRemarks } from '../work/remarks.tsx';
import type { ModelFiles, default as wizardWorker } from './wizard.worker.ts';

export const STEPS = [
  ['alignment', 'Nose and wheels'],
  ['figures', 'Specifications'],
  ['build', 'Build'],
] as const;

/** Remedies name options by the labels of their fields. */
export const WORDING = { options: carOptions };

export const worker = connect<typeof wizardWorker>('wizard');

export const given = signal<ModelFiles>();
export const options = signal<CarOptions>({});
export const name = signal('');
export const step = signal<(typeof STEPS)[number][0]>('alignment');
/** The stage of the build under way. */
export const stage = signal<string>();

/** Is a new object whenever anything that goes into the car changes. */
const inputs = computed(() => ({ given: given.value, options: options.value, name: name.value }));
const lastBuild = signal<{
  of: object;
  result?: { file: NamedFile; summary: CarSummary };
  remarks: Remark[];
}>();
/** The build of the car as it is now, if there has been one. */
export const built = computed(() => (lastBuild.value?.of === inputs.value ? lastBuild.value : undefined));

const inLibrary = signal<object>();
const isUnsaved = () => !!given.value && inLibrary.value !== inputs.value;
guardUnsaved('wizard', isUnsaved);

/** The options as they stood when the model was chosen. */
let startingOptions = options.value;

type Section = 'body' | 'wheels';

/** Sets options of one section; those that are undefined are left for Paddock to choose. */
export function setOptions<Name extends Section>(section: Name, changes: CarOptions[Name]): void {
  options.value = { ...options.value, [section]: { ...options.value[section], ...changes } };
}

/** Keeps the specifications and clears the options of the old model, unless the new one brings its own. */
export async function chooseModel(next: ModelFiles, itsOptions?: CarOptions): Promise<void> {
  // Any other model could be a part of this car, dropped by mistake.
  const isSameSet = next.files === given.value?.files;
  const losesWork = isUnsaved() && (options.value !== startingOptions || !isSameSet);
  const warning = itsOptions
    ? 'The project takes the place of all that you have typed.'
    : 'The specifications stay. The name, and what you have said of the body and the wheels, do not.';
  if (losesWork && !(await confirm('Start on another model?', warning, 'Start again'))) return;
  const ofOldModel = { name: undefined, title: undefined, body: undefined, wheels: undefined };
  startingOptions = itsOptions ?? { ...options.value, ...ofOldModel };
  batch(() => {
    given.value = next;
    options.value = startingOptions;
    name.value = startingOptions.name ?? suggestCarName(stemOf(next.model));
    step.value = 'alignment';
  });
}

export async function takeFiles(files: NamedFile[]): Promise<void> {
  const earlier = given.value;
  const opened = await runTask('Opening the model', () => worker.open(files, earlier));
  if (!opened) return;
  if (opened.given.model === earlier?.model && !opened.options) given.value = opened.given;
  else await chooseModel(opened.given, opened.options);
}

export async function takeExample(): Promise<void> {
  const example = await runTask('Making the example', () => worker.example());
  if (example) await chooseModel(example.given, example.options);
}

export async function build(): Promise<void> {
  const of = inputs.value;
  const { given: files } = of;
  if (!files || stage.value) return;
  stage.value = 'Building';
  const outcome = await withRemarks((reporter) => worker.build(files, of.options, of.name, reporter), {
    ...WORDING,
    step: (text) => (stage.value = text),
  });
  batch(() => {
    lastBuild.value = { of, ...outcome };
    stage.value = undefined;
  });
}

/** Builds the car first, if it has changed since its last build. */
export async function addCarToLibrary(): Promise<void> {
  if (!built.value?.result) await build();
  const file = built.value?.result?.file;
  if (!file) return;
  inLibrary.value = inputs.value;
  goTo('file', addToLibrary(file).id);
}
