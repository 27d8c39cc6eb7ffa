// Packs written out from the formats' descriptions, with their files stored as they are, unless `isDeflated`.
// A file's `size`, if given, is listed in place of its true one.
import { crc32, deflateRawSync } from 'node:zlib';
import CRC32 from 'crc-32';
import { viewOf } from '../../src/base/bytes.ts';
import { raw } from './bytes.js';

const { join, text, u8, u16, u32, zeros } = raw;

/** As Windows writes one: each letter of a name is a byte, and nothing says in which code page. */
export function dosZipOf(files) {
  const [members, directory] = [[], []];
  let offset = 0;
  for (const { name, bytes, size = bytes.length, isDeflated } of files) {
    const [method, data] = isDeflated ? [8, deflateRawSync(bytes, { level: 1 })] : [0, bytes];
    const fields = join(u16(20, 0, method, 0, 33), u32(crc32(bytes), data.length, size), u16(name.length, 0));
    members.push(join(text('PK\x03\x04'), fields, text(name), data));
    directory.push(join(text('PK\x01\x02'), u16(20), fields, zeros(10), u32(offset), text(name)));
    offset += members.at(-1).length;
  }
  const list = join(...directory);
  const end = join(
    text('PK\x05\x06'),
    u16(0, 0, files.length, files.length),
    u32(list.length, offset),
    u16(0),
  );
  return join(...members, list, end);
}

export const RAR_MARKER = 'Rar!\x1a\x07\x00';
const RarBlock = { main: 0x73, file: 0x74 };
const HAS_DATA = 0x8000;

/** Gives each block the checksum of its header as that now stands. */
export function sealedRar(bytes) {
  const view = viewOf(bytes);
  for (let at = RAR_MARKER.length; at + 11 <= bytes.length;) {
    const size = Math.max(7, view.getUint16(at + 5, true));
    view.setUint16(at, CRC32.buf(bytes.subarray(at + 2, at + size)), true);
    at += size + (view.getUint16(at + 3, true) & HAS_DATA ? view.getUint32(at + 7, true) : 0);
  }
  return bytes;
}

/** RAR 2. */
export function rarOf(files) {
  const block = (kind, flags, fields) => join(u16(0), u8(kind), u16(flags, 7 + fields.length), fields);
  const entries = files.map(({ name, bytes, size = bytes.length }) => {
    const [windows, version, stored] = [2, 20, 0x30];
    const sizes = join(u32(bytes.length, size), u8(windows), u32(CRC32.buf(bytes), 0));
    const fields = join(sizes, u8(version, stored), u16(name.length), u32(0), text(name));
    return join(block(RarBlock.file, HAS_DATA, fields), bytes);
  });
  return sealedRar(join(text(RAR_MARKER), block(RarBlock.main, 0, zeros(6)), ...entries));
}

export const RAR5_MARKER = 'Rar!\x1a\x07\x01\x00';
const Rar5Block = { main: 1, file: 2, end: 5 };
const Rar5Has = { extra: 1, data: 2 };

/** Seven bits to a byte, the lowest first; the top bit says that more follow. */
const vint = (value) =>
  value < 128 ? u8(value) : join(u8(128 | (value % 128)), vint(Math.floor(value / 128)));
const vints = (...values) => join(...values.map(vint));

export function sealedRar5(bytes) {
  let at = RAR5_MARKER.length;
  function next() {
    const byte = bytes[at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * next();
  }
  while (at + 7 <= bytes.length) {
    const start = (at += 4);
    const end = next() + at;
    viewOf(bytes).setInt32(start - 4, CRC32.buf(bytes.subarray(start, end)), true);
    const [, flags] = [next(), next()];
    if (flags & Rar5Has.extra) next();
    at = end + (flags & Rar5Has.data ? next() : 0);
  }
  return bytes;
}

/** Each file has a date among its extra records, where links and passwords are also told. */
export function rar5Of(files) {
  const block = (header) => join(u32(0), vint(header.length), header);
  const extra = join(vints(6, 3, 3), u32(1e9));
  const entries = files.map(({ name, bytes, size = bytes.length }) => {
    const [hasChecksum, attributes, stored, windows] = [4, 0x20, 0, 0];
    const common = vints(Rar5Block.file, Rar5Has.extra | Rar5Has.data, extra.length, bytes.length);
    const content = join(vints(hasChecksum, size, attributes), u32(CRC32.buf(bytes)), vints(stored, windows));
    return join(block(join(common, content, vint(name.length), text(name), extra)), bytes);
  });
  const [main, end] = [Rar5Block.main, Rar5Block.end].map((kind) => block(vints(kind, 0, 0)));
  return sealedRar5(join(text(RAR5_MARKER), main, ...entries, end));
}

/** A 7z begins with 32 bytes that give the size and checksum of its list of files, which comes last. */
export function sealedSevenZip(content, list) {
  const pointer = u32(content.length, 0, list.length, 0, CRC32.buf(list));
  return join(text('7z\xbc\xaf\x27\x1c\x00\x04'), u32(CRC32.buf(pointer)), pointer, content, list);
}

/** One block holds all the files. */
export function sevenZipOf(files) {
  const number = (value) => join(u8(0xff), u32(value, Math.floor(value / 2 ** 32)));
  const content = join(...files.map(({ bytes }) => bytes));
  const sizes = files.map(({ bytes, size = bytes.length }) => size);
  const names = new Uint8Array(Buffer.from(files.map(({ name }) => `${name}\0`).join(''), 'utf16le'));
  const packed = join(u8(6, 0, 1, 9), number(content.length), u8(0));
  const copied = join(u8(7, 11, 1, 0, 1, 1, 0, 12), number(sizes.reduce((sum, size) => sum + size)), u8(0));
  const split = join(u8(8, 13), number(files.length), u8(9), ...sizes.slice(0, -1).map(number), u8(0));
  const named = join(u8(5), number(files.length), u8(17), number(names.length + 1), u8(0), names, u8(0));
  return sealedSevenZip(content, join(u8(1, 4), packed, copied, split, u8(0), named, u8(0)));
}
