// A RIFF AVI video, walked chunk by chunk and never written (docs/formats/pod.md).
import { hasMarker } from '../../base/bytes.ts';
import { enforceLimit } from '../../base/limits.ts';
import { type Layout, Reader, bytes, characters, i32, struct, u16, u32 } from '../../binary/index.ts';
import type { Format } from '../format.ts';

const CHUNK_HEADER = 8;

export interface Chunk {
  id: string;
  /** Where its header starts. */
  offset: number;
  /** As its header states it: without that header, and without the pad byte after an odd size. */
  size: number;
  /** For `RIFF` and `LIST`, as in `movi`. */
  listType?: string;
  chunks?: Chunk[];
}

export interface AviStream {
  /** `vids`, `auds` or another. */
  type: string;
  codec: string;
  /** In frames, or for sound in blocks. */
  length: number;
  perSecond: number;
  channels?: number;
  sampleRate?: number;
}

export interface Avi {
  width: number;
  height: number;
  frames: number;
  microsecondsPerFrame: number;
  streams: AviStream[];
  chunks: Chunk[];
  /** What the file's bytes are. These add up to its length. */
  bytes: { headers: number; data: number; padding: number; afterChunks: number };
  /** For a file that is cut short: where it ends, what it lacks, and the chunk that it ends in. */
  cut?: { offset: number; missingBytes: number; inside: string };
}

const tag = characters(4);
const mainHeader = struct({
  microsecondsPerFrame: u32,
  rates: bytes(12),
  frames: u32,
  buffers: bytes(12),
  width: u32,
  height: u32,
});
const streamHeader = struct({
  type: tag,
  handler: tag,
  flags: bytes(12),
  scale: u32,
  rate: u32,
  start: u32,
  length: u32,
});
const videoFormat = struct({ size: u32, width: i32, height: i32, depth: bytes(4), codec: tag });
const soundFormat = struct({ codec: u16, channels: u16, sampleRate: u32 });

type Walk = Pick<Avi, 'bytes' | 'cut'> & { reader: Reader };

/** The chunk at the reader, in a list that ends at `limit`. The file may end before either. */
function readChunk(walk: Walk, limit: number): Chunk {
  const { reader, bytes: tally } = walk;
  const chunk: Chunk = { offset: reader.offset, id: tag.read(reader), size: u32.read(reader) };
  const end = reader.offset + chunk.size;
  tally.headers += CHUNK_HEADER;
  if (end > limit)
    reader.fail(`The chunk "${chunk.id}" runs ${end - limit} bytes past its list.`, chunk.offset);
  if (end > reader.bytes.length) {
    const missingBytes = walk.cut?.missingBytes ?? end - reader.bytes.length;
    walk.cut = { offset: reader.bytes.length, missingBytes, inside: `${chunk.id} at offset ${chunk.offset}` };
  }
  if (['RIFF', 'LIST'].includes(chunk.id) && Math.min(chunk.size, reader.remaining) >= 4) {
    const listType = tag.read(reader);
    tally.headers += 4;
    enforceLimit('nesting', reader.path.length);
    const chunks: Chunk[] = [];
    while (Math.min(end - reader.offset, reader.remaining) >= CHUNK_HEADER)
      chunks.push(reader.inside(listType.trim(), () => readChunk(walk, end)));
    Object.assign(chunk, { listType, chunks });
  }
  tally[chunk.chunks ? 'padding' : 'data'] += reader.take(
    Math.min(end - reader.offset, reader.remaining),
  ).length;
  if (chunk.size % 2 === 1 && end < limit && reader.remaining > 0) tally.padding += reader.take(1).length;
  return chunk;
}

const named = (list: Chunk | undefined, name: string) =>
  list?.chunks?.filter(({ id, listType }) => (listType ?? id) === name) ?? [];

/** The start of the chunk `id` of `list`. */
function headerIn<T>(reader: Reader, list: Chunk, id: string, layout: Layout<T>): T {
  const chunk = named(list, id).find(({ size }) => size >= layout.leastSize);
  if (!chunk) return reader.fail(`The list here has no whole "${id}" chunk.`, list.offset);
  reader.offset = chunk.offset + CHUNK_HEADER;
  return reader.readField(id, layout);
}

function streamOf(reader: Reader, list: Chunk): AviStream {
  const { type, handler, scale, rate, length } = headerIn(reader, list, 'strh', streamHeader);
  const stream = { type, codec: handler, length, perSecond: scale && Number((rate / scale).toFixed(3)) };
  if (type === 'vids')
    return { ...stream, codec: headerIn(reader, list, 'strf', videoFormat).codec.replace(/^\0+$/, 'raw') };
  if (type !== 'auds') return stream;
  const { codec, channels, sampleRate } = headerIn(reader, list, 'strf', soundFormat);
  return { ...stream, codec: `0x${codec.toString(16).padStart(4, '0')}`, channels, sampleRate };
}

const isAvi = (data: Uint8Array) => hasMarker(data, 'RIFF') && hasMarker(data, 'AVI ', 8);

function readAvi(data: Uint8Array): Avi {
  const reader = new Reader(data);
  if (!isAvi(data)) reader.fail('An AVI video starts with "RIFF", a size and "AVI ".');
  const walk: Walk = { reader, bytes: { headers: 0, data: 0, padding: 0, afterChunks: 0 } };
  const chunks: Chunk[] = [];
  // A long video goes on in further RIFF chunks.
  while (reader.remaining >= CHUNK_HEADER && hasMarker(data, 'RIFF', reader.offset))
    chunks.push(readChunk(walk, Infinity));
  walk.bytes.afterChunks = reader.remaining;

  const headers = named(chunks[0], 'hdrl').at(0) ?? reader.fail('The video has no list of headers.', 12);
  const { width, height, frames, microsecondsPerFrame } = headerIn(reader, headers, 'avih', mainHeader);
  const streams = named(headers, 'strl').map((list) => streamOf(reader, list));
  return { width, height, frames, microsecondsPerFrame, streams, bytes: walk.bytes, cut: walk.cut, chunks };
}

const countIn = (chunks: readonly Chunk[] = []): number =>
  chunks.reduce((sum, chunk) => sum + 1 + countIn(chunk.chunks), 0);

export const aviFormat: Format<Avi> = {
  id: 'common/avi',
  name: 'video (AVI)',
  extensions: ['.avi'],
  detect: isAvi,
  read: readAvi,
  warnings: ({ cut }) => (cut ? [`It ends at offset ${cut.offset}, ${cut.missingBytes} bytes early.`] : []),
  summarise: ({ chunks, cut, bytes: byteCounts, ...facts }) => ({
    ...facts,
    chunks: countIn(chunks),
    byteCounts,
    ...(cut && { cutShort: cut }),
  }),
};
