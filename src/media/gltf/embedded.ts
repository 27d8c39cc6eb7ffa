import { toBase64 } from '@exodus/bytes/base64.js';
import { viewOf } from '../../base/bytes.ts';
import { decodeText, encodeText } from '../../base/text.ts';

const JSON_LENGTH_AT = 12;
const JSON_START = 20;
const CHUNK_HEADER_BYTES = 8;

/** A GLB of our own making as one `.gltf` text, with its buffer inside. */
export function glbToGltf(glb: Uint8Array): Uint8Array {
  const jsonEnd = JSON_START + viewOf(glb).getUint32(JSON_LENGTH_AT, true);
  const json = JSON.parse(decodeText(glb.subarray(JSON_START, jsonEnd))) as { buffers?: { uri?: string }[] };
  const data = toBase64(glb.subarray(jsonEnd + CHUNK_HEADER_BYTES));
  if (json.buffers) json.buffers[0].uri = `data:application/octet-stream;base64,${data}`;
  return encodeText(JSON.stringify(json));
}
