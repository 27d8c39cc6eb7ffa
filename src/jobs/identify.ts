import { hasMarker } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type NamedFile, extensionOf } from '../base/files.ts';
import { formatList } from '../base/words.ts';
import type { Format, ReadOptions } from '../formats/format.ts';
import { detectFormat, formatById, formatsNamedBy } from '../formats/registry.ts';
import { imageKindOf } from '../media/image-file.ts';
import { isBlendFile, notAModel } from '../media/model-file.ts';

export interface IdentifyOptions extends ReadOptions {
  /** The id of the format to read the file as, whatever it looks like. */
  as?: string;
}

const TRACKER_TAGS = ['M.K.', 'M!K!', 'FLT4', 'FLT8', '4CHN', '6CHN', '8CHN'];

/** Files that people mistake for the games', most often because the extension is the same. */
const foreignKinds: [name: string, matches: (bytes: Uint8Array) => boolean][] = [
  ['tracker music', (bytes) => TRACKER_TAGS.some((tag) => hasMarker(bytes, tag, 1080))],
  ['a Windows resource file', (bytes) => hasMarker(bytes, '\0\0\0\0\x20\0\0\0\xff\xff\0\0\xff\xff')],
  ['a zip archive', (bytes) => hasMarker(bytes, 'PK\x03\x04')],
  ['a RAR archive', (bytes) => hasMarker(bytes, 'Rar!')],
  ['a 7z archive', (bytes) => hasMarker(bytes, '7z\xbc\xaf')],
  ['a picture', (bytes) => imageKindOf(bytes) !== undefined],
  ['a WAV sound', (bytes) => hasMarker(bytes, 'WAVE', 8)],
  ['a glTF model', (bytes) => hasMarker(bytes, 'glTF')],
  ['an FBX model', (bytes) => hasMarker(bytes, 'Kaydara')],
];

/** Pictures and sounds that Paddock does not read, and what to save them as. */
const unreadKinds: [name: string, marker: string, saveAs: string][] = [
  ['a GIF picture', 'GIF8', 'PNG'],
  ['a Photoshop document', '8BPS', 'PNG'],
  ['a FLAC sound', 'fLaC', 'WAV'],
];

/** Says what a file that no format claims is, as far as that can be told. */
export function unknownFileError({ name, bytes }: NamedFile): PaddockError {
  const error = (problem: string, code: string, remedy?: string) =>
    new PaddockError(problem, { code, file: name, remedy });
  if (bytes.length === 0) return error('This file is empty.', 'file/empty');
  if (isBlendFile({ name, bytes })) return notAModel({ name, bytes });
  for (const [what, marker, saveAs] of unreadKinds) {
    const problem = `This is ${what}, which Paddock does not read.`;
    if (hasMarker(bytes, marker))
      return error(problem, 'file/unsupported', `Save or export it as a ${saveAs}.`);
  }
  const kind = foreignKinds.find(([, matches]) => matches(bytes))?.[0];
  const suggested = formatsNamedBy(name).map((format) => format.name);
  const expected = formatList(suggested, 'or');
  if (kind) return error(`This is ${kind}, not a ${expected || 'game file'}.`, 'file/wrong-format');
  if (!expected) return error('This is not a file that Paddock knows.', 'file/unknown-format');
  const remedy = `Other programs use ${extensionOf(name)} too; if it is from the game, its start is damaged.`;
  return error(`This is not a ${expected}.`, 'file/wrong-format', remedy);
}

/** The format of a file, if it is a game's. */
export function formatOf(file: NamedFile, { as }: IdentifyOptions = {}): Format | undefined {
  return as === undefined ? detectFormat(file) : formatById(as);
}

/** The format of a file that must be a game's. */
export function identify(file: NamedFile, options?: IdentifyOptions): Format {
  const format = formatOf(file, options);
  if (!format) throw unknownFileError(file);
  return format;
}
