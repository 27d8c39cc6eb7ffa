import { fromHex, toHex } from '@exodus/bytes/hex.js';
import type { Advice } from '../base/advice.ts';
import { viewOf } from '../base/bytes.ts';
import { PaddockError, fieldPath } from '../base/error.ts';
import { enforceLimit } from '../base/limits.ts';
import { formatList } from '../base/words.ts';

/**
 * Bytes that a field's value does not determine (junk after a NUL, a NaN's payload), in hex, by field.
 * They are written back for as long as the field keeps its value.
 */
export type Kept = Record<string, string>;

type Step = string | number;

/** The way from the top of the value to the field at hand, for errors and for kept bytes. */
abstract class Cursor {
  offset = 0;
  readonly path: Step[] = [];
  /** The kept bytes of the innermost struct, and where in `path` that struct's fields begin. */
  kept: Kept | undefined;
  structDepth = 0;

  protected get fieldInStruct(): string {
    return fieldPath(this.path.slice(this.structDepth));
  }

  protected get field(): string | undefined {
    return fieldPath(this.path) || undefined;
  }

  /** Runs `work` with errors attributed to the field that is one or several `steps` down. */
  inside<T>(steps: Step | Step[], work: () => T): T {
    const depth = this.path.length;
    if (Array.isArray(steps)) this.path.push(...steps);
    else this.path.push(steps);
    const result = work();
    this.path.length = depth;
    return result;
  }
}

export class Reader extends Cursor {
  readonly bytes: Uint8Array;
  readonly view: DataView;

  constructor(bytes: Uint8Array) {
    super();
    // A plain view, because the `slice` of a Node Buffer does not copy.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.view = viewOf(bytes);
  }

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  /** Steps over `size` bytes and gives the offset where they start. */
  advance(size: number): number {
    const start = this.offset;
    if (!(size >= 0 && start + size <= this.bytes.length)) this.endsEarly(size);
    this.offset = start + size;
    return start;
  }

  private endsEarly(size: number): never {
    this.fail(`The data ends early: ${size} bytes are needed here and ${this.remaining} are left.`);
  }

  /** The next `size` bytes, as a view of the input. */
  take(size: number): Uint8Array {
    return this.bytes.subarray(this.advance(size), this.offset);
  }

  readField<T>(steps: Step | Step[], layout: { read(reader: Reader, count?: number): T }, count?: number): T {
    return this.inside(steps, () => layout.read(this, count));
  }

  /** Refuses a count of items that cannot fit in what is left. */
  expectRoom(count: number, itemSize: number): void {
    if (count >= 0 && count * Math.max(itemSize, 1) <= this.remaining) return;
    this.fail(`A count of ${count} (${itemSize} bytes each) does not fit the ${this.remaining} bytes left.`);
  }

  /** Keeps the last `size` bytes with the enclosing struct. */
  keep(size: number): void {
    (this.kept ??= {})[this.fieldInStruct] = toHex(this.bytes.subarray(this.offset - size, this.offset));
  }

  fail(problem: string, offset = this.offset): never {
    const remedy = 'The file is cut short or damaged; get a fresh copy.';
    throw new PaddockError(problem, { code: 'file/damaged', field: this.field, offset, remedy });
  }

  failIn(steps: Step | Step[], problem: string, offset: number): never {
    return this.inside(steps, () => this.fail(problem, offset));
  }
}

export class Writer extends Cursor {
  bytes: Uint8Array;
  view: DataView;

  constructor(capacity = 256) {
    super();
    this.bytes = new Uint8Array(capacity);
    this.view = viewOf(this.bytes);
  }

  /** Adds `size` zero bytes and gives the offset where they start. `bytes` and `view` may be replaced. */
  advance(size: number): number {
    const end = this.offset + size;
    if (end > this.bytes.length) this.grow(end);
    this.offset = end;
    return end - size;
  }

  private grow(least: number): void {
    enforceLimit('fileBytes', least);
    const grown = new Uint8Array(Math.max(least, 2 * this.bytes.length));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = viewOf(grown);
  }

  put(bytes: Uint8Array): void {
    const start = this.advance(bytes.length);
    this.bytes.set(bytes, start);
  }

  writeField<T>(steps: Step | Step[], layout: { write(writer: Writer, value: T): void }, value: T): void {
    this.inside(steps, () => layout.write(this, value));
  }

  /** The `size` bytes that were kept for the field at hand, if any. */
  keptBytes(size: number): Uint8Array | undefined {
    const hex = this.kept?.[this.fieldInStruct];
    if (hex === undefined) return undefined;
    if (typeof hex === 'string' && hex.length === 2 * size && /^[\da-f]*$/i.test(hex)) return fromHex(hex);
    return this.fail(`The kept bytes must be ${size} bytes of hex.`, 'Remove that entry from "kept".');
  }

  finish(): Uint8Array {
    return this.offset === this.bytes.length ? this.bytes : this.bytes.slice(0, this.offset);
  }

  fail(problem: string, remedy?: Advice): never {
    throw new PaddockError(problem, { code: 'field/does-not-fit', field: this.field, remedy });
  }

  expectObject<T>(value: T): T {
    return typeof value === 'object' && value !== null ? value : this.refuse(value, 'an object');
  }

  /** Refuses the first of these fields that is not a list. */
  expectLists(fields: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(fields)) {
      if (!Array.isArray(value)) this.refuseField(name, value, 'a list');
    }
  }

  expectChoice<T>(field: string, value: T, choices: readonly T[]): T {
    if (choices.includes(value)) return value;
    const allowed = choices.map((choice) => JSON.stringify(choice));
    return this.refuseField(field, value, formatList(allowed, 'or'));
  }

  refuseField(steps: Step | Step[], value: unknown, expected: string): never {
    return this.inside(steps, () => this.refuse(value, expected));
  }

  /** Values reach writers from edited JSON, so their types cannot be taken on trust. */
  refuse(value: unknown, expected: string): never {
    if (value === undefined || typeof value === 'function')
      return this.fail(`This is missing; it must be ${expected}.`);
    const found = typeof value === 'number' ? String(value) : JSON.stringify(value).slice(0, 40);
    return this.fail(`This must be ${expected}, not ${found}.`);
  }
}
