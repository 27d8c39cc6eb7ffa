/** Bytes to look for. `undefined` stands for any byte. */
export type Signature = readonly (number | undefined)[];

/** A stretch of a file: `start` is inside it and `end` is not. */
export interface Span {
  start: number;
  end: number;
}

/** Reads hex such as `8B 44 24 ?? <size:4>`. A field has a name, for the reader, and a width in bytes. */
export function signature(text: string): Signature {
  return text
    .trim()
    .split(/\s+/)
    .flatMap((word) => {
      const width = word === '??' ? '1' : /^<\w+:(\d+)>$/.exec(word)?.[1];
      return width ? Array<undefined>(Number(width)).fill(undefined) : [parseInt(word, 16)];
    });
}

export function textSignature(text: string): number[] {
  return Array.from(text, (character) => character.charCodeAt(0));
}

export function matchesAt(bytes: Uint8Array, pattern: Signature, offset: number): boolean {
  if (offset < 0 || offset + pattern.length > bytes.length) return false;
  return pattern.every((byte, index) => byte === undefined || bytes[offset + index] === byte);
}

/** The offset of every match that starts within `span`. */
export function findAll(bytes: Uint8Array, pattern: Signature, span?: Span): number[] {
  const { start = 0, end = bytes.length } = span ?? {};
  // Programs are full of zeros, so the search leaps between occurrences of some other byte.
  const lead = pattern.findIndex(Boolean);
  const leadByte = pattern[lead] ?? 0;
  const searched = bytes.subarray(0, end + lead);
  const found: number[] = [];
  let at = searched.indexOf(leadByte, Math.max(0, start) + lead);
  for (; at >= 0; at = searched.indexOf(leadByte, at + 1)) {
    if (matchesAt(bytes, pattern, at - lead)) found.push(at - lead);
  }
  return found;
}

export function containsText(bytes: Uint8Array, text: string): boolean {
  return findAll(bytes, textSignature(text)).length > 0;
}
