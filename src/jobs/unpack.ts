import { action, advice } from '../base/advice.ts';
import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, inputAmong } from '../base/files.ts';
import { enforceLimit } from '../base/limits.ts';
import { unlessRefused } from '../base/refusal.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { detectFormat } from '../formats/registry.ts';
import { containerOf } from './containers.ts';
import { readInputAs } from './convert/conversion.ts';
import { convertFile } from './convert/convert.ts';
import { editableName } from './convert/counterparts.ts';
import { type IdentifyOptions, identify } from './identify.ts';
import { portableName, uniqueNames } from './unpacked/file-names.ts';
import {
  LIST_FILE,
  MANIFEST_FILE,
  ORIGINAL_FILE,
  type MemberFile,
  bookkeepingFiles,
} from './unpacked/manifest.ts';

export interface UnpackOptions extends IdentifyOptions {
  /** Gives each member as the game's own standalone file, and a `reslist.txt`. */
  raw?: boolean;
}

export interface Unpacked {
  /** Everything to put in the folder. */
  files: NamedFile[];
  /** The file that stands for each member. */
  members: { name: string; file: string }[];
}

/** A member as a file that people can edit. One of unknown type, or too damaged to convert, stays as it is. */
async function editableFile(
  member: NamedFile,
  all: readonly NamedFile[],
  reporter: Reporter,
): Promise<NamedFile> {
  const raw = { name: portableName(member.name), bytes: member.bytes };
  const format = detectFormat(member);
  if (!format?.extensions.length) return raw;
  const files = await unlessRefused(
    () => convertFile(inputAmong(member, all), editableName(raw.name, format)),
    ({ message }) => reporter.warn(`${message} It is unpacked as it stands.`, { code: 'unpack/kept-raw' }),
  );
  return files?.[0] ?? raw;
}

/** A container as a folder that `packFolder` turns back into the same bytes. */
export async function unpack(
  file: NamedFile,
  options: UnpackOptions = {},
  reporter: Reporter = silent,
): Promise<Unpacked> {
  const format = identify(file, options);
  const container = containerOf(format);
  if (!container) {
    throw new PaddockError(`This is a ${format.name}, which holds no other files.`, {
      code: 'file/not-a-container',
      file: file.name,
      remedy: advice`Use ${action('convert')} to edit it.`,
    });
  }
  const held = within({ file: file.name }, () =>
    container.members(readInputAs(format, { input: file, options, reporter })),
  );
  enforceLimit('packFiles', held.length, { file: file.name });

  const unique = uniqueNames([MANIFEST_FILE, ORIGINAL_FILE, LIST_FILE]);
  const written: MemberFile[] = [];
  for (const member of held) {
    const { name, bytes } = options.raw ? member : await editableFile(member, held, reporter);
    written.push({ name: member.name, file: { name: unique(portableName(name)), bytes } });
  }
  const about = { format: format.id, edition: options.edition, hasList: options.raw };
  const { files, members } = bookkeepingFiles(file, written, about);
  return { files: [...written.map((each) => each.file), ...files], members };
}
