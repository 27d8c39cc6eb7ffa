import type { NamedFile } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';

const HEAD_BYTES = 4096;

/** What kind of map a file may be, by its first bytes. GeoJSON is one only if its features have OpenStreetMap's tags. */
export function mapFormatOf({ bytes }: NamedFile): 'pbf' | 'xml' | 'json' | undefined {
  const head = bytes.subarray(0, HEAD_BYTES);
  if (String.fromCharCode(...head.subarray(6, 15)) === 'OSMHeader') return 'pbf';
  const text = decodeText(head);
  if (/^\s*</.test(text)) return /<osm[\s>]/.test(text) ? 'xml' : undefined;
  return /^\s*\{/.test(text) ? 'json' : undefined;
}

/** GeoJSON may be a map or an outline, so it is not. */
export function isSurelyMap(file: NamedFile): boolean {
  const format = mapFormatOf(file);
  return format === 'json' ? /"elements"\s*:/.test(decodeText(file.bytes)) : !!format;
}
