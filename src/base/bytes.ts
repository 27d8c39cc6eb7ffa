import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '@exodus/bytes/hex.js';

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Whether the ASCII text `marker` stands at `offset`. */
export function hasMarker(bytes: Uint8Array, marker: string, offset = 0): boolean {
  for (let i = 0; i < marker.length; i++) if (bytes[offset + i] !== marker.charCodeAt(i)) return false;
  return true;
}

export function viewOf(bytes: ArrayBufferView): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The memory behind any typed array, not copied. */
export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** SHA-256, in hex. */
export function sha256Hex(bytes: Uint8Array): string {
  return toHex(sha256(bytes));
}
