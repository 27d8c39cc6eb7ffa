import { dirname } from 'pathe';
import { PaddockError, within } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { describeEdit } from '../edits.ts';
import { type Game, locate } from '../game.ts';
import { JOURNAL_FOLDER } from '../names.ts';
import type { Effect, Plan, Preview, Step } from '../plan.ts';
import { freeBackupPath } from './backups.ts';
import { type Content, type Journal, type Layer, type TrackedFile, readJournal } from './journal.ts';
import { applyLayer, replay, visibleLayers, withoutChanges } from './layers.ts';
import { Contents } from './store.ts';
import { findTracked, isSetting, journalledPath, readTarget } from './targets.ts';

/** One file's content exchanged for another. */
export interface Swap {
  path: string;
  before: Content;
  after: Content;
}

/** All that a plan comes to, worked out in memory. */
export interface Outcome {
  preview: Preview;
  previous: Journal;
  next: Journal;
  swaps: Swap[];
  /** Parents first. */
  newFolders: string[];
  contents: Contents;
}

interface Touched {
  /** What is on the disk. */
  found: Content;
  reasons: string[];
}

type FileStep = Exclude<Step, { action: 'folder' }>;

/** The journal as a plan is changing it. */
class Draft {
  readonly #game: Game;
  readonly #plan: Plan;
  readonly #previous: Journal;
  readonly #contents: Contents;
  readonly #id: number;
  readonly #files: TrackedFile[];
  readonly #touched = new Map<TrackedFile, Touched>();
  readonly #backups: (Swap & { why: string })[] = [];
  readonly #wantedFolders: string[] = [];
  readonly #conflicts = new Set<string>();
  readonly #warnings: string[];

  constructor(game: Game, plan: Plan, previous: Journal) {
    this.#game = game;
    this.#plan = plan;
    this.#previous = previous;
    this.#contents = new Contents(game);
    this.#id = previous.serial + 1;
    this.#files = previous.files.map((file) => ({ ...file, layers: [...file.layers] }));
    this.#warnings = [...(plan.warnings ?? [])];
  }

  readonly #warn = (text: string) => void this.#warnings.push(text);

