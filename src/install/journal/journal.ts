import { join } from 'pathe';
import * as z from 'zod';
import { PaddockError } from '../../base/error.ts';
import { UPDATE_PADDOCK, readStoredJson } from '../../base/stored-json.ts';
import { readIfPresent } from '../file-system.ts';
import type { Game } from '../game.ts';
import { JOURNAL_FOLDER } from '../../base/file-names.ts';
import { keyOf, upgradedPath } from './targets.ts';

export const FORMAT_VERSION = 2;

/** Version 1 differs in its paths, which `upgradedPath` converts. */
export const formatVersion = z.literal([1, FORMAT_VERSION]);

export const HASH = /^[0-9a-f]{64}$/;
export const hash = z.string().regex(HASH);

/** A file's content by its hash; null where there is no file. */
export const content = hash.nullable();
export type Content = z.infer<typeof content>;

/** One file's content exchanged for another. */
export const swap = z.object({ path: z.string(), before: content, after: content });
export type Swap = z.infer<typeof swap>;

const layer = z.discriminatedUnion('action', [
  z.object({ action: z.literal('write'), change: z.int(), after: hash, keepsEdits: z.boolean().optional() }),
  // With no change, somebody else made it.
  z.object({ action: z.literal('rewrite'), change: z.int().nullable(), before: content, after: content }),
  z.object({
    action: z.literal('edit'),
    change: z.int(),
    edit: z.looseObject({ kind: z.string() }),
    data: content,
    endsWith: z.int().optional(),
  }),
]);
export type Layer = z.infer<typeof layer>;

const trackedFile = z.object({
  path: z.string(),
  original: content,
  /** What Paddock last left there. */
  current: content,
  /** Oldest first. */
  layers: z.array(layer),
});
export type TrackedFile = z.infer<typeof trackedFile>;

const change = z.object({
  id: z.int(),
  name: z.string(),
  kind: z.string(),
  title: z.string(),
  /** When it was made, in milliseconds since 1970. Version 1 did not say. */
  time: z.int().optional(),
  /** Shared by the changes that were made in one go. */
  plan: z.object({ serial: z.int(), name: z.string() }),
  /** The empty folders that it asked for. */
  folders: z.array(z.string()),
});
/** A plan that was applied and is still in force. */
export type Change = z.infer<typeof change>;

/** Whether `patch` or the doctor made this change. */
export const mayPatch = ({ kind }: Change) => kind === 'patch' || kind === 'fix';

/** What a plan ended to make room for the change `by`, and what returns if that is undone. */
const replaced = z.object({
  by: z.int(),
  changes: z.array(change),
  files: z.array(z.object({ path: z.string(), layers: z.array(layer) })),
});
export type Replaced = z.infer<typeof replaced>;

const journal = z.object({
  formatVersion,
  /** Rises with each plan, and is never below a change's id. */
  serial: z.int(),
  /** Oldest first. */
  changes: z.array(change),
  files: z.array(trackedFile),
  /** The folders that Paddock made, parents first. */
  folders: z.array(z.string()),
  /** Oldest first. */
  replaced: z.array(replaced).optional(),
});
export type Journal = z.infer<typeof journal>;

export const inJournalFolder = (game: Game, ...parts: string[]) => join(game.data, JOURNAL_FOLDER, ...parts);

export const journalPath = (game: Game) => inJournalFolder(game, 'journal.json');

export const byPath = (files: readonly TrackedFile[]) =>
  new Map(files.map((file) => [keyOf(file.path), file]));

export async function readRecord<Schema extends z.ZodType>(
  game: Game,
  file: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  const bytes = await readIfPresent(game.fs, file);
  try {
    return bytes && readStoredJson(bytes, schema, FORMAT_VERSION);
  } catch (cause) {
    if (!(cause instanceof PaddockError)) throw cause;
    if (cause.remedy === UPDATE_PADDOCK) throw cause.within({ file });
    throw new PaddockError(cause.problem, {
      code: 'journal/damaged',
      ...cause.place,
      file,
      remedy:
        'Put it back from a backup, or move it away. Keep the store folder beside it: your originals are there.',
    });
  }
}

export async function readJournal(game: Game): Promise<Journal> {
  const stored = await readRecord(game, journalPath(game), journal);
  if (!stored) return { formatVersion: FORMAT_VERSION, serial: 0, changes: [], files: [], folders: [] };
  if (stored.formatVersion === FORMAT_VERSION) return stored;
  const upgraded = (path: string) => upgradedPath(game, path);
  return {
    ...stored,
    formatVersion: FORMAT_VERSION,
    changes: stored.changes.map((each) => ({ ...each, folders: each.folders.map(upgraded) })),
    files: stored.files.map((file) => ({ ...file, path: upgraded(file.path) })),
    folders: stored.folders.map(upgraded),
  };
}

/** Every content that the journal may need again. */
export function hashesIn({ files, replaced = [] }: Journal): Set<string> {
  const ofLayer = (layer: Layer) => {
    if (layer.action === 'edit') return [layer.data];
    return layer.action === 'write' ? [layer.after] : [layer.before, layer.after];
  };
  const all = [
    ...files.flatMap(({ original, current }) => [original, current]),
    ...[...files, ...replaced.flatMap((each) => each.files)].flatMap(({ layers }) => layers.flatMap(ofLayer)),
  ];
  return new Set(all.filter((content) => content !== null));
}
