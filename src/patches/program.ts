import { concatBytes } from '@noble/hashes/utils.js';
import { viewOf } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { formatCount } from '../base/words.ts';
import { type Executable, recogniseEngine } from '../engine/executable.ts';
import { type Signature, type Span, findAll, matchesAt } from '../engine/signature.ts';
import { type PeFile, type Section, addressOf, offsetOf, readPe } from '../formats/common/pe.ts';

/** The code is not what a patch expects. Its message says how. */
export class Mismatch extends PaddockError {
  constructor(problem: string) {
    super(problem, { code: 'patch/does-not-fit' });
  }
}

/** `matches`, if there are exactly `count`. */
export function exactly<T>(count: number, matches: T[], what = 'its signature'): T[] {
  if (matches.length === count) return matches;
  throw new Mismatch(`${what} has ${formatCount(matches.length, 'match', 'matches')}, not ${count}`);
}

const SLOT_ALIGNMENT = 16;

/** A copy of an engine, open for searching and editing. Positions are file offsets unless called addresses. */
export class Program {
  bytes: Uint8Array;
  readonly engine: Executable;
  readonly pe: PeFile;
  /** The `.text` section, slack included. */
  readonly code: Span;
  /** Where the code's slack is still free. Zeros do not tell, since a stub can end in them. */
  private slackUsedTo?: number;

  constructor(bytes: Uint8Array) {
    const engine = recogniseEngine(bytes);
    if (!engine) {
      throw new PaddockError("This is not Viper Racing's engine.", {
        code: 'patch/not-an-engine',
        remedy: 'Restore race.exe or race.bin from the disc or a backup.',
      });
    }
    this.bytes = new Uint8Array(bytes);
    this.engine = engine;
    this.pe = readPe(this.bytes);
    const { rawOffset = 0, rawSize = 0 } = this.section('.text') ?? {};
    this.code = { start: rawOffset, end: rawOffset + rawSize };
  }

  /** Everything that is loaded, which leaves out a symbol map. */
  get image(): Span {
    return { start: 0, end: this.pe.imageEnd };
  }

  /** What follows the last section, which the game takes for a symbol map. */
  get trailing(): Uint8Array {
    return this.bytes.subarray(this.pe.imageEnd);
  }

  find(pattern: Signature, span = this.code): number[] {
    return findAll(this.bytes, pattern, span);
  }

  only(pattern: Signature, span = this.code): number {
    return exactly(1, this.find(pattern, span))[0];
  }

  has(pattern: Signature, at: number): boolean {
    return matchesAt(this.bytes, pattern, at);
  }

  get view(): DataView {
    return viewOf(this.bytes);
  }

  u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  put(at: number, bytes: readonly number[]): void {
    this.bytes.set(bytes, at);
  }

  append(more: Uint8Array): void {
    this.bytes = concatBytes(this.bytes, more);
  }

  addressOf(at: number): number {
    const address = addressOf(this.pe, at);
    if (address === undefined) throw new Mismatch('it lies outside every section');
    return address;
  }

  offsetOf(address: number): number {
    const offset = offsetOf(this.pe, address);
    if (offset === undefined) throw new Mismatch('it refers to an address outside the file');
    return offset;
  }

  /** Where the five-byte `call` or `jmp` at `at` leads. Within one section, offsets and addresses keep step. */
  branchTarget(at: number): number {
    return at + 5 + this.view.getInt32(at + 1, true);
  }

  /** The zero-filled end of a section: loaded like the rest, but used by nothing. */
  slack(name: string): Span {
    const { rawOffset = 0, rawSize = 0, virtualSize = 0 } = this.section(name) ?? {};
    // Some linkers leave the virtual size 0, which says nothing about where the contents end.
    return { start: rawOffset + (virtualSize || rawSize), end: rawOffset + rawSize };
  }

  /** Hands out `size` bytes of the code's slack, for a stub. */
  reserve(size: number): number {
    const { start, end } = this.slack('.text');
    const free = this.slackUsedTo ?? start;
    const lastUsed = this.bytes.subarray(free, end).findLastIndex(Boolean);
    // Another tool's stub ends in an operand of four bytes, of which three may be zero.
    const first = lastUsed < 0 ? free : free + lastUsed + 4;
    const at = Math.ceil(first / SLOT_ALIGNMENT) * SLOT_ALIGNMENT;
    if (at + size > end) throw new Mismatch(`.text has no ${size} free bytes at its end`);
    this.slackUsedTo = at + size;
    return at;
  }

  private section(name: string): Section | undefined {
    return this.pe.sections.find((section) => section.name === name && section.rawOffset > 0);
  }
}

export function isWithin({ start, end }: Span, at: number): boolean {
  return at >= start && at < end;
}
