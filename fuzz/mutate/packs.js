// Packs, whose headers have checksums that would stop a mutation at the door.
import CRC32 from 'crc-32';
import { unzipSync, zipSync } from 'fflate';
import { viewOf } from '../../src/base/bytes.ts';
import { raw } from '../../test/support/bytes.js';
import { mutateBytes } from './bytes.js';

const { join, text, u8, u16, u32, zeros } = raw;

/** A fixed date, so that a seed always gives the same bytes. */
export const zipOf = (files) =>
  zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { mtime: '2000-01-02' });

export const filesInZip = (zip) => Object.entries(unzipSync(zip)).map(([name, bytes]) => ({ name, bytes }));

export const RAR_MARKER = 'Rar!\x1a\x07\x00';
const RarBlock = { main: 0x73, file: 0x74 };
const HAS_DATA = 0x8000;

/** Gives each block the checksum of its header as that now stands. */
function sealedRar(bytes) {
  const view = viewOf(bytes);
  for (let at = RAR_MARKER.length; at + 11 <= bytes.length;) {
    const size = Math.max(7, view.getUint16(at + 5, true));
    view.setUint16(at, CRC32.buf(bytes.subarray(at + 2, at + size)), true);
    at += size + (view.getUint16(at + 3, true) & HAS_DATA ? view.getUint32(at + 7, true) : 0);
  }
  return bytes;
}

/** RAR 2, with the files stored as they are. */
export function rarOf(files) {
  const block = (kind, flags, fields) => join(u16(0), u8(kind), u16(flags, 7 + fields.length), fields);
  const entries = files.map(({ name, bytes }) => {
    const [windows, version, stored] = [2, 20, 0x30];
    const sizes = join(u32(bytes.length, bytes.length), u8(windows), u32(CRC32.buf(bytes), 0));
    const fields = join(sizes, u8(version, stored), u16(name.length), u32(0), text(name));
    return join(block(RarBlock.file, HAS_DATA, fields), bytes);
  });
  return sealedRar(join(text(RAR_MARKER), block(RarBlock.main, 0, zeros(6)), ...entries));
}

export const mutateRar = (bytes, dice) => sealedRar(mutateBytes(bytes, dice));

/** A 7z begins with 32 bytes that give the size and checksum of its list of files, which comes last. */
export function mutateSevenZip(bytes, dice) {
  const listAt = 32 + viewOf(bytes).getUint32(12, true);
  const list = mutateBytes(bytes.subarray(listAt), dice);
  const pointer = u32(listAt - 32, 0, list.length, 0, CRC32.buf(list));
  return join(bytes.subarray(0, 8), u32(CRC32.buf(pointer)), pointer, bytes.subarray(32, listAt), list);
}
