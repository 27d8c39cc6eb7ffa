import { encodeText } from '../../base/text.ts';
import type { Edition } from '../../formats/pod/edition.ts';

export const MANIFEST_FILE = 'manifest.json';
export const LIST_FILE = 'reslist.txt';

/** Not a game's extension, so that no game or tool takes it for a mod. */
export const ORIGINAL_FILE = 'paddock-original.bin';

export const MANIFEST_VERSION = 1;

/** What `pack` needs to tell edited files from untouched ones (docs/formats/unpacked-folder.md). */
export interface Manifest {
  formatVersion: number;
  /** The id of the container's format. */
  format: string;
  /** The edition of POD that it was read as, if the user chose one. */
  edition?: Edition;
  /** The name and hash of the file that was unpacked. */
  source: string;
  sha256: string;
  /** One for each member, in order: its true name, and its file's name and hash as they were written. */
  members: { name: string; file: string; sha256: string }[];
}

export function writeManifest(manifest: Omit<Manifest, 'formatVersion'>): Uint8Array {
  return encodeText(`${JSON.stringify({ formatVersion: MANIFEST_VERSION, ...manifest }, null, 2)}\n`);
}
