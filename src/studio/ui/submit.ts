// An action that uses what the fields hold waits for them, and does not go ahead while one is refused.

const validations = new Set<Promise<unknown>>();

/** A field's value is being checked, perhaps in a worker, until `validation` settles. */
export function trackValidation(validation: Promise<unknown>): void {
  validations.add(validation);
  void validation.finally(() => validations.delete(validation));
}

/** Runs `action` once what was typed has been accepted. Otherwise puts the cursor in the refused field. */
export async function submit(action: () => unknown): Promise<void> {
  // Leaving a field commits its text.
  document.querySelector<HTMLElement>('input[data-typing]:focus')?.blur();
  await Promise.all(validations);
  const scope = document.querySelector('dialog[open]') ?? document;
  const refused = scope.querySelector<HTMLInputElement>('input:invalid');
  if (refused) refused.focus();
  else await action();
}
