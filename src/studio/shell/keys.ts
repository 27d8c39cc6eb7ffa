import { useEffect } from 'preact/hooks';
import { submit } from '../ui/submit.ts';

/** Whether the key is the focused control's own. Once a field's text is committed, undo is the page's again. */
function isForField(name: string, target: EventTarget | null): boolean {
  if (name === 'ctrl+s' || !(target instanceof Element)) return false;
  return target.matches(
    name.startsWith('ctrl+')
      ? 'textarea, input[type=search], input[data-typing]'
      : 'textarea, select, input:not([type=checkbox], [type=range])',
  );
}

function nameOf({ ctrlKey, metaKey, shiftKey, key }: KeyboardEvent): string {
  const name =
    ctrlKey || metaKey ? `ctrl+${shiftKey ? 'shift+' : ''}${key.toLowerCase()}` : key.toLowerCase();
  // Either is redo, depending on what people are used to.
  return name === 'ctrl+shift+z' ? 'ctrl+y' : name;
}

/** Keys such as `ctrl+z` or `/`, while the component is on show. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const name = nameOf(event);
      const action = actions[name];
      if (!action || document.querySelector('dialog[open]') || isForField(name, event.target)) return;
      event.preventDefault();
      void (name === 'ctrl+s' ? submit(action) : action());
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
