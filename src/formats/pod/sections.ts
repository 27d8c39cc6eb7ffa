// A PBDF file as named sections, read for as far as they fit (docs/formats/pod.md).
import { viewOf } from '../../base/bytes.ts';
import { PaddockError, describePlace } from '../../base/error.ts';
import { type Layout, Reader, type Shape, type Writer, bytes, struct, u32 } from '../../binary/index.ts';
import type { Summary } from '../format.ts';
import {
  type Blocks,
  LARGEST_BLOCK,
  SMALLEST_BLOCK,
  readBlocks,
  toOffset,
  toPosition,
  writeBlocks,
} from './blocks.ts';
import { list, written } from './fields.ts';
import { variantNamedBy } from './kinds.ts';

export interface Section<Content> {
  name: keyof Content & string;
  /** Some sections have one list for each item of an earlier one. */
  layout: Layout<unknown> | ((earlier: Partial<Content>) => Layout<unknown>);
  /** The entry of the offsets table that points here. */
  entry?: number;
}

/** Where reading stopped, and why. */
export interface Stop {
  section: string;
  field?: string;
  /** In the file. */
  offset: number;
  problem: string;
}

export interface Sectioned<Content> {
  blocks: Blocks;
  /** As found. They are moved along with what they point to. */
  offsets: number[];
  /** Only the sections before `stopped`, if that is present. */
  content: Partial<Content>;
  /** Bytes that lie before a section, where its offset skips some. */
  gaps: Record<string, Uint8Array>;
  stopped?: Stop;
  /** All that follows the last section that was read: padding, unless reading stopped. */
  rest: Uint8Array;
  /** Where `rest` was in the deciphered stream. */
  restPosition: number;
}

const header = struct({ length: u32, offsets: list(u32) });

/** A file's blocks and header. The reader stands where the sections start. */
export function openStream(data: Uint8Array) {
  const { blocks, stream } = readBlocks(data);
  const reader = new Reader(stream);
  const { offsets } = header.read(reader);
  return { blocks, offsets, stream, start: reader.offset };
}
export type Stream = ReturnType<typeof openStream>;

const layoutOf = <Content>({ layout }: Section<Content>, earlier: Partial<Content>) =>
  typeof layout === 'function' ? layout(earlier) : layout;

/** Describes the sections that were read. */
export function shapeOfSections<Content>(
  { content }: Sectioned<Content>,
  sections: readonly Section<Content>[],
): Shape {
  const read = sections.filter(({ name }) => name in content);
  const layouts = read.map((section) => [section.name, layoutOf(section, content)] as const);
  return struct({ content: struct(Object.fromEntries(layouts)) }).shape;
}

function gapBefore(reader: Reader, offset: number | undefined, blockSize: number): Uint8Array {
  if (offset === undefined) return new Uint8Array();
  const size = toPosition(offset, blockSize) - reader.offset;
  if (size < 0)
    reader.fail(`The header places this section ${-size} bytes before the end of the one before it.`);
  return reader.take(size);
}

export function readSections<Content>(
  opened: Stream,
  sections: readonly Section<Content>[],
): Sectioned<Content> {
  const { blocks, offsets, stream, start } = opened;
  const reader = new Reader(stream);
  const file: Omit<Sectioned<Content>, 'rest' | 'restPosition'> = { blocks, offsets, content: {}, gaps: {} };
  let position = (reader.offset = start);
  for (const section of sections) {
    const { name, entry = -1 } = section;
    try {
      reader.inside(name, () => {
        const gap = gapBefore(reader, offsets[entry], blocks.blockSize);
        Object.assign(file.content, { [name]: layoutOf(section, file.content).read(reader) });
        if (gap.length > 0) file.gaps[name] = gap;
      });
      position = reader.offset;
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
      const offset = toOffset(error.place.offset ?? position, blocks.blockSize);
      file.stopped = { section: name, field: error.place.field, offset, problem: error.problem };
      break;
    }
  }
  return { ...file, rest: stream.subarray(position), restPosition: position };
}

const skippedIn = ({ gaps, rest }: Sectioned<unknown>) =>
  Object.values(gaps).reduce((sum, gap) => sum + gap.length, rest.length);

/**
 * Nothing in a file names its variant, so each form is tried: the first that explains the whole file wins.
 * Failing that, the extension's digit is believed, and then whichever form gets furthest.
 */
