// Mutations of the registry's formats. They learn each format from its own reader, so a new row needs nothing here.
import { unlessRefused } from '../../src/base/refusal.ts';
import { Reader } from '../../src/binary/index.ts';
import { readNamed } from '../../src/formats/format.ts';
import { framingOf, readBlocks, writeBlocks } from '../../src/formats/pod/blocks.ts';
import { changeNumber, joined, mutateBytes } from './bytes.js';
import { changeField } from './value.js';

/** Where each field lies in the buffers that `isWanted`, found by watching `read`. A list's items share an entry. */
function fieldsRead(read, isWanted) {
  const fields = new Map();
  const { advance } = Reader.prototype;
  Reader.prototype.advance = function (size) {
    const offset = advance.call(this, size);
    if (size > 0 && isWanted(this.bytes.buffer)) {
      const name = `${this.path.filter((step) => typeof step === 'string')} ${Math.min(size, 5)}`;
      if (!fields.has(name)) fields.set(name, []);
      fields.get(name).push({ at: this.bytes.byteOffset + offset, size });
    }
    return offset;
  };
  try {
    unlessRefused(read);
  } finally {
    Reader.prototype.advance = advance;
  }
  return [...fields.values()];
}

function withFieldChanged(bytes, fields, dice) {
  if (fields.length === 0 || dice.chance(0.15)) return mutateBytes(bytes, dice);
  const { at, size } = dice.pick(dice.pick(fields));
  const width = [1, 2, 4].includes(size) ? size : dice.pick([1, 2, 4, 4]);
  const copy = joined(bytes);
  changeNumber(copy, at + width * dice.below(Math.floor(size / width)), width, dice);
  return copy;
}

/** One stored field is changed, which may be a count or an offset. POD's blocks are enciphered again. */
export function mutateStoredField(format, { name, bytes: given }, dice) {
  const bytes = joined(given);
  const read = () => readNamed(format, { name, bytes });
  if (!framingOf(bytes)) {
    const fields = fieldsRead(read, (buffer) => buffer === bytes.buffer);
    return withFieldChanged(bytes, fields, dice);
  }
  const { blocks, stream } = readBlocks(bytes);
  const fields = fieldsRead(read, (buffer) => buffer.byteLength === stream.length);
  return writeBlocks(blocks, withFieldChanged(stream, fields, dice));
}

/** A well-formed file with an absurd value, which gets past the reader to whatever uses it. */
export function mutateValue(format, { name, bytes }, dice) {
  const value = readNamed(format, { name, bytes: joined(bytes) });
  changeField(value, dice);
  return format.write(value);
}
