import { useEffect } from 'preact/hooks';

const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element && target.matches('textarea, select, input:not([type=checkbox], [type=range])');

function nameOf({ ctrlKey, metaKey, shiftKey, key }: KeyboardEvent): string {
  const name =
    ctrlKey || metaKey ? `ctrl+${shiftKey ? 'shift+' : ''}${key.toLowerCase()}` : key.toLowerCase();
  // Either is redo, depending on what people are used to.
  return name === 'ctrl+shift+z' ? 'ctrl+y' : name;
}

/** Keys such as `ctrl+z` or `/`, while the component is on show. In a field, only `ctrl+s` acts. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const name = nameOf(event);
      if (!actions[name] || document.querySelector('dialog[open]')) return;
      if (isTyping(event)) {
        if (name !== 'ctrl+s') return;
        // Leaving the field hands in what was typed.
        (event.target as HTMLElement).blur();
      }
      event.preventDefault();
      actions[name]();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
