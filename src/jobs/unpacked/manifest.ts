import { sha256Hex } from '../../base/bytes.ts';
import type { NamedFile } from '../../base/files.ts';
import { encodeText, encodeJson } from '../../base/text.ts';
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

/** A member's true name, and the file that stands for it. */
export interface MemberFile {
  name: string;
  file: NamedFile;
}

/** What lies beside the members' files in a folder that was unpacked from `original`. */
export function bookkeepingFiles(
  original: NamedFile,
  memberFiles: readonly MemberFile[],
  { format, edition, hasList }: Pick<Manifest, 'format' | 'edition'> & { hasList?: boolean },
) {
  const members = memberFiles.map(({ name, file }) => ({
    name,
    file: file.name,
    sha256: sha256Hex(file.bytes),
  }));
  const source = { source: original.name, sha256: sha256Hex(original.bytes) };
  const manifest: Manifest = { formatVersion: MANIFEST_VERSION, format, edition, ...source, members };
  const list = { name: LIST_FILE, bytes: encodeText(members.map(({ file }) => `${file}\r\n`).join('')) };
  const always = [
    { name: ORIGINAL_FILE, bytes: original.bytes },
    { name: MANIFEST_FILE, bytes: encodeJson(manifest) },
  ];
  return { files: hasList ? [list, ...always] : always, members };
}
