// What users do with a file.
import assert from 'node:assert/strict';
import { sameBytes } from '../src/base/bytes.ts';
import { inputAmong } from '../src/base/files.ts';
import { checkFile } from '../src/check/check.ts';
import { isError } from '../src/check/finding.ts';
import { readNamed } from '../src/formats/format.ts';
import { fromJson, toJson } from '../src/formats/json/document.ts';
import { convertFile, convertibleTo } from '../src/jobs/convert/convert.ts';
import { describeFile } from '../src/jobs/info.ts';
import { packFolder } from '../src/jobs/pack.ts';
import { unpack } from '../src/jobs/unpack.ts';
import { folderOf } from '../src/jobs/unpacked/folder.ts';
import { REFUSED, attempt, insist } from './case.js';

export const inputOf = ([first, ...others]) => inputAmong(first, others);

export const describe = (file) => attempt(() => describeFile(file));

/** The checker refuses nothing: what it cannot read is a finding. */
export const check = (file) => insist(() => checkFile(file));

export async function convert(files, dice) {
  const input = inputOf(files);
  const extensions = await convertibleTo(input);
  const options = { size: 32, collision: dice.chance(0.2) || undefined };
  await convertFile(input, `out${dice.pick(extensions) ?? '.json'}`, options);
}

/** Whatever can be read gives the same bytes back, also through JSON. */
export async function writeBack(format, file) {
  const value = readNamed(format, file);
  if (!format.write) return;
  const written = await attempt(() => format.write(value));
  // A writer may refuse what would break the game, such as a POD display that is too long.
  if (written === REFUSED)
    return assert((await check(file)).some(isError), 'Read with no error, but not written');
  assert(sameBytes(written, file.bytes), 'Written back as other bytes');
  const { bytes } = await insist(() => fromJson(toJson(format, value)));
  assert(sameBytes(bytes, file.bytes), 'Other bytes after JSON');
}

/** Whatever can be unpacked packs to the same bytes. */
export async function unpackAndPack(file, dice) {
  const { files } = await unpack(file, { raw: dice.chance(0.3) });
  const { bytes } = await insist(() => packFolder(folderOf(files), file.name));
  assert(sameBytes(bytes, file.bytes), 'Packed as other bytes');
}
