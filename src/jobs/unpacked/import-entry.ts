import { isPodModel } from '../../assets/any-model.ts';
import { sha256Hex, sameBytes } from '../../base/bytes.ts';
import { within } from '../../base/error.ts';
import { type Input, type NamedFile, extensionOf, inputAmong } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Reporter } from '../../base/reporter.ts';
import { fromJson } from '../../formats/json/document.ts';
import { detectFormat } from '../../formats/registry.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { convertFile } from '../convert/convert.ts';
import { editableName, gameName } from '../convert/counterparts.ts';
import { unknownFileError } from '../identify.ts';
import type { Entry } from './entries.ts';
import type { OriginalMember } from './original.ts';

/**
 * Whether `bytes` is just what the original turns into on its way out and in again, as when a picture was
 * opened and saved with no change. The original is then kept, since it holds more.
 */
async function isUnchangedByResaving(
  bytes: Uint8Array,
  original: NamedFile,
  output: string,
): Promise<boolean> {
  const format = detectFormat(original);
  if (!format) return false;
  const again = await unlessRefused(async () => {
    const [exported] = await convertFile(inputAmong(original), editableName(output, format));
    const [imported] = await convertFile(inputAmong(exported), output, { like: original });
    return imported.bytes;
  });
  return again !== undefined && sameBytes(again, bytes);
}

async function replacement(input: Input, origin: OriginalMember, reporter: Reporter): Promise<NamedFile[]> {
  // A member's type need not match its name, and the converter goes by the name.
  const { extensions = [] } = detectFormat(origin) ?? {};
  const output = extensions.includes(extensionOf(origin.name))
    ? origin.name
    : origin.name + (extensions[0] ?? '');
  const [{ bytes }, ...companions] = await convertFile(input, output, { like: origin, sky: false }, reporter);
  const isSame = await isUnchangedByResaving(bytes, origin, output);
  return [{ name: origin.name, bytes: isSame ? origin.bytes : bytes }, ...companions];
}

/** The game files that a file of the folder gives: its own member, and any textures that a model brings. */
export async function importEntry(
  input: Input,
  { name, origin }: Entry,
  reporter: Reporter,
): Promise<NamedFile[]> {
  if (origin && sha256Hex(input.bytes) === origin.sha256) return [origin];
  const format = detectFormat(input);
  const isForMesh = isPodModel(input) && meshFormat.extensions.includes(extensionOf(name));
  if (format && !isForMesh) {
    within({ file: input.name }, () => format.read(input.bytes));
    return [{ name, bytes: input.bytes }];
  }
  if (extensionOf(input.name) === '.json') {
    return [{ name, bytes: within({ file: input.name }, () => fromJson(input.bytes).bytes) }];
  }
  if (!isForMesh && gameName(input.name) === undefined) throw unknownFileError(input);
  return origin ? replacement(input, origin, reporter) : convertFile(input, name, {}, reporter);
}
