import type { Family } from '../rule.ts';
import { archivePreload } from './archive-preload.ts';
import { meshRanges } from './mesh-ranges.ts';

/** Every family of rules that judges one file, in the order of the docs. */
export const families: readonly Family[] = [archivePreload, meshRanges];
