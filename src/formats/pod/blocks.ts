// PBDF, the enciphered and checksummed blocks that hold circuits, cars and more (docs/formats/pod.md).
import { bytesOf, viewOf } from '../../base/bytes.ts';
import { enforceLimit } from '../../base/limits.ts';
import { misfit } from './fields.ts';

export interface Blocks {
  key: number;
  /** In bytes, the checksum included. */
  blockSize: number;
  /** A last checksum that does not match, which some tools leave. It is written back while that block is unchanged. */
  lastChecksum?: { stored: number; computed: number };
}

export const KEYS = {
  circuit: 0x0f7e,
  lateCircuit: 0xd13f,
  otherCircuit: 0x5ca8,
  car: 0x0f2e,
  lateCar: 0xefa9,
  picture: 0x0f3a,
  texts: 0xea1e,
} as const;

export const SMALLEST_BLOCK = 16;
export const LARGEST_BLOCK = 0x40000;

export const isChained = (key: number): boolean => key === KEYS.lateCircuit || key === KEYS.otherCircuit;

const FLIPS = [0xffffffff, 0, 0xffffffff, 0xffff];

/** What the chained cipher XORs a word with, given the stored word before it. */
function chainMask(previous: number): number {
  const flip = FLIPS[previous & 3];
  switch ((previous >>> 16) & 3) {
    case 0:
      return (previous - 0x50a4a89d) ^ flip;
    case 1:
      return (0x3af70bc4 - previous) ^ flip;
    case 2:
      return (2 * (previous + 0x07091971)) ^ flip;
    default:
      return (2 * (0x11e67319 - previous)) ^ flip;
  }
}

/** Fills `to` from `from`, of which `stored` is the enciphered one. Both ciphers undo themselves. */
function applyCipher(
  from: Uint32Array,
  to: Uint32Array,
  stored: Uint32Array,
  key: number,
  block: number,
): void {
  if (block === 0 || !isChained(key)) for (let at = 0; at < from.length; at++) to[at] = from[at] ^ key;
  else for (let at = 0; at < from.length; at++) to[at] = from[at] ^ chainMask(at === 0 ? 0 : stored[at - 1]);
}

function checksumOf(plain: Uint32Array): number {
  let sum = 0;
  for (let at = 0; at < plain.length; at++) sum = (sum + plain[at]) | 0;
  return sum >>> 0;
}

/** Each size at which the first block's checksum fits under `key`, and that divides `length`. */
function blockSizesOf(data: Uint8Array, key: number, length: number): number[] {
  const view = viewOf(data);
  const sizes = [];
  for (let end = 4, sum = 0; end <= Math.min(data.length, LARGEST_BLOCK); end += 4) {
    const word = view.getUint32(end - 4, true);
    if (word === sum && end >= SMALLEST_BLOCK && length % end === 0) sizes.push(end);
    sum = (sum + (word ^ key)) >>> 0;
  }
  return sizes;
}

/** The key and the possible block sizes of a file whose first block is sound. */
export function framingOf(data: Uint8Array): { key: number; sizes: number[] } | undefined {
  if (data.length < SMALLEST_BLOCK || data.length % 4 !== 0) return undefined;
  const key = (viewOf(data).getUint32(0, true) ^ data.length) >>> 0;
  const sizes = blockSizesOf(data, key, data.length);
  return sizes.length > 0 ? { key, sizes } : undefined;
}

/** The key comes from the file's length, so a cut file can be explained only by trying the known keys. */
function whyUnframed(data: Uint8Array) {
  if (data.length < SMALLEST_BLOCK)
    return misfit('The file ends before its first block.', { offset: data.length });
  for (const key of Object.values(KEYS)) {
    const length = (viewOf(data).getUint32(0, true) ^ key) >>> 0;
    if (length === data.length) break;
    if (blockSizesOf(data, key, length).length === 0) continue;
    const offset = Math.min(length, data.length);
    return misfit(`The header gives the file ${length} bytes, but it has ${data.length}.`, { offset });
  }
  return misfit('The first block does not end with its checksum, at any block size.', { offset: 0 });
}

function decipher(data: Uint8Array, key: number, blockSize: number) {
  const words = new Uint32Array(new Uint8Array(data).buffer);
  const [count, size] = [data.length / blockSize, blockSize / 4 - 1];
  const stream = new Uint32Array(count * size);
  const blocks: Blocks = { key, blockSize };
  for (let block = 0; block < count; block++) {
    const start = block * (size + 1);
    const cipher = words.subarray(start, start + size);
    const plain = stream.subarray(block * size, (block + 1) * size);
    applyCipher(cipher, plain, cipher, key, block);
    const [stored, computed] = [words[start + size], checksumOf(plain)];
    if (stored === computed) continue;
    if (block < count - 1 || !isChained(key))
      return misfit(`Block ${block + 1} of ${count} does not match its checksum.`, { offset: 4 * start });
    blocks.lastChecksum = { stored, computed };
  }
  return { blocks, stream: bytesOf(stream) };
}

/** The blocks' data, deciphered and joined. It starts with the file's length. */
export function readBlocks(data: Uint8Array): { blocks: Blocks; stream: Uint8Array } {
  const framing = framingOf(data);
  if (!framing) throw whyUnframed(data);
  let firstError: Error | undefined;
  for (const size of framing.sizes.slice(0, 4)) {
    const result = decipher(data, framing.key, size);
    if (!(result instanceof Error)) return result;
    firstError ??= result;
  }
  throw firstError as Error;
}

/** Undoes `readBlocks`. The stream is padded to whole blocks, and its first word becomes the file's length. */
export function writeBlocks({ key, blockSize, lastChecksum }: Blocks, stream: Uint8Array): Uint8Array {
  const [count, size] = [Math.ceil(stream.length / (blockSize - 4)), blockSize / 4 - 1];
  enforceLimit('fileBytes', count * blockSize);
  const padded = new Uint32Array(count * size);
  bytesOf(padded).set(stream);
  padded[0] = count * blockSize;
  const words = new Uint32Array(count * (size + 1));
  for (let block = 0; block < count; block++) {
    const start = block * (size + 1);
    const cipher = words.subarray(start, start + size);
    const plain = padded.subarray(block * size, (block + 1) * size);
    applyCipher(plain, cipher, cipher, key, block);
    words[start + size] = checksumOf(plain);
  }
  if (count > 1 && isChained(key) && lastChecksum && lastChecksum.computed === words.at(-1))
    words[words.length - 1] = lastChecksum.stored;
  return bytesOf(words);
}

/** Offsets in a header count the checksums; positions in the stream do not. */
export const toPosition = (offset: number, blockSize: number): number =>
  offset - 4 * Math.floor(offset / blockSize);
export const toOffset = (position: number, blockSize: number): number =>
  position + 4 * Math.floor(position / (blockSize - 4));
