// A repair to an unpacked folder changes only the files of the members that it touches. The repaired archive
// becomes the folder's original, so that packing gives exactly that archive.
import { hashOf, sameBytes } from '../base/bytes.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import { encodeText } from '../base/text.ts';
import { gameName } from './convert/counterparts.ts';
import type { Folder } from './unpacked/folder.ts';
import { archiveContainer } from './unpacked/archive-container.ts';
import { LIST_FILE, MANIFEST_FILE, ORIGINAL_FILE, writeManifest } from './unpacked/manifest.ts';
import { readOriginal } from './unpacked/original.ts';
import { packFolder } from './pack.ts';
import { unpack } from './unpack.ts';

export interface FolderChange {
  write: NamedFile[];
  /** Files whose members were renamed, or are now kept in another kind of file. */
  remove: string[];
}

/** The members that the folder gives now, each with the file that stands for it alone, if there is one. */
async function presentMembers(folder: Folder) {
  const originals = (await readOriginal(folder))?.members ?? [];
  const { bytes, changes } = await packFolder(folder, '');
  return archiveContainer.members(archiveContainer.format.read(bytes)).map((member) => {
    const file =
      changes.find((change) => change.member === member.name)?.file ??
      originals.find(({ name }) => name === member.name)?.file;
    const isOwn =
      file !== undefined &&
      (sameName(gameName(file) ?? file, member.name) ||
        originals.some((each) => each.name === member.name && sameName(each.file, file)));
    return { ...member, file: isOwn ? file : undefined };
  });
}

/** What makes a folder from `unpack` pack to `repaired`, whose name is recorded as the folder's source. */
export async function folderChangeFor(folder: Folder, repaired: NamedFile): Promise<FolderChange> {
  const hasList = folder.names.some((name) => sameName(name, LIST_FILE));
  const present = await presentMembers(folder);
  const fresh = await unpack(repaired, { raw: hasList });
  const wanted = archiveContainer.members(archiveContainer.format.read(repaired.bytes));

  const write: NamedFile[] = [];
  const members = [];
  for (const [index, { name, bytes }] of wanted.entries()) {
    const kept = present.find((member) => member.name === name && sameBytes(member.bytes, bytes))?.file;
    const file =
      kept === undefined ? fresh.files[index] : { name: kept, bytes: (await folder.open(kept)).bytes };
    if (kept === undefined) write.push(file);
    members.push({ name, file: file.name, sha256: hashOf(file.bytes) });
  }
  const files = members.map(({ file }) => file);
  if (hasList)
    write.push({ name: LIST_FILE, bytes: encodeText(files.map((file) => `${file}\r\n`).join('')) });
  const manifest = {
    format: archiveContainer.format.id,
    source: repaired.name,
    sha256: hashOf(repaired.bytes),
    members,
  };
  write.push(
    { name: ORIGINAL_FILE, bytes: repaired.bytes },
    { name: MANIFEST_FILE, bytes: writeManifest(manifest) },
  );
  const remove = present.flatMap(({ file }) =>
    file === undefined || files.some((each) => sameName(each, file)) ? [] : [file],
  );
  return { write, remove };
}
