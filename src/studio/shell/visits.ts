import { signal } from '@preact/signals';

/** Rises each time that the user comes back to the studio, perhaps from a program that changed its files. */
export const visits = signal(0);
addEventListener('focus', () => visits.value++);
