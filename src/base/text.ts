import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { enforceCount, enforceLimit } from './limits.ts';

/** A user's text file: UTF-8, or what its byte order mark says. */
export function decodeText(bytes: Uint8Array): string {
  enforceLimit('textBytes', bytes.length);
  const text = legacyHookDecode(bytes, 'utf-8');
  enforceCount('textLines', text, /\r\n?|\n/g);
  return text;
}

export function encodeText(text: string): Uint8Array {
  return utf8fromStringLoose(text);
}
