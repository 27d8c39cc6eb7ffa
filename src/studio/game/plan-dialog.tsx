// A game folder changes only through a plan that the user has read.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Remark, collectRemarks } from '../../base/reporter.ts';
import { PaddockError } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { type Effect, type Preview, doesNothing } from '../../install/plan.ts';
import type { ChangeRequest } from '../../jobs/studio/game-service.ts';
import { refreshFolder } from '../library/entries.ts';
import { type Tone, runTask, tell } from '../shell/activity.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { askServer } from '../shell/server.ts';
import { Dialog, ErrorNotice, Loaded, Notice, RemarkNotices } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import { forPage } from '../ui/wording.ts';
import { useAsync } from '../work/use-async.ts';
import { gameRevision } from './game.tsx';

const TONES: Partial<Record<Effect['action'], Tone>> = {
  add: 'good',
  restore: 'good',
  replace: 'warning',
  change: 'note',
  remove: 'error',
};

const effectCells = ({ action, path, why }: Effect) => [
  <span class={`badge ${TONES[action] ?? ''}`}>{action}</span>,
  path,
  <span class="muted">{why}</span>,
];

function PlanView({ preview }: { preview: Preview }) {
  const { title, effects, undone, conflicts, warnings, notes } = preview;
  const ended = undone.length > 1 ? undone.map((change) => `This ends: ${change}`) : [];
  return (
    <>
      <h3>{doesNothing(preview) ? 'Nothing needs changing.' : title}</h3>
      <RemarkNotices tone="warning" remarks={[...conflicts, ...warnings]} />
      {effects.length > 0 && <Table label="Plan" class="plan-effects" rows={effects.map(effectCells)} />}
      {ended.map((text) => (
        <Notice key={text} tone="note">
          {text}
        </Notice>
      ))}
      <RemarkNotices tone="note" remarks={notes} />
    </>
  );
}

const changedMeanwhile = () =>
  new PaddockError('The folder changed meanwhile, so nothing was done. Read the plan again.', {
    code: 'journal/changed-meanwhile',
  });

interface PlanDialogProps {
  title: string;
  /** The label of the button that goes ahead. */
  verb: string;
  change: ChangeRequest;
  files?: readonly NamedFile[];
  /** Choices that go above the plan. */
  children?: ComponentChildren;
  otherAction?: ComponentChildren;
  onClose: (wasApplied: boolean) => void;
}

export function PlanDialog({ title, verb, change, files, children, otherAction, onClose }: PlanDialogProps) {
  const [isApplying, setApplying] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const key = JSON.stringify(change);
  const planned = useAsync(
    async () => ({ key, preview: await askServer('preview', change, files) }),
    [key, gameRevision.value],
  );
  const shown = planned.isBusy || planned.value?.key !== key ? undefined : planned.value.preview;

  async function apply(preview: Preview): Promise<void> {
    setApplying(true);
    const remarks: Remark[] = [];
    const reporter = collectRemarks({ notes: remarks, warnings: remarks });
    try {
      if (!(await askServer('apply', { change, shown: preview }, files, reporter))) throw changedMeanwhile();
      const details = remarks.map((remark) => forPage(remark));
      tell(details.length > 0 ? 'warning' : 'good', `Done: ${preview.title}`, details);
      onClose(true);
    } catch (error) {
      setFailure(error);
    }
    setApplying(false);
    gameRevision.value++;
    await runTask('Reading the folder', refreshFolder);
  }

  const actions = (
    <>
      {otherAction}
      <span class="grow" />
      {(isApplying || (planned.isBusy && planned.value)) && <span class="spinner" />}
    </>
  );
  return (
    <Dialog
      title={title}
      verb={verb}
      actions={actions}
      onSubmit={shown && !isApplying && !doesNothing(shown) ? () => apply(shown) : undefined}
      onCancel={isApplying ? undefined : () => onClose(false)}
    >
      {failure !== undefined && <ErrorNotice error={failure} />}
      {children}
      <Loaded from={planned}>{({ preview }) => <PlanView preview={preview} />}</Loaded>
    </Dialog>
  );
}

/** Shows the plan for a change, and gives whether the user had it carried out. */
export function propose(title: string, verb: string, change: ChangeRequest): Promise<boolean> {
  return showDialog<boolean>((close) => (
    <PlanDialog title={title} verb={verb} change={change} onClose={close} />
  ));
}
