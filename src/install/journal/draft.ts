import type { Remark } from '../../base/reporter.ts';
import { PaddockError, within } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { applyEdit } from '../edits.ts';
import type { Game } from '../game.ts';
import { JOURNAL_FOLDER } from '../../base/file-names.ts';
import type { Step } from '../plan.ts';
import { type Change, type Content, type Journal, type Layer, type TrackedFile, byPath } from './journal.ts';
import { editsIn, isAmong, replay, visibleLayers, withoutChanges } from './layers.ts';
import { type Backup, removedCopy } from './removed.ts';
import { Contents } from './store.ts';
import { freeBackupPath, isSetting, journalledPath, keyOf, placeOf, readTarget } from './targets.ts';

export interface Touched {
  /** What is on the disk. */
  found: Content;
  reasons: string[];
}

type FileStep = Exclude<Step, { action: 'folder' | 'share' }>;

/** Whether a change of Paddock's is still in force in this file. */
export const isOurs = ({ layers }: TrackedFile) => layers.some(({ change }) => change !== null);

/** The journal's files as a plan is changing them, in memory. */
export class Draft {
  readonly contents: Contents;
  readonly files: Map<string, TrackedFile>;
  readonly touched = new Map<TrackedFile, Touched>();
  readonly backups: Backup[] = [];
  readonly warnings: Remark[] = [];
  readonly #covered = new Set<string>();
  readonly #changedByOthers: TrackedFile[] = [];
  readonly #game: Game;
  readonly #earlier: Map<number | null, Change>;

  constructor(game: Game, { files, changes }: Journal) {
    this.#game = game;
    this.#earlier = new Map(changes.map((change) => [change.id, change]));
    this.contents = new Contents(game);
    this.files = byPath(files.map((file) => ({ ...file, layers: [...file.layers] })));
  }

  /** Ends these changes. With `keepsFiles`, the user's files that they put in the game are moved aside. */
  async takeBack(ids: ReadonlySet<number>, keepsFiles: boolean): Promise<void> {
    for (const file of this.files.values()) {
      const ended = file.layers.filter((layer) => isAmong(layer, ids));
      if (ended.length > 0) await this.removeLayers(file, ids);
      if (keepsFiles) for (const layer of ended) await this.#keepRemoved(file, layer);
    }
  }

