import { signal } from '@preact/signals';
import type { PageName } from './route.ts';

const guards = signal<Partial<Record<PageName, () => boolean>>>({});

/** While `isUnsaved()` holds, the navigation marks the page and the browser asks before the tab is left. */
export function guardUnsaved(page: PageName, isUnsaved: () => boolean): void {
  guards.value = { ...guards.value, [page]: isUnsaved };
}

export const hasUnsavedWork = (page: PageName) => guards.value[page]?.() ?? false;

addEventListener('beforeunload', (event) => {
  const hasTyping = document.querySelector('input[data-typing]') !== null;
  if (hasTyping || Object.values(guards.value).some((isUnsaved) => isUnsaved())) event.preventDefault();
});
