const guards: (() => boolean)[] = [];

/** Has the browser ask before the tab is closed or reloaded while `hasUnsavedWork()` holds. */
export function guardUnsaved(hasUnsavedWork: () => boolean): void {
  guards.push(hasUnsavedWork);
}

addEventListener('beforeunload', (event) => {
  if (guards.some((hasUnsavedWork) => hasUnsavedWork())) event.preventDefault();
});
