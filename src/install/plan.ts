import type { Remark } from '../base/reporter.ts';
import type { Edit } from './edits.ts';

/** A path that starts with this names one of the file system's `settings`; its bytes are the text as UTF-8. */
export const SETTING = 'setting:';

/** One thing to do. `path` is a game path, and `why` is shown beside it. */
export type Step = { path: string; why?: string } & (
  | /** A whole new file, whatever was there before. With `keepsEdits`, earlier edits are made on it too. */
    { action: 'write'; bytes: Uint8Array; keepsEdits?: boolean }
    /** The present file with something changed. If an earlier change is undone, this one is carried over. */
  | { action: 'rewrite'; bytes: Uint8Array }
  /** A change to a shared file, made again on whatever lies beneath it. It also goes with the change `endsWith`. */
  | { action: 'edit'; edit: Edit; bytes?: Uint8Array; endsWith?: number }
  | { action: 'remove' }
  /** A file that an earlier change added and this one needs too. It stays until both are undone. */
  | { action: 'share' }
  /** An empty folder. The folders of files are made without being asked for. */
  | { action: 'folder' }
);

/** The steps that make one change, and are undone together. */
export interface Part {
  /** As in `Install Monza in the Bemidji slot`. */
  title: string;
  /** What `uninstall` knows it by. Several changes may share a name. */
  name: string;
  /** As in `track`, `car`, `patch`, `options` or `fix`. */
  kind: string;
  steps: Step[];
}

/** The messages shown with a plan. */
export interface Remarks {
  /** What the plan covers or clashes with, and files that changed behind Paddock's back. */
  conflicts: Remark[];
  notes: Remark[];
  warnings: Remark[];
}

export const noRemarks = (): Remarks => ({ conflicts: [], notes: [], warnings: [] });

/** A change to a game folder, as plain data (docs/formats/install-journal.md). */
export interface Plan extends Part, Partial<Remarks> {
  /** Further changes made in the same go, such as a pack's mods, which can be taken back one by one. */
  parts?: Part[];
  /** The ids of earlier changes to take back first. */
  undoes?: number[];
  /** What those took the place of returns. */
  bringsBack?: boolean;
}

/** What a plan does to one path. */
export interface Effect {
  /** From the data folder, or absolute if outside the game. */
  path: string;
  action: 'add' | 'replace' | 'change' | 'restore' | 'remove' | 'keep' | 'folder';
  why: string;
}

/** A plan as it works out on the folder as it is now. With no effects and nothing undone, it does nothing. */
export interface Preview extends Remarks {
  title: string;
  effects: Effect[];
  /** The titles of the changes that end. */
  undone: string[];
}

export function doesNothing({ effects, undone }: Preview): boolean {
  return effects.length === 0 && undone.length === 0;
}
