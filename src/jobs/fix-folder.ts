// A repair to an unpacked folder changes only the files of the members that it touches. The repaired archive
// becomes the folder's original, so that packing gives exactly that archive.
import { sameBytes } from '../base/bytes.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import { gameName } from './convert/counterparts.ts';
import { archiveContainer } from './unpacked/archive-container.ts';
import { folderHas, type Folder } from './unpacked/folder.ts';
import { LIST_FILE, type MemberFile, bookkeepingFiles } from './unpacked/manifest.ts';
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
  const hasList = folderHas(folder, LIST_FILE);
  const present = await presentMembers(folder);
  const fresh = await unpack(repaired, { raw: hasList });
  const wanted = archiveContainer.members(archiveContainer.format.read(repaired.bytes));

  const write: NamedFile[] = [];
  const members: MemberFile[] = [];
  for (const [index, { name, bytes }] of wanted.entries()) {
    const kept = present.find((member) => member.name === name && sameBytes(member.bytes, bytes))?.file;
    const file =
      kept === undefined ? fresh.files[index] : { name: kept, bytes: (await folder.open(kept)).bytes };
    if (kept === undefined) write.push(file);
    members.push({ name, file });
  }
  const { files } = bookkeepingFiles(repaired, members, { format: archiveContainer.format.id, hasList });
  const isNeeded = (name: string) => members.some(({ file }) => sameName(file.name, name));
  const remove = present.flatMap(({ file }) => (file === undefined || isNeeded(file) ? [] : [file]));
  return { write: [...write, ...files], remove };
}