export function bestReading<Form extends { variant: number }, Content>(
  opened: Stream,
  forms: readonly Form[],
  sectionsOf: (form: Form) => readonly Section<Content>[],
  fileName = '',
): Form & Sectioned<Content> {
  const isNamed = ({ variant }: Form) => Number(variant === variantNamedBy(fileName));
  const readings = [];
  for (const form of forms.toSorted((a, b) => isNamed(b) - isNamed(a))) {
    const file = { ...form, ...readSections(opened, sectionsOf(form)) };
    if (!file.stopped && skippedIn(file) < 2 * opened.blocks.blockSize) return file;
    readings.push(file);
  }
  const sectionsRead = ({ content }: Sectioned<Content>) => Object.keys(content).length;
  return readings.sort((a, b) => isNamed(b) - isNamed(a) || sectionsRead(b) - sectionsRead(a))[0];
}

function expectBlocks(writer: Writer, file: Pick<Sectioned<unknown>, 'blocks'>): Blocks {
  const { blocks } = writer.expectObject(file);
  return writer.inside('blocks', () => {
    const { key, blockSize } = writer.expectObject(blocks);
    if (!u32.holds(key)) writer.refuse(key, `a key: ${u32.range}`);
    if (
      !u32.holds(blockSize) ||
      blockSize % 4 !== 0 ||
      blockSize < SMALLEST_BLOCK ||
      blockSize > LARGEST_BLOCK
    )
      writer.refuse(blockSize, `a block size: a multiple of 4 from ${SMALLEST_BLOCK} to ${LARGEST_BLOCK}`);
    return blocks;
  });
}

/** Puts out the sections, and gives the position of each that the header points to. */
function writeContent<Content>(
  writer: Writer,
  file: Sectioned<Content>,
  sections: readonly Section<Content>[],
) {
  const positions = new Map<number | undefined, number>();
  const content = writer.inside('content', () => writer.expectObject(file.content));
  for (const section of sections) {
    const { name, entry } = section;
    if (name === file.stopped?.section) break;
    const gap = file.gaps?.[name];
    if (gap !== undefined) writer.inside(['gaps', name], () => bytes().write(writer, gap));
    positions.set(entry, writer.offset);
    writer.inside(['content', name], () => layoutOf(section, content).write(writer, content[name]));
  }
  return positions;
}

export function writeSections<Content>(
  file: Sectioned<Content>,
  sectionsFor: (writer: Writer) => readonly Section<Content>[],
): Uint8Array {
  const stream = written((writer) => {
    const { blockSize } = expectBlocks(writer, file);
    const sections = sectionsFor(writer);
    header.write(writer, { length: 0, offsets: file.offsets });
    const positions = writeContent(writer, file, sections);
    if (!u32.holds(file.restPosition))
      writer.inside('restPosition', () => writer.refuse(file.restPosition, u32.range));
    const shift = writer.offset - file.restPosition;
    writer.inside('rest', () => bytes().write(writer, file.rest));

    for (const [entry, offset] of file.offsets.entries()) {
      const old = toPosition(offset, blockSize);
      const isInRest = old >= file.restPosition && old <= file.restPosition + file.rest.length;
      const position = positions.get(entry) ?? (isInRest ? old + shift : old);
      if (position !== old)
        viewOf(writer.bytes).setUint32(8 + 4 * entry, toOffset(position, blockSize), true);
    }
  });
  return writeBlocks(file.blocks, stream);
}

export const describeStop = ({ field, offset, problem }: Stop): string =>
  `${describePlace({ field, offset })}: ${problem}`;

/** What `info` says of any such file. */
export function summariseBlocks({ blocks, content, stopped, rest }: Sectioned<unknown>): Summary {
  return {
    key: `0x${blocks.key.toString(16).toUpperCase().padStart(4, '0')}`,
    blockSize: blocks.blockSize,
    ...(blocks.lastChecksum && { lastChecksum: 'does not match' }),
    ...(stopped && {
      sectionsRead: Object.keys(content),
      stoppedAt: describeStop(stopped),
      unreadBytes: rest.length,
    }),
  };
}

export const warningsOfBlocks = ({ stopped, blocks }: Sectioned<unknown>): string[] => [
  ...(stopped ? [`Reading stopped at ${describeStop(stopped)} The rest is kept as it is.`] : []),
  ...(blocks.lastChecksum ? ["The last block's checksum does not match."] : []),
];
