import type { ComponentType } from 'preact';
import type { IconName } from '../ui/icon.tsx';
import type { PageName, PageProps } from './route.ts';

export interface PageRow {
  name: PageName;
  title: string;
  icon: IconName;
  /** Its heading in the navigation. A page without one is reached from other pages. */
  group?: string;
  load(): Promise<{ default: ComponentType<PageProps> }>;
}

// prettier-ignore
export const pages: readonly PageRow[] = [
  { name: 'library', title: 'Library', icon: 'library', group: 'Workshop', load: () => import('../library/page.tsx') },
  { name: 'designer', title: 'Track designer', icon: 'track', group: 'Workshop', load: () => import('../designer/page.tsx') },
  { name: 'wizard', title: 'Car wizard', icon: 'car', group: 'Workshop', load: () => import('../wizard/page.tsx') },
  { name: 'file', title: 'File', icon: 'file', load: () => import('../editor/page.tsx') },
  { name: 'changes', title: 'Changes', icon: 'history', group: 'Game', load: () => import('../game/changes.tsx') },
  { name: 'doctor', title: 'Doctor', icon: 'doctor', group: 'Game', load: () => import('../game/doctor.tsx') },
  { name: 'patches', title: 'Patches', icon: 'wrench', group: 'Game', load: () => import('../game/patches.tsx') },
  { name: 'options', title: 'Options', icon: 'sliders', group: 'Game', load: () => import('../game/options.tsx') },
  { name: 'crash', title: 'Crash explainer', icon: 'crash', group: 'Game', load: () => import('../game/crash.tsx') },
  { name: 'drivers', title: 'AI drivers', icon: 'wheel', group: 'Racing', load: () => import('../league/drivers.tsx') },
  { name: 'league', title: 'League', icon: 'pack', group: 'Racing', load: () => import('../league/page.tsx') },
  { name: 'laps', title: 'Laps', icon: 'stopwatch', group: 'Racing', load: () => import('../laps/page.tsx') },
  { name: 'play', title: 'Play', icon: 'flag', group: 'Racing', load: () => import('../league/play.tsx') },
];
