import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { enforceCount, enforceLimit } from './limits.ts';

const lineEnds = () => /\r\n?|\n/g;

/** A user's text file: UTF-8, or what its byte order mark says. */
export function decodeText(bytes: Uint8Array): string {
  enforceLimit('textBytes', bytes.length);
  const text = legacyHookDecode(bytes, 'utf-8');
  enforceCount('textLines', text, lineEnds());
  return text;
}

export const splitLines = (text: string): string[] => text.split(lineEnds());

/** The line that a character is on, counted from 1. */
export function lineAt(text: string, offset: number): number {
  const [before, lineEnd] = [text.slice(0, offset), lineEnds()];
  let line = 1;
  while (lineEnd.test(before)) line++;
  return line;
}

export function encodeText(text: string): Uint8Array {
  return utf8fromStringLoose(text);
}

/** A JSON file as Paddock writes them all: indented, and with a last line end. */
export const encodeJson = (value: unknown): Uint8Array => encodeText(`${JSON.stringify(value, null, 2)}\n`);
