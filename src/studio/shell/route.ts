// The address after the # says what is on show, so that Back works and a static host needs no rules.
import { signal } from '@preact/signals';

export type PageName =
  | 'library'
  | 'file'
  | 'designer'
  | 'wizard'
  | 'changes'
  | 'doctor'
  | 'patches'
  | 'options'
  | 'crash'
  | 'drivers'
  | 'league'
  | 'laps'
  | 'play';

export interface PageProps {
  /** The id of the library entry that the address names. */
  entry?: string;
}

interface Route extends PageProps {
  page: string;
}

function current(): Route {
  const [page, query] = location.hash.replace(/^#\/?/, '').split('?');
  return { page: page || 'library', entry: new URLSearchParams(query).get('entry') ?? undefined };
}

export const route = signal(current());
addEventListener('hashchange', () => (route.value = current()));

export function linkTo(page: PageName, entry?: string): string {
  return `#/${page}${entry ? `?${new URLSearchParams({ entry })}` : ''}`;
}

export function goTo(page: PageName, entry?: string): void {
  location.hash = linkTo(page, entry);
}