  /** The record of a file, brought up to date with whatever others have done to it. */
  async #touch(gamePath: string, why: string | undefined): Promise<TrackedFile> {
    const path = await journalledPath(this.#game, gamePath);
    if (sameName(path.split('/')[0], JOURNAL_FOLDER)) {
      throw new PaddockError("This is in Paddock's journal.", {
        file: path,
        remedy: 'Choose another folder.',
      });
    }
    let file = findTracked(this.#files, path);
    if (!file || !this.#touched.has(file)) {
      const found = this.#contents.add(await readTarget(this.#game, path));
      if (!file) this.#files.push((file = { path, original: found, current: found, layers: [] }));
      else if (found !== null) file.path = path;
      this.#touched.set(file, { found, reasons: [] });
      if (found !== file.current) this.#adopt(file, found);
    }
    if (why) this.#touched.get(file)?.reasons.push(why);
    return file;
  }

  #adopt(file: TrackedFile, found: Content): void {
    this.#conflicts.add(
      found === null
        ? `${file.path} was deleted by something other than Paddock.`
        : `${file.path} was changed by something other than Paddock. That version is not lost.`,
    );
    file.layers.push({ action: 'rewrite', change: null, before: file.current, after: found });
    file.current = found;
  }

  /** Sets aside a content that nothing would lead back to. */
  async #backUp(file: TrackedFile, content: Content, why: string): Promise<void> {
    if (content === null || content === file.current || isSetting(file.path)) return;
    const taken = this.#backups.map(({ path }) => path);
    const path = await freeBackupPath(this.#game, file.path, taken);
    this.#backups.push({ path, before: null, after: content, why });
  }

  async undo(ids: readonly number[]): Promise<void> {
    const isEnding = ({ change }: Layer) => change !== null && ids.includes(change);
    for (const { path } of this.#files.filter(({ layers }) => layers.some(isEnding))) {
      const file = await this.#touch(path, undefined);
      const { left, orphans } = withoutChanges(file.layers, ids);
      file.layers = left;
      file.current = await replay(file, this.#contents, this.#warn);
      for (const { after } of orphans) await this.#backUp(file, after, `${path} as it was changed later`);
      // The journal is about to forget this file, and what others made of it stays.
      if (!isOurs(file)) await this.#backUp(file, file.original, `${path} as Paddock first found it`);
    }
  }

  async add(step: Step): Promise<void> {
    if (step.action === 'folder') {
      this.#wantedFolders.push(await journalledPath(this.#game, step.path));
      return;
    }
    const file = await this.#touch(
      step.path,
      step.why ?? (step.action === 'edit' ? describeEdit(step.edit) : ''),
    );
    const layer = this.#layerOf(step, file.current);
    const content = await within({ file: file.path }, () =>
      applyLayer(layer, file.current, this.#contents, this.#warn),
    );
    if (layer.action === 'rewrite' && content === file.current) return;
    if (layer.action === 'write' && content !== file.current) this.#noteCovered(file);
    file.layers.push(layer);
    file.current = content;
  }

  #layerOf(step: FileStep, before: Content): Layer {
    const change = this.#id;
    if (step.action === 'remove') return { action: 'rewrite', change, before, after: null };
    if (step.action === 'write') return { action: 'write', change, after: this.#contents.add(step.bytes) };
    const content = this.#contents.add(step.bytes);
    if (step.action === 'edit') return { action: 'edit', change, edit: step.edit, data: content };
    return { action: 'rewrite', change, before, after: content };
  }

  #noteCovered(file: TrackedFile): void {
    for (const layer of visibleLayers(file.layers)) {
      const covered = this.#previous.changes.find(({ id }) => id === layer.change);
      if (!covered || sameName(covered.name, this.#plan.name)) continue;
      this.#conflicts.add(
        `This covers ${file.path} of "${covered.name}", which returns when this is undone.`,
      );
    }
  }

  async #missingFolders(paths: readonly string[]): Promise<string[]> {
    const missing = new Set<string>();
    const visit = async (folder: string): Promise<void> => {
      if (folder === dirname(folder) || (await this.#game.fs.stat(folder))) return;
      await visit(dirname(folder));
      missing.add(await journalledPath(this.#game, folder));
    };
    for (const path of paths) await visit(await locate(this.#game, path));
    return [...missing];
  }

  #nextJournal(madeFolders: readonly string[]): Journal {
    const { name, kind, title, undoes = [] } = this.#plan;
    const files = this.#files.filter(isOurs);
    const active = new Set(files.flatMap(({ layers }) => layers.map(({ change }) => change)));
    const changes = [
      ...this.#previous.changes.filter(({ id }) => !undoes.includes(id)),
      { id: this.#id, name, kind, title, folders: this.#wantedFolders },
    ].filter(({ id, folders }) => active.has(id) || folders.length > 0);
    const inUse = [...files.map(({ path }) => path), ...changes.flatMap(({ folders }) => folders)];
    const folders = [...new Set([...this.#previous.folders, ...madeFolders])].filter((folder) =>
      inUse.some((path) => `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase())),
    );
    return { ...this.#previous, serial: this.#id, changes, files, folders };
  }

  async finish(): Promise<Outcome> {
    const changed = [...this.#touched].filter(([file, { found }]) => file.current !== found);
    const swaps = [
      ...this.#backups.map(({ path, before, after }) => ({ path, before, after })),
      ...changed.map(([{ path, current }, { found }]) => ({ path, before: found, after: current })),
    ];
    const parents = swaps
      .filter(({ path, after }) => after && !isSetting(path))
      .map(({ path }) => dirname(path));
    const newFolders = await this.#missingFolders([...parents, ...this.#wantedFolders]);
    const next = this.#nextJournal(newFolders);
    const effects: Effect[] = [
      ...changed.map(([file, touched]) => effectOn(file, touched)),
      ...this.#wantedFolders
        .filter((path) => newFolders.includes(path))
        .map((path) => ({ path, action: 'folder' as const, why: '' })),
      ...this.#backups.map(({ path, why }) => ({ path, action: 'keep' as const, why })),
    ];
    const ended = this.#previous.changes.filter((change) => !next.changes.includes(change));
    const preview = {
      title: this.#plan.title,
      effects,
      undone: ended.map(({ title }) => title),
      conflicts: [...this.#conflicts],
      notes: this.#plan.notes ?? [],
      warnings: this.#warnings,
    };
    return { preview, previous: this.#previous, next, swaps, newFolders, contents: this.#contents };
  }
}

const isOurs = ({ layers }: TrackedFile) => layers.some(({ change }) => change !== null);

function effectOn({ path, original, current, layers }: TrackedFile, { found, reasons }: Touched): Effect {
  const effect = (action: Effect['action']) => ({ path, action, why: [...new Set(reasons)].join('; ') });
  if (current === null) return effect('remove');
  if (current === original) return effect('restore');
  if (found === null) return effect('add');
  return effect(layers.at(-1)?.action === 'write' ? 'replace' : 'change');
}

/** Works a plan out against the folder as it is now. Nothing is written. */
export async function workOut(game: Game, plan: Plan): Promise<Outcome> {
  const draft = new Draft(game, plan, await readJournal(game));
  await draft.undo(plan.undoes ?? []);
  for (const step of plan.steps) await draft.add(step);
  return draft.finish();
}