  async removeLayers(file: TrackedFile, ids: ReadonlySet<number>): Promise<void> {
    const { path } = file;
    const isInReach = placeOf(this.#game, path) !== undefined;
    if (isInReach) await this.touch(path);
    const { left, orphans } = withoutChanges(file.layers, ids);
    if (isInReach) await this.setLayers(file, left);
    else {
      file.layers = left;
      const text = `${path} stays as it is, on the drive C of the place that the game was moved from.`;
      this.warnings.push({ code: 'journal/out-of-reach', text });
    }
    for (const { after } of orphans) await this.#backUp(file, after, `${path} as it was changed later`);
    // The journal is about to forget this file, and what others made of it stays.
    if (!isOurs(file)) await this.#backUp(file, file.original, `${path} as Paddock first found it`);
  }

  async setLayers(file: TrackedFile, layers: Layer[]): Promise<void> {
    file.layers = layers;
    file.current = await replay(file, this.contents, this.#warn);
  }

  async add(step: FileStep, change: Change): Promise<void> {
    const file = await this.touch(step.path);
    const layer = this.#layerOf(step, change.id, file.current);
    const content = await this.#contentWith(file, layer);
    if (content !== file.current) {
      if (step.why) this.touched.get(file)?.reasons.push(step.why);
      if (layer.action === 'write') this.#noteCovered(file, layer, change);
    } else if (layer.action === 'rewrite') return;
    // A write or an edit counts even when it changes nothing now, as it may once something beneath it goes.
    file.layers.push(layer);
    file.current = content;
  }

  /** The new layer goes at the bottom, so that what has happened to the file since still counts. */
  async share(path: string, change: Change): Promise<void> {
    const layers = this.files.get(keyOf(await journalledPath(this.#game, path)))?.layers;
    if (layers?.[0].action === 'write') layers.splice(1, 0, { ...layers[0], change: change.id });
  }

  /** The files that changed behind Paddock's back, and the changes that this plan covers. */
  get conflicts(): Remark[] {
    return [
      ...this.#changedByOthers.map((file) => ({
        code: 'journal/changed-outside',
        text: this.#describeOutsideChange(file),
      })),
      ...[...this.#covered].map((text) => ({ code: 'journal/covers-change', text })),
    ];
  }

  readonly #warn = (text: string) => void this.warnings.push({ code: 'journal/edits-overlap', text });

  /** The record of a file, brought up to date with whatever others have done to it. */
  async touch(gamePath: string): Promise<TrackedFile> {
    const path = await journalledPath(this.#game, gamePath);
    if (sameName(path.split('/')[0], JOURNAL_FOLDER)) {
      throw new PaddockError("This is in Paddock's journal.", {
        code: 'journal/protected',
        file: path,
        remedy: 'Choose another folder.',
      });
    }
    const known = this.files.get(keyOf(path));
    if (known && this.touched.has(known)) return known;
    const found = this.contents.add(await readTarget(this.#game, path));
    const file = known ?? { path, original: found, current: found, layers: [] };
    this.files.set(keyOf(path), file);
    if (found !== null) file.path = path;
    if (found !== file.current) this.#recordOutsideChange(file, found);
    this.touched.set(file, { found, reasons: [] });
    return file;
  }

  #recordOutsideChange(file: TrackedFile, found: Content): void {
    this.#changedByOthers.push(file);
    file.layers.push({ action: 'rewrite', change: null, before: file.current, after: found });
    file.current = found;
  }

  #describeOutsideChange(file: TrackedFile): string {
    const found = this.touched.get(file)?.found;
    if (!found) return `${file.path} was deleted by something other than Paddock.`;
    const changed = `${file.path} was changed by something other than Paddock.`;
    const backup = this.backups.find(({ content }) => content === found);
    if (backup) return `${changed} That version is kept as ${backup.path}.`;
    const isCovered = found !== file.current && file.layers.at(-1)?.action === 'write';
    return `${changed} ${isCovered ? 'That version is stored, and returns when this is undone.' : 'That change stays.'}`;
  }

  /** Copies to the backup folder a version that no undo would bring back. */
  async #backUp(file: TrackedFile, content: Content, why: string): Promise<void> {
    if (content === null || content === file.current || isSetting(file.path)) return;
    if (this.backups.some((backup) => backup.content === content)) return;
    const taken = this.backups.map(({ path }) => path);
    this.backups.push({ path: await freeBackupPath(this.#game, file.path, taken), content, why });
  }

  async #keepRemoved(file: TrackedFile, layer: Layer): Promise<void> {
    const change = this.#earlier.get(layer.change);
    const copy =
      change && (await removedCopy(this.#game, this.contents, { file, layer, change }, this.backups));
    if (copy) this.backups.push(copy);
  }

  #layerOf(step: FileStep, change: number, before: Content): Layer {
    if (step.action === 'remove') return { action: 'rewrite', change, before, after: null };
    if (step.action === 'write')
      return { action: 'write', change, after: this.contents.add(step.bytes), keepsEdits: step.keepsEdits };
    const content = this.contents.add(step.bytes);
    if (step.action === 'edit')
      return { action: 'edit', change, edit: step.edit, data: content, endsWith: step.endsWith };
    return { action: 'rewrite', change, before, after: content };
  }

  async #contentWith(file: TrackedFile, layer: Layer): Promise<Content> {
    const { contents } = this;
    if (layer.action === 'rewrite') return layer.after;
    const layers = [...file.layers, layer];
    const [before, after] = [visibleLayers(file.layers), visibleLayers(layers)];
    // An edit can put others out of force, or bring them back.
    const isOnlyAdded = after.length === before.length + 1 && before.every((each, at) => each === after[at]);
    if (layer.action === 'write' || !isOnlyAdded) return replay({ ...file, layers }, contents, this.#warn);
    const [bytes, data] = [await contents.get(file.current), await contents.get(layer.data)];
    return contents.add(
      within({ file: file.path }, () => applyEdit(layer.edit, bytes, data, editsIn(file.layers))),
    );
  }

  #noteCovered(file: TrackedFile, write: Layer, by: Change): void {
    // Each engine is rebuilt from the original, and `patch` itself says what an earlier run loses.
    if (file.path === this.#game.engine) return;
    const kept = visibleLayers([...file.layers, write]);
    for (const layer of visibleLayers(file.layers).filter((each) => !kept.includes(each))) {
      const covered = this.#earlier.get(layer.change);
      if (!covered) continue;
      if (sameName(covered.name, by.name)) {
        if (by.kind !== 'build' && layer.action === 'write')
          this.#covered.add(
            `This covers a different ${by.name} in ${file.path}, which returns if this is undone.`,
          );
        continue;
      }
      this.#covered.add(
        `${by.name} covers ${covered.name} in ${file.path}, which returns when ${by.name} goes.`,
      );
    }
  }
}
