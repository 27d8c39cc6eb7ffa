import { hasMarker } from '../../src/base/bytes.ts';
import { unlessRefused } from '../../src/base/refusal.ts';
import { readNamed } from '../../src/formats/format.ts';
import { detectFormat } from '../../src/formats/registry.ts';
import { containerOf } from '../../src/jobs/containers.ts';
import { RAR5_MARKER, RAR_MARKER } from '../../test/support/packs.js';
import { mutateBytes } from './bytes.js';
import { mutateStoredField, mutateValue } from './game-file.js';
import { filesInZip, mutateRar, mutateRar5, mutateSevenZip, zipOf } from './packs.js';
import { mutateText, otherWord, sweepText } from './text.js';
import { mutateJson } from './value.js';
import { mutateGlb, mutatePng } from './wrappers.js';

const isText = (bytes) => bytes.subarray(0, 200).every((byte) => byte >= 9);

/** By the bytes that a file starts with. They trust their input, so such a file is mutated only once. */
const WRAPPERS = {
  '\x89PNG': mutatePng,
  glTF: mutateGlb,
  'PK\x03\x04': (bytes, dice) => zipOf(mutateOneOf(filesInZip(bytes), dice)),
  '7z\xbc': mutateSevenZip,
  [RAR_MARKER]: mutateRar,
  [RAR5_MARKER]: mutateRar5,
};
const wrapperOf = ({ bytes }) => Object.entries(WRAPPERS).find(([marker]) => hasMarker(bytes, marker))?.[1];

function mutateMember(container, file, dice) {
  const value = readNamed(container.format, file);
  const members = container.members(value).map((member, origin) => ({ ...member, origin }));
  if (members.length === 0) return undefined;
  return container.format.write(container.rebuild(value, mutateOneOf(members, dice), {}));
}

function mutateGameFile(format, file, dice) {
  const container = containerOf(format);
  if (container && dice.chance(container.holds.length > 1 ? 0.8 : 0.1))
    return mutateMember(container, file, dice);
  if (isText(file.bytes) && dice.chance(0.6)) return mutateText(file.bytes, dice);
  return (format.write && dice.chance(0.5) ? mutateValue : mutateStoredField)(format, file, dice);
}

function mutateByStructure(file, dice) {
  const { name, bytes } = file;
  const mutateWrapped = wrapperOf(file);
  if (mutateWrapped) return mutateWrapped(bytes, dice);
  if (hasMarker(bytes, '\xff\xd8\xff')) return mutateBytes(bytes, dice, false);
  if (/(json|jsonc|gltf)$/.test(name) && dice.chance(0.9)) return mutateJson(bytes, dice);
  const format = detectFormat(file);
  if (format) return mutateGameFile(format, file, dice);
  return isText(bytes) ? mutateText(bytes, dice) : undefined;
}

function mutateFile(file, dice) {
  let { bytes } = file;
  for (let left = wrapperOf(file) ? 1 : dice.few(); left > 0; left--) {
    const sound = { ...file, bytes };
    const isBlind = dice.chance(wrapperOf(file) ? 0.3 : 0.05);
    bytes = (!isBlind && unlessRefused(() => mutateByStructure(sound, dice))) || mutateBytes(bytes, dice);
    // Growth on growth would spend the case's time in here.
    if (bytes.length > file.bytes.length + 100_000) break;
  }
  return { ...file, bytes };
}

/**
 * `files` with one of them damaged or, now and then, lost, renamed or given another's content.
 * The first is chosen at least `firstShare` of the time, and is only ever damaged.
 */
export function mutateOneOf(files, dice, firstShare = 0) {
  const index = dice.chance(firstShare) ? 0 : dice.below(files.length);
  const file = files[index];
  if (index === 0 || dice.chance(0.88)) return files.with(index, mutateFile(file, dice));
  const renamed = { ...file, name: otherWord(file.name, dice).slice(0, 200) };
  return files.toSpliced(
    index,
    1,
    ...dice.pick([[], [renamed], [{ ...file, bytes: dice.pick(files).bytes }]]),
  );
}

/** Functions that each give `files` with one stray number. Only the first file is swept, and only if it is text. */
export function sweepOf([first, ...others]) {
  const changes = isText(first.bytes) ? sweepText(first.bytes) : [];
  return changes.map((change) => () => [{ ...first, bytes: change() }, ...others]);
}
