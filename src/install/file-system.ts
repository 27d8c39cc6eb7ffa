import { join } from 'pathe';
import { sameBytes } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { sameName } from '../base/files.ts';

export interface FileInfo {
  kind: 'file' | 'folder';
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
}

/** Values that the system keeps outside files, such as the Windows registry's. */
export interface Settings {
  read(name: string): Promise<string | undefined>;
  /** `undefined` deletes the value. */
  write(name: string, value: string | undefined): Promise<void>;
}

/** All that `install/` needs of a machine. Paths are absolute, with forward slashes. */
export interface FileSystem {
  stat(path: string): Promise<FileInfo | undefined>;
  /** The names in a folder; none if there is no such folder. */
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<Uint8Array>;
  /** Resolves once the bytes are on the disk. Not atomic: a failure may leave part of the file. */
  write(path: string, bytes: Uint8Array): Promise<void>;
  /** Atomic, within one folder. Replaces a file at `to`. */
  rename(from: string, to: string): Promise<void>;
  /** Does nothing if there is no such file. */
  remove(path: string): Promise<void>;
  /** Its parent must exist. Does nothing if the folder does. */
  makeFolder(path: string): Promise<void>;
  /** Does nothing unless the folder exists and is empty. */
  removeFolder(path: string): Promise<void>;
  /** Waits a while for the lock at `path`, or refuses. Gives the function that releases it. */
  lock(path: string, onWait: () => void): Promise<() => Promise<void>>;
  /** Whether this program is running, where the system can tell. */
  isRunning?: (program: string) => Promise<boolean>;
  /** A quicker SHA-256 than the portable one, in hex. */
  hashOf?: (bytes: Uint8Array) => string;
  /** Where the game finds these, on Windows. */
  windows?: { driveC: string; localAppData?: string };
  settings?: Settings;
}

/** That of a Unix path, a drive or a Windows network share. */
const ROOT = /^(\/\/[^/]+\/[^/]+\/?|([a-z]:)?\/)/i;

/** `path` as it is spelt on the disk, each part matched in any letter case. Missing parts stay as given. */
export async function spellingOf(fs: FileSystem, folder: string, path: string): Promise<string> {
  const root = ROOT.exec(path)?.[0] ?? '';
  let spelt = root || folder;
  for (const part of path.slice(root.length).split('/').filter(Boolean)) {
    const names = part === '..' ? [] : await fs.list(spelt);
    const match = names.includes(part) ? part : names.find((name) => sameName(name, part));
    spelt = join(spelt, match ?? part);
  }
  return spelt;
}

export async function readIfPresent(fs: FileSystem, path: string): Promise<Uint8Array | undefined> {
  return (await fs.stat(path)) && fs.read(path);
}

/** A file to save. */
export interface Output {
  path: string;
  bytes: Uint8Array;
  /** For an edit in place, the content that it started from. A file that has changed since is not replaced. */
  was?: Uint8Array;
}

export function expectUnedited({ path, was }: Omit<Output, 'bytes'>, present: Uint8Array | undefined): void {
  if (!was || (present && sameBytes(present, was))) return;
  throw new PaddockError('This changed while Paddock was editing it, so the edit was not saved.', {
    code: 'file/changed-meanwhile',
    file: path,
    remedy: 'Make the edit again.',
  });
}
