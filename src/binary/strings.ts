import { windows1252fromString, windows1252toString } from '@exodus/bytes/single-byte.js';
import { hasMarker } from '../base/bytes.ts';
import type { Writer } from './cursor.ts';
import type { Layout } from './layout.ts';

/** The games' text has one byte to a character. Windows-1252 gives all 256 a character, both ways. */
export function decodeGameText(bytes: Uint8Array): string {
  return windows1252toString(bytes);
}

/** The bytes of `text`, or the writer's error when the games have no such character. */
export function encodeGameText(writer: Writer, text: string): Uint8Array {
  if (typeof text !== 'string') writer.refuse(text, 'text');
  try {
    // macOS writes an accent as a character of its own.
    return windows1252fromString(text.normalize());
  } catch {
    return writer.fail(
      `"${text.slice(0, 60)}" has a character that the game cannot store.`,
      'Use Western European letters only.',
    );
  }
}

function encodeTerminable(writer: Writer, text: string): Uint8Array {
  const bytes = encodeGameText(writer, text);
  return bytes.includes(0) ? writer.fail('A NUL character would end this text early.') : bytes;
}

function beforeNul(field: Uint8Array): Uint8Array {
  const end = field.indexOf(0);
  return end < 0 ? field : field.subarray(0, end);
}

/** Text that ends at a NUL or fills its `size` bytes. Junk after the NUL is kept with the struct. */
export function fixedString(size: number): Layout<string> {
  return {
    size,
    leastSize: size,
    shape: { type: `char[${size}]` },
    read(reader) {
      const field = reader.take(size);
      const text = beforeNul(field);
      if (field.findLastIndex((byte) => byte !== 0) > text.length) reader.keep(size);
      return decodeGameText(text);
    },
    write(writer, value) {
      const text = encodeTerminable(writer, value);
      if (text.length > size) writer.fail(`"${value}" is longer than the ${size} bytes that it must fit.`);
      const kept = writer.keptBytes(size);
      const start = writer.advance(size);
      writer.bytes.set(kept && decodeGameText(beforeNul(kept)) === value ? kept : text, start);
    },
  };
}

/** Text of any length, ended by a NUL. */
export const terminatedString: Layout<string> = {
  leastSize: 1,
  shape: { type: 'text, NUL' },
  read(reader) {
    const end = reader.bytes.indexOf(0, reader.offset);
    if (end < 0) reader.fail('The text has no end.');
    return decodeGameText(reader.take(end + 1 - reader.offset).subarray(0, -1));
  },
  write(writer, value) {
    writer.put(encodeTerminable(writer, value));
    writer.advance(1);
  },
};

/** Exactly `size` characters, NULs included, as in a four-letter tag. */
export function characters(size: number): Layout<string> {
  return {
    size,
    leastSize: size,
    shape: { type: `char[${size}]` },
    read: (reader) => decodeGameText(reader.take(size)),
    write(writer, value) {
      const bytes = encodeGameText(writer, value);
      if (bytes.length !== size) writer.refuse(value, `${size} characters`);
      writer.put(bytes);
    },
  };
}

/** Fixed text that identifies a format. It is checked and written, but is no part of the value. */
export function magic(text: string): Layout<void> {
  return {
    size: text.length,
    leastSize: text.length,
    shape: { type: `char[${text.length}]`, meaning: `\`${text}\``, derived: true },
    read(reader) {
      if (!hasMarker(reader.bytes, text, reader.offset)) reader.fail(`"${text}" should stand here.`);
      reader.advance(text.length);
    },
    write(writer) {
      const start = writer.advance(text.length);
      for (let i = 0; i < text.length; i++) writer.bytes[start + i] = text.charCodeAt(i);
    },
  };
}
