import { computed, effect, signal } from '@preact/signals';

const STORAGE_KEY = 'paddock-theme';

const systemQuery = matchMedia('(prefers-color-scheme: dark)');
const system = signal(systemQuery.matches ? 'dark' : 'light');
systemQuery.addEventListener('change', ({ matches }) => (system.value = matches ? 'dark' : 'light'));

const chosen = signal(localStorage.getItem(STORAGE_KEY));

/** `light` or `dark`. A canvas that reads it is redrawn when it changes. */
export const theme = computed(() => chosen.value ?? system.value);
effect(() => void (document.documentElement.dataset.theme = theme.value));

export function switchTheme(): void {
  chosen.value = theme.value === 'dark' ? 'light' : 'dark';
  localStorage.setItem(STORAGE_KEY, chosen.value);
}

/** A colour of `styles/tokens.css`, such as `--accent`, for drawing on a canvas. */
export function themeColour(token: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(token).trim();
}
