// Files into and out of the browser.
import { sumBy } from '../../base/collections.ts';
import { within } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';

const DOWNLOAD_MILLISECONDS = 60_000;

export const blobOf = (bytes: Uint8Array, type?: string) =>
  new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

export function download({ name, bytes }: NamedFile): void {
  const href = URL.createObjectURL(blobOf(bytes, 'application/octet-stream'));
  Object.assign(document.createElement('a'), { href, download: baseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** A file that the user gave, by its path in what they gave. */
export type GivenFile = [path: string, file: File];

async function filesIn(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: GivenFile[] = [];
  // A folder is listed a hundred names at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
    enforceLimit('packFiles', found.length);
  }
}

/** Call it during the drop event: the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<GivenFile[]> {
  const lists = [...transfer.items].map(async (item): Promise<GivenFile[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [[file.name, file]] : [];
  });
  return (await Promise.all(lists)).flat();
}

export function readGiven(given: readonly GivenFile[]): Promise<NamedFile[]> {
  for (const [path, { size }] of given) within({ file: path }, () => enforceLimit('fileBytes', size));
  enforceLimit(
    'packBytes',
    sumBy(given, ([, { size }]) => size),
  );
  return Promise.all(
    given.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}
