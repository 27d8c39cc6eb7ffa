import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Button } from '../ui/controls.tsx';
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

/** Asks before something that cannot be taken back. `action` is the label of the button that agrees. */
export function confirm(title: string, text: string, action: string): Promise<boolean> {
  return showDialog<boolean>((close) => {
    const actions = (
      <>
        <Button onClick={() => close(false)}>Cancel</Button>
        <Button kind="primary" onClick={() => close(true)}>
          {action}
        </Button>
      </>
    );
    return (
      <Dialog title={title} actions={actions} onClose={() => close(false)}>
        <p>{text}</p>
      </Dialog>
    );
  });
}
