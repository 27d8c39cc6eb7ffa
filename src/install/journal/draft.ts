import { PaddockError, within } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { describeEdit } from '../edits.ts';
import type { Game } from '../game.ts';
import { JOURNAL_FOLDER } from '../names.ts';
import type { Step } from '../plan.ts';
import { freeBackupPath } from './backups.ts';
import type { Change, Content, Journal, Layer, TrackedFile } from './journal.ts';
import { applyLayer, replay, visibleLayers, withoutChanges } from './layers.ts';
import { Contents } from './store.ts';
import { findTracked, isSetting, journalledPath, readTarget } from './targets.ts';

export interface Touched {
  /** What is on the disk. */
  found: Content;
  reasons: string[];
}

type FileStep = Exclude<Step, { action: 'folder' }>;

/** Whether a change of Paddock's is still in force in this file. */
export const isOurs = ({ layers }: TrackedFile) => layers.some(({ change }) => change !== null);

/** The journal's files as a plan is changing them, in memory. */
export class Draft {
  readonly contents: Contents;
  readonly files: TrackedFile[];
  readonly touched = new Map<TrackedFile, Touched>();
  readonly backups: { path: string; content: string; why: string }[] = [];
  readonly warnings: string[] = [];
  readonly #covered = new Set<string>();
  readonly #changedByOthers: TrackedFile[] = [];
  readonly #game: Game;
  readonly #earlier: readonly Change[];

  constructor(game: Game, { files, changes }: Journal) {
    this.#game = game;
    this.#earlier = changes;
    this.contents = new Contents(game);
    this.files = files.map((file) => ({ ...file, layers: [...file.layers] }));
  }

  async takeBack(ids: readonly number[]): Promise<void> {
    const isEnding = ({ change }: Layer) => change !== null && ids.includes(change);
    for (const { path } of this.files.filter(({ layers }) => layers.some(isEnding))) {
      const file = await this.#touch(path);
      const { left, orphans } = withoutChanges(file.layers, ids);
      file.layers = left;
      file.current = await replay(file, this.contents, this.#warn);
      for (const { after } of orphans) await this.#backUp(file, after, `${path} as it was changed later`);
      // The journal is about to forget this file, and what others made of it stays.
      if (!isOurs(file)) await this.#backUp(file, file.original, `${path} as Paddock first found it`);
    }
  }

  async add(step: FileStep, change: Change): Promise<void> {
    const file = await this.#touch(step.path);
    const layer = this.#layerOf(step, change.id, file.current);
    const content = await within({ file: file.path }, () =>
      applyLayer(layer, file.current, this.contents, this.#warn),
    );
    if (content !== file.current) {
      const why = step.why ?? (step.action === 'edit' ? describeEdit(step.edit) : undefined);
      if (why) this.touched.get(file)?.reasons.push(why);
      if (layer.action === 'write') this.#noteCovered(file, change);
    } else if (layer.action === 'rewrite') return;
    // A write or an edit counts even when it changes nothing now, as it may once something beneath it goes.
    file.layers.push(layer);
    file.current = content;
  }

  /** The files that changed behind Paddock's back, and the changes that this plan covers. */
  get conflicts(): string[] {
    return [...this.#changedByOthers.map((file) => this.#fateOfForeign(file)), ...this.#covered];
  }

  readonly #warn = (text: string) => void this.warnings.push(text);

  /** The record of a file, brought up to date with whatever others have done to it. */
  async #touch(gamePath: string): Promise<TrackedFile> {
    const path = await journalledPath(this.#game, gamePath);
    if (sameName(path.split('/')[0], JOURNAL_FOLDER)) {
      throw new PaddockError("This is in Paddock's journal.", {
        file: path,
        remedy: 'Choose another folder.',
      });
    }
    const known = findTracked(this.files, path);
    if (known && this.touched.has(known)) return known;
    const found = this.contents.add(await readTarget(this.#game, path));
    const file = known ?? { path, original: found, current: found, layers: [] };
    if (!known) this.files.push(file);
    if (found !== null) file.path = path;
    if (found !== file.current) this.#adopt(file, found);
    this.touched.set(file, { found, reasons: [] });
    return file;
  }

  #adopt(file: TrackedFile, found: Content): void {
    this.#changedByOthers.push(file);
    file.layers.push({ action: 'rewrite', change: null, before: file.current, after: found });
    file.current = found;
  }

  #fateOfForeign(file: TrackedFile): string {
    const found = this.touched.get(file)?.found;
    if (!found) return `${file.path} was deleted by something other than Paddock.`;
    const changed = `${file.path} was changed by something other than Paddock.`;
    const backup = this.backups.find(({ content }) => content === found);
    if (backup) return `${changed} That version is kept as ${backup.path}.`;
    const isCovered = found !== file.current && file.layers.at(-1)?.action === 'write';
    return `${changed} ${isCovered ? 'That version is stored, and returns when this is undone.' : 'That change stays.'}`;
  }

  /** Sets aside a content that nothing would lead back to. */
  async #backUp(file: TrackedFile, content: Content, why: string): Promise<void> {
    if (content === null || content === file.current || isSetting(file.path)) return;
    if (this.backups.some((backup) => backup.content === content)) return;
    const taken = this.backups.map(({ path }) => path);
    this.backups.push({ path: await freeBackupPath(this.#game, file.path, taken), content, why });
  }

  #layerOf(step: FileStep, change: number, before: Content): Layer {
    if (step.action === 'remove') return { action: 'rewrite', change, before, after: null };
    if (step.action === 'write') return { action: 'write', change, after: this.contents.add(step.bytes) };
    const content = this.contents.add(step.bytes);
    if (step.action === 'edit') return { action: 'edit', change, edit: step.edit, data: content };
    return { action: 'rewrite', change, before, after: content };
  }

  #noteCovered(file: TrackedFile, by: Change): void {
    // Each engine is rebuilt from the original, and `patch` itself says what an earlier run loses.
    if (file.path === this.#game.engine) return;
    for (const layer of visibleLayers(file.layers)) {
      const covered = this.#earlier.find(({ id }) => id === layer.change);
      if (!covered || sameName(covered.name, by.name)) continue;
      this.#covered.add(
        `${by.name} covers ${covered.name} in ${file.path}, which returns when ${by.name} goes.`,
      );
    }
  }
}
