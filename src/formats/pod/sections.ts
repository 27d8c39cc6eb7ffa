// A PBDF file as named sections, read for as far as they fit (docs/formats/pod.md).
import { viewOf } from '../../base/bytes.ts';
import { PaddockError, describePlace } from '../../base/error.ts';
import { type Layout, Reader, type Writer, bytes, struct, u32, written } from '../../binary/index.ts';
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
import { list } from './fields.ts';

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

export const layoutOf = <Content>({ layout }: Section<Content>, earlier: Partial<Content>) =>
  typeof layout === 'function' ? layout(earlier) : layout;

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

function expectBlocks(writer: Writer, file: Pick<Sectioned<unknown>, 'blocks'>): Blocks {
  const { blocks } = writer.expectObject(file);
  return writer.inside('blocks', () => {
    const { key, blockSize, lastChecksum } = writer.expectObject(blocks);
    if (!u32.holds(key)) writer.refuseField('key', key, u32.range);
    const isInRange = u32.holds(blockSize) && blockSize >= SMALLEST_BLOCK && blockSize <= LARGEST_BLOCK;
    if (!isInRange || blockSize % 4 !== 0)
      writer.refuseField(
        'blockSize',
        blockSize,
        `a multiple of 4 from ${SMALLEST_BLOCK} to ${LARGEST_BLOCK}`,
      );
    if (lastChecksum !== undefined) writer.inside('lastChecksum', () => writer.expectObject(lastChecksum));
    return blocks;
  });
}

/** Writes the sections, and gives the position of each that the header points to. */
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
    if (gap !== undefined) writer.writeField(['gaps', name], bytes(), gap);
    positions.set(entry, writer.offset);
    writer.writeField(['content', name], layoutOf(section, content), content[name]);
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
    if (!u32.holds(file.restPosition)) writer.refuseField('restPosition', file.restPosition, u32.range);
    const shift = writer.offset - file.restPosition;
    writer.writeField('rest', bytes(), file.rest);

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
