import { batch, computed, signal } from '@preact/signals';
import { sameBytes } from '../../base/bytes.ts';
import type { NamedFile } from '../../base/files.ts';
import { readFolderFile } from '../shell/server.ts';
import { UndoStack } from '../shell/undo-stack.ts';

/** `made` is built in the studio and exists nowhere else until it is saved. */
type Origin = 'example' | 'folder' | 'dropped' | 'made';

export const ORIGIN_WORDS: Record<Origin, string> = {
  example: 'Example',
  folder: 'In your folder',
  dropped: 'Dropped here',
  made: 'Made here',
};

interface Version {
  bytes: Uint8Array;
  /** The edit that led to it, as in `Replace grass.tex`. */
  label: string;
}

/** The oldest steps of undo are let go when one file's versions take more memory than this. */
const HISTORY_BYTES = 256 * 1024 * 1024;

/** A file in the library, with its edits. */
export class Entry {
  readonly id: string;
  readonly origin: Origin;
  /** In the opened folder, its path there. */
  readonly name: string;
  /** Rises whenever the content changes, by an edit or on the disk. */
  readonly revision = signal(0);
  /** The saved content that the edits started from. A save asks first if the disk holds anything else. */
  basis?: Uint8Array;

  readonly #source: () => Promise<Uint8Array>;
  /** Empty until the first edit, so that files which are only listed take no memory. */
  readonly #versions = new UndoStack<Version>();
  readonly #saved = signal<Uint8Array>();
  #queue: Promise<unknown> = Promise.resolve();

  readonly isUnsaved = computed(() => {
    const [current, saved] = [this.#versions.current.value, this.#saved.value];
    return current ? current.bytes !== saved : this.origin === 'made' && !saved;
  });
  readonly undoLabel = computed(() => this.#versions.previous.value && this.#versions.current.value?.label);
  readonly redoLabel = computed(() => this.#versions.next.value?.label);

  constructor(origin: Origin, name: string, source = () => readFolderFile(name)) {
    this.id = `${origin}/${name}`;
    this.origin = origin;
    this.name = name;
    this.#source = source;
  }

  /** The file as it stands, with every edit that has been asked for. */
  async read(): Promise<NamedFile> {
    await this.#queue;
    return { name: this.name, bytes: await this.#bytes() };
  }

  async #bytes(): Promise<Uint8Array> {
    return this.#versions.current.peek()?.bytes ?? this.#source();
  }

  /** Makes one step that undo takes back. Edits wait their turn, so that quick typing loses none. */
  edit(label: string, change: (file: NamedFile) => Promise<Uint8Array>): Promise<void> {
    const done = this.#queue.then(async () => {
      const before = await this.#bytes();
      const bytes = await change({ name: this.name, bytes: before });
      if (sameBytes(bytes, before)) return;
      batch(() => {
        if (!this.#versions.current.peek()) {
          this.#versions.push({ bytes: before, label: '' });
          if (this.origin !== 'made') this.#saved.value = before;
        }
        if (before === this.#saved.peek()) this.basis = before;
        this.#versions.push({ bytes, label }, Math.max(2, Math.floor(HISTORY_BYTES / bytes.length)));
        this.revision.value++;
      });
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Undoes for -1 and redoes for 1. */
  step(by: -1 | 1): void {
    this.#queue = this.#queue.then(() => this.#versions.move(by) && this.revision.value++);
  }

  markSaved(bytes: Uint8Array): void {
    this.#saved.value = this.basis = bytes;
  }

  /** Takes in a change to the file on the disk. Unsaved edits stay, and undoing them leads to the new content. */
  async followDisk(): Promise<void> {
    if (!this.#versions.current.peek()) return this.revert();
    const bytes = await this.#source();
    await this.#queue;
    const [current, old] = [this.#versions.current.peek(), this.#saved.peek()];
    // As after a save of our own, whose steps of undo are worth keeping.
    if (current && sameBytes(current.bytes, bytes)) return this.markSaved(current.bytes);
    if (!this.isUnsaved.peek()) return this.revert();
    const known = this.#versions.find((version) => sameBytes(version.bytes, bytes));
    if (known) return this.markSaved(known.bytes);
    batch(() => {
      this.#versions.rewrite((version) => (version.bytes === old ? { ...version, bytes } : version));
      this.#saved.value = bytes;
    });
  }

  /** The file is gone from the disk, so no version of it counts as saved. */
  markDeleted(): void {
    this.#saved.value = undefined;
  }

  /** Forgets the edits, and reads the file afresh. */
  revert(): void {
    this.#versions.clear();
    this.revision.value++;
  }
}
