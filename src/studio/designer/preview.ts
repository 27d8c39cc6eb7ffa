// Keeps a compiled track in step with the design.
import { effect, signal } from '@preact/signals';
import { proxy } from 'comlink';
import type { NamedFile } from '../../base/files.ts';
import { trackOptions } from '../../track/project/schema.ts';
import { connect } from '../work/connect.ts';
import { type Remark, withRemarks } from '../work/remarks.tsx';
import { type Design, design, projectFile } from './design.ts';
import type { Preview, Workshop } from './designer.worker.ts';

export const workshop = connect<Workshop>('designer');

/** The last track that could be built, which stays on show while the design has a fault. */
export const built = signal<{ of: Design; preview: Preview; file: NamedFile }>();
/** The track being built, on show while its lines are rehearsed. It is not one to save or drive. */
export const draft = signal<{ of: Design; file: NamedFile }>();
/** What the last build said, whether or not it worked. */
export const outcome = signal<{ of: Design; remarks: Remark[] }>();
/** The stage of the build under way. */
export const stage = signal<string>();

async function build(of: Design): Promise<void> {
  stage.value = 'Building';
  const showDraft = (bytes: Uint8Array) => void (draft.value = { of, file: { name: 'your track', bytes } });
  const { result: preview, remarks } = await withRemarks(
    (reporter) => workshop.build(projectFile(of), of, reporter, proxy(showDraft)),
    { options: trackOptions, step: (text) => (stage.value = text) },
  );
  if (preview) built.value = { of, preview, file: { name: 'your track', bytes: preview.bytes } };
  draft.value = undefined;
  outcome.value = { of, remarks };
  stage.value = undefined;
}

/** One build at a time: edits made meanwhile are all caught up by the next. Gives the way to stop. */
export const keepBuilding = (): (() => void) =>
  effect(() => {
    if (stage.value === undefined && outcome.value?.of !== design.value) void build(design.value);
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
