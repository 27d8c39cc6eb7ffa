// Keeps a compiled track in step with the design.
import { computed, effect, signal } from '@preact/signals';
import { proxy } from 'comlink';
import type { NamedFile } from '../../base/files.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { trackOptions } from '../../track/project/schema.ts';
import { connect } from '../work/connect.ts';
import { type Remark, withRemarks } from '../work/remarks.tsx';
import { type Design, design, project, projectFile, shape } from './design.ts';
import type { Preview, Workshop } from './designer.worker.ts';
import { metresAlong } from './plan-shape.ts';
import { lapPlace } from './props.ts';
import { placedStretches } from './stretches.ts';

export const workshop = connect<Workshop>('designer');

/** The last track that could be built, which stays on show while the design has a fault. */
export const built = signal<{ of: Design; preview: Preview; file: NamedFile }>();
/** The track being built, on show while its lines are rehearsed. It is not one to save or drive. */
export const draft = signal<{ of: Design; file: NamedFile }>();
/** What the last build said, whether or not it worked. */
export const outcome = signal<{ of: Design; remarks: Remark[] }>();
/** The stage of the build under way. */
export const stage = signal<string>();

/** The last build of this loop. */
export const lastPreview = computed(() =>
  built.value?.of.generation === design.value.generation ? built.value.preview : undefined,
);

/** Its centre line on the plan, from the start line. */
export const builtLap = computed(() => {
  const [preview, { factor }] = [lastPreview.value, shape.value];
  const places = preview?.centre.nodes.map(({ distance }) => lapPlace(preview, distance)) ?? [];
  return places.map(([x, z]): Vec2 => [x / factor, z / factor]);
});

export const startPlace = computed(() => {
  const { start, points } = project.value;
  return Array.isArray(start) && points && !shape.value.isOpen ? start : builtLap.value.at(0);
});

/** Where the metres of sections count from. On a stage that is its first point. */
export const startMetres = computed(() =>
  startPlace.value && shape.value.curve.length > 0 && !shape.value.isOpen
    ? metresAlong(shape.value, startPlace.value)
    : 0,
);

export const stretches = computed(() => placedStretches(project.value, shape.value, startMetres.value));

async function build(of: Design): Promise<void> {
  stage.value = 'Building';
  let isOvertaken = false as boolean;
  function showDraft(bytes: Uint8Array): boolean {
    // A draft lacks the heights that a new loop's first view needs.
    if (lastPreview.value) draft.value = { of, file: { name: 'your track', bytes } };
    isOvertaken = design.value !== of;
    return !isOvertaken;
  }
  const { result: preview, remarks } = await withRemarks(
    (reporter) => workshop.build(projectFile(of), of, reporter, proxy(showDraft)),
    { options: trackOptions, step: (text) => (stage.value = text) },
  );
  if (preview) built.value = { of, preview, file: { name: 'your track', bytes: preview.bytes } };
  if (!isOvertaken) [draft.value, outcome.value] = [undefined, { of, remarks }];
  stage.value = undefined;
}

/** One build at a time: edits made meanwhile are all caught up by the next. Gives the way to stop. */
export const keepBuilding = (): (() => void) =>
  effect(() => {
    if (stage.value === undefined && (outcome.value?.of !== design.value || draft.value))
      void build(design.value);
  });

/** The track of the design as it is now, once its build has ended; nothing if that failed. */
export function currentBuild(): Promise<NamedFile | undefined> {
  return new Promise((resolve) => {
    effect(function () {
      if (outcome.value?.of !== design.value) return;
      resolve(built.value?.of === design.value ? built.value.file : undefined);
      this.dispose();
    });
  });
}
