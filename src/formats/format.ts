import type { NamedFile } from '../base/files.ts';
import { type Layout, type Shape, decode, encode } from '../binary/index.ts';
import type { Edition } from './pod/edition.ts';

/** A few facts about a file for `info`, by label. Values are plain JSON. */
export type Summary = Record<string, unknown>;

export interface ReadOptions {
  /** The edition of POD that the file is from. Detected when absent. */
  edition?: Edition;
  /** Settles the variant of a circuit or a car whose content does not. */
  fileName?: string;
}

/** A row of the registry. `write(read(bytes))` equals `bytes`, because the value owns every byte. */
export interface Format<T = unknown> {
  /** Stable, since JSON files name their format by it: `viper/texture`. */
  readonly id: string;
  readonly name: string;
  /** Lower case, with the dot; the usual one first. */
  readonly extensions: readonly string[];
  /** The one extension that suits this value, where the game reads a file differently under each. */
  extensionFor?(value: T): string;
  /**
   * What the game calls such files, for a format with no signature. A file so named that no format detects
   * is read as this one, so that the error says where it stops fitting.
   */
  readonly fileName?: RegExp;
  /** The declaration, where the format has one. The docs and the studio's forms are made from it. */
  readonly layout?: Layout<unknown>;
  /** For the forms of a format whose layout depends on the file: the units and meanings of this value. */
  shapeOf?(value: T): Shape;
  /** Judges by content. `fileName` may settle a format that has no signature. */
  detect(bytes: Uint8Array, fileName: string): boolean;
  read(bytes: Uint8Array, options?: ReadOptions): T;
  /** Absent in formats that Paddock only reads. */
  write?(value: T): Uint8Array;
  summarise(value: T): Summary;
  /** What whoever converts or unpacks this file should know, such as that only part of it was read. */
  warnings?(value: T): string[];
}

export type WritableFormat<T = unknown> = Format<T> & Required<Pick<Format<T>, 'write'>>;

/** Reads a file with all that its name may tell. */
export function readNamed<T>(format: Format<T>, { name, bytes }: NamedFile, options?: ReadOptions): T {
  return format.read(bytes, { edition: options?.edition, fileName: name });
}

/** The row of a format whose whole file is one layout. */
export function layoutFormat<T>(
  row: Omit<Format<T>, 'read' | 'write' | 'layout'> & { layout: Layout<T> },
): WritableFormat<T> {
  return { ...row, read: (data) => decode(row.layout, data), write: (value) => encode(row.layout, value) };
}
