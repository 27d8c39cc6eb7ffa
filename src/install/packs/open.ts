import { hasMarker } from '../../base/bytes.ts';
import { sumOver } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, extensionOf } from '../../base/files.ts';
import { enforceLimit, packGrowth } from '../../base/limits.ts';
import { figure } from '../../base/words.ts';
import { PACK_EXTENSIONS } from '../names.ts';
import { type Listed, type Run, type SevenZip, loadSevenZip } from './seven-zip.ts';

/** By the bytes that a pack starts with, as the extension is often wrong. */
const PACK_TYPES = [
  { marker: 'PK\x03\x04', type: 'zip' },
  { marker: 'PK\x05\x06', type: 'zip' },
  { marker: 'PK00PK', type: 'zip' },
  { marker: 'Rar!\x1a\x07\x00', type: 'rar' },
  { marker: 'Rar!\x1a\x07\x01', type: 'rar5' },
  { marker: '7z\xbc\xaf\x27\x1c', type: '7z' },
];

const ASK_AUTHOR = 'Ask its author for a plain pack.';
const DOWNLOAD_AGAIN = 'Download it again.';

const typeOf = (bytes: Uint8Array) => PACK_TYPES.find(({ marker }) => hasMarker(bytes, marker))?.type;

export function isPack(bytes: Uint8Array): boolean {
  return typeOf(bytes) !== undefined;
}

/** Counts what has been unpacked, so that packs within a pack share its limits. */
export class PackBudget {
  #files = 0;
  #bytes = 0;

  spend(bytes: number): void {
    enforceLimit('fileBytes', bytes);
    enforceLimit('packFiles', ++this.#files);
    enforceLimit('packBytes', (this.#bytes += bytes));
  }
}

const needsPassword = () =>
  new PaddockError('This pack needs a password.', {
    remedy: 'Unpack it yourself with the password, then give Paddock the folder.',
  });

function expectSound({ isSound, complaints, askedForPassword }: Run): void {
  if (isSound) return;
  if (askedForPassword) throw needsPassword();
  const [, fault, member] = /ERROR: (CRC Failed|Data Error|Unsupported Method) : (.*)/.exec(complaints) ?? [];
  if (fault === 'Unsupported Method') {
    throw new PaddockError('This is packed by a method that Paddock cannot read.', {
      member,
      remedy: ASK_AUTHOR,
    });
  }
  const problem = fault
    ? 'This does not match its checksum, so the pack is damaged.'
    : 'This pack is damaged or cut short.';
  throw new PaddockError(problem, { member, remedy: DOWNLOAD_AGAIN });
}

function isLink(entry: Listed): boolean {
  // A Unix mode that starts with `l`, or the Windows attribute of a reparse point.
  const byAttributes = /(^| )l[-r][-w]|^[A-Z]*L/.test(entry.Attributes ?? '');
  return byAttributes || ['Symbolic Link', 'Hard Link', 'Copy Link', 'Link'].some((field) => entry[field]);
}

/** An entry's path with forward slashes, if the entry is harmless. */
function vetted(entry: Listed): string {
  const member = entry.Path ?? '';
  const parts = member.split(/[\\/]/);
  if (/^([\\/]|[a-z]:)/i.test(member) || parts.includes('..')) {
    throw new PaddockError('This path leads out of the pack, which no mod needs.', {
      member,
      remedy: ASK_AUTHOR,
    });
  }
  if (isLink(entry)) throw new PaddockError('This is a link, not a file.', { member, remedy: ASK_AUTHOR });
  if (entry.Encrypted === '+') throw needsPassword();
  if (entry['Split Before'] === '+' || entry['Split After'] === '+') {
    throw new PaddockError('This is one part of a pack in several parts.', {
      remedy: 'Unpack them yourself, then give Paddock the folder.',
    });
  }
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}

const isFolder = (entry: Listed) => entry.Folder === '+' || /^[A-Z]*D/.test(entry.Attributes ?? '');

function listFiles(sevenZip: SevenZip, packedBytes: number, budget: PackBudget) {
  const listing = sevenZip.list();
  const files = listing.entries.flatMap((entry) => {
    const name = vetted(entry);
    return isFolder(entry) ? [] : [{ name, size: Number(entry.Size) || 0 }];
  });
  expectSound(listing);
  const total = sumOver(files, ({ size }) => size);
  if (total > Math.max(packGrowth.harmlessBytes, packedBytes * packGrowth.mostTimes)) {
    throw new PaddockError(
      `This pack of ${figure(packedBytes)} bytes would unpack to ${figure(total)}: it is a decompression bomb, not a mod.`,
      { remedy: 'Delete it.' },
    );
  }
  for (const { name, size } of files) within({ member: name }, () => budget.spend(size));
  return { files, total };
}

async function unpack(pack: Uint8Array, budget: PackBudget): Promise<NamedFile[]> {
  const type = typeOf(pack);
  if (!type) throw new PaddockError('This is not a ZIP, RAR or 7z pack.', { remedy: DOWNLOAD_AGAIN });
  const sevenZip = await loadSevenZip(pack, type);
  const { files, total } = listFiles(sevenZip, pack.length, budget);
  const wrongSize = new PaddockError('This pack does not hold what its list of files says.', {
    remedy: DOWNLOAD_AGAIN,
  });
  const whole = new Uint8Array(total);
  let end = 0;
  const run = sevenZip.extract((bytes) => {
    if (end + bytes.length > total) throw wrongSize;
    whole.set(bytes, end);
    end += bytes.length;
  });
  expectSound(run);
  if (end !== total) throw wrongSize;
  let start = 0;
  return files.map(({ name, size }) => ({ name, bytes: whole.subarray(start, (start += size)) }));
}

/** What macOS and Windows leave in folders, under names that may look like a mod's. */
const isLitter = ({ name }: NamedFile) => /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/i.test(name);

/** `files` with each pack among them replaced by its content, as if it were a folder. One level only. */
export async function withInnerPacks(files: readonly NamedFile[], budget: PackBudget): Promise<NamedFile[]> {
  const all: NamedFile[][] = [];
  for (const file of files.filter((each) => !isLitter(each))) {
    if (PACK_EXTENSIONS.includes(extensionOf(file.name)) && isPack(file.bytes)) {
      const inner = await within({ member: file.name }, () => unpack(file.bytes, budget));
      all.push(inner.map(({ name, bytes }) => ({ name: `${file.name}/${name}`, bytes })));
    } else all.push([file]);
  }
  return all.flat().filter((each) => !isLitter(each));
}

/** The files of a ZIP, RAR or 7z pack, by their paths in it. A harmful or damaged pack is refused whole. */
export function openPack({ name, bytes }: NamedFile): Promise<NamedFile[]> {
  const budget = new PackBudget();
  return within({ file: name }, async () => withInnerPacks(await unpack(bytes, budget), budget));
}
