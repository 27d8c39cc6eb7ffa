// Ordinary files whose checksums, lengths or compression would stop a mutation at the door.
import CRC32 from 'crc-32';
import { unzlibSync, zlibSync } from 'fflate';
import { viewOf } from '../../src/base/bytes.ts';
import { joined, mutateBytes } from './bytes.js';
import { mutateJson } from './value.js';

function word(value, isLittleEndian) {
  const bytes = new Uint8Array(4);
  viewOf(bytes).setUint32(0, value, isLittleEndian);
  return bytes;
}

export const pngChunk = (tag, data) =>
  joined(word(data.length), tag, data, word(CRC32.buf(joined(tag, data))));

export function mutatePng(bytes, dice) {
  const chunks = [];
  for (let at = 8; at < bytes.length; at += 12 + viewOf(bytes).getUint32(at))
    chunks.push({ at, end: at + 12 + viewOf(bytes).getUint32(at) });
  const { at, end } = dice.pick(chunks.slice(0, -1));
  const [tag, data] = [bytes.subarray(at + 4, at + 8), bytes.subarray(at + 8, end - 4)];
  const other =
    String.fromCharCode(...tag) === 'IDAT'
      ? zlibSync(mutateBytes(unzlibSync(data), dice))
      : mutateBytes(data, dice, false);
  return joined(bytes.subarray(0, at), pngChunk(tag, other), bytes.subarray(end));
}

export function mutateGlb(bytes, dice) {
  const end = 20 + viewOf(bytes).getUint32(12, true);
  let [json, rest] = [bytes.subarray(20, end), bytes.subarray(end)];
  if (dice.chance(0.65)) json = mutateJson(json, dice);
  else rest = mutateBytes(rest, dice);
  json = joined(json, Buffer.alloc(-json.length & 3, ' '));
  const lengths = [20 + json.length + rest.length, json.length].map((length) => word(length, true));
  return joined(bytes.subarray(0, 8), ...lengths, bytes.subarray(16, 20), json, rest);
}
