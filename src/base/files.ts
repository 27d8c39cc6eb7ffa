export interface NamedFile {
  /** A name or a relative path with forward slashes. */
  name: string;
  bytes: Uint8Array;
}

/**
 * Fetches a file that an input refers to (a texture, an `.mtl`, a `.bin`), by the path as written there.
 * Gives nothing when there is no such file.
 */
export interface ReadBeside {
  (path: string): Promise<Uint8Array | undefined>;
  /** The names in a folder. Gives nothing when there is no such folder. */
  list?: (folder: string) => Promise<string[] | undefined>;
}

/** A user's file, with a function that reads the files it refers to. */
export interface Input extends NamedFile {
  beside: ReadBeside;
}

/** The last part of a path, with either kind of slash. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Lower case and with its dot, as in `.tex`; empty when there is none. */
export function extensionOf(path: string): string {
  return /.(\.[^.]*)$/.exec(baseName(path))?.[1].toLowerCase() ?? '';
}

/** The base name without its extension. */
export function stemOf(path: string): string {
  const name = baseName(path);
  return name.slice(0, name.length - extensionOf(name).length);
}

/** Both games come from Windows, where letter case never tells two names apart. macOS splits accents off. */
export function sameName(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

/** Windows takes such a name for a device, in any folder and with any extension. */
export function isDeviceName(name: string): boolean {
  return /^(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)/i.test(name);
}

/** Leaves room for a folder and an extension within Windows' 260 characters. */
const LONGEST_NAME = 100;

/**
 * A name that stays inside its folder, and that every system takes for a plain file and keeps as it is.
 * What would not be, and whatever the global pattern `unwanted` matches, becomes `_`.
 */
export function safeName(name: string, unwanted?: RegExp): string {
  const legal = name.slice(-LONGEST_NAME).replace(/[<>:"/\\|?*\p{Cc}]|^\.+|[. ]+$/gu, '_') || '_';
  const plain = unwanted ? legal.replace(unwanted, '_') : legal;
  return isDeviceName(plain) ? `_${plain}` : plain;
}

/** An input whose companions are held in memory, as when files are dropped on the studio. */
export function inputAmong(file: NamedFile, others: readonly NamedFile[] = []): Input {
  const find = (path: string) =>
    others.find(({ name }) => sameName(name, path.replaceAll('\\', '/'))) ??
    others.find(({ name }) => sameName(baseName(name), baseName(path)));
  return { ...file, beside: (path) => Promise.resolve(find(path)?.bytes) };
}
