import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Dialog } from '../ui/layout.tsx';

export const openDialog = signal<VNode>();

let latest: Promise<unknown> = Promise.resolve();

/** Shows a dialog, after any earlier one, until it calls `close`. Gives what it was closed with. */
export function showDialog<T>(render: (close: (result: T) => void) => VNode): Promise<T> {
  const closed = latest.then(async () => {
    const result = await new Promise<T>((close) => (openDialog.value = render(close)));
    openDialog.value = undefined;
    return result;
  });
  latest = closed;
  return closed;
}

/** Asks before something that cannot be taken back. `verb` is the label of the button that agrees. */
export const confirm = (title: string, text: string, verb: string) =>
  showDialog<boolean>((close) => (
    <Dialog title={title} verb={verb} onSubmit={() => close(true)} onCancel={() => close(false)}>
      <p>{text}</p>
    </Dialog>
  ));
