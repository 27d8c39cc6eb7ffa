// One ZIP, RAR or 7z pack: its list of files, checked, and then their content.
import { hasMarker } from '../base/bytes.ts';
import { sumBy } from '../base/collections.ts';
import { PaddockError } from '../base/error.ts';
import { packGrowth } from '../base/limits.ts';
import { formatNumber } from '../base/words.ts';
import { type ListingEntry, type Run, type SevenZip, startSevenZip } from './seven-zip.ts';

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

/** A file that has been listed, but not yet read. */
export interface PackEntry {
  name: string;
  size: number;
}

const needsPassword = () =>
  new PaddockError('This pack needs a password.', {
    code: 'pack/password',
    remedy: 'Unpack it yourself with the password, then give Paddock the folder.',
  });

function assertValid({ succeeded, complaints, askedForPassword }: Run): void {
  if (succeeded) return;
  if (askedForPassword) throw needsPassword();
  const [, fault, member] = /ERROR: (CRC Failed|Data Error|Unsupported Method) : (.*)/.exec(complaints) ?? [];
  if (fault === 'Unsupported Method') {
    throw new PaddockError('This is packed by a method that Paddock cannot read.', {
      code: 'pack/unsupported-method',
      member,
      remedy: ASK_AUTHOR,
    });
  }
  const problem = fault
    ? 'This does not match its checksum, so the pack is damaged.'
    : 'This pack is damaged or cut short.';
  throw new PaddockError(problem, { code: 'pack/damaged', member, remedy: DOWNLOAD_AGAIN });
}

function isLink(entry: ListingEntry): boolean {
  // A Unix mode that starts with `l`, or the Windows attribute of a reparse point.
  const byAttributes = /(^| )l[-r][-w]|^[A-Z]*L/.test(entry.Attributes ?? '');
  return byAttributes || ['Symbolic Link', 'Hard Link', 'Copy Link', 'Link'].some((field) => entry[field]);
}

/** An entry's path with forward slashes, if the entry is harmless. */
function safePath(entry: ListingEntry): string {
  const member = entry.Path ?? '';
  const parts = member.split(/[\\/]/);
  if (/^([\\/]|[a-z]:)/i.test(member) || parts.includes('..')) {
    throw new PaddockError('This path leads out of the pack, which no mod needs.', {
      code: 'pack/path-escapes',
      member,
      remedy: ASK_AUTHOR,
    });
  }
  if (isLink(entry))
    throw new PaddockError('This is a link, not a file.', { code: 'pack/link', member, remedy: ASK_AUTHOR });
  if (entry.Encrypted === '+') throw needsPassword();
  if (entry['Split Before'] === '+' || entry['Split After'] === '+') {
    throw new PaddockError('This is one part of a pack in several parts.', {
      code: 'pack/multi-part',
      remedy: 'Unpack them yourself, then give Paddock the folder.',
    });
  }
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}

const isFolder = (entry: ListingEntry) => entry.Folder === '+' || /^[A-Z]*D/.test(entry.Attributes ?? '');

/** The files of a pack, in the order in which it stores them. */
export function listFiles(sevenZip: SevenZip): PackEntry[] {
  const listing = sevenZip.list();
  const files = listing.entries.flatMap((entry) => {
    const name = safePath(entry);
    return isFolder(entry) ? [] : [{ name, size: Math.max(0, parseInt(entry.Size ?? '') || 0) }];
  });
  assertValid(listing);
  const { packedBytes } = sevenZip;
  const total = sumBy(files, ({ size }) => size);
  if (total > Math.max(packGrowth.harmlessBytes, packedBytes * packGrowth.mostTimes)) {
    throw new PaddockError(
      `This pack of ${formatNumber(packedBytes)} bytes would unpack to ${formatNumber(total)}: it is a decompression bomb, not a mod.`,
      { code: 'pack/bomb', remedy: 'Delete it.' },
    );
  }
  return files;
}

/** Starting 7-Zip takes far longer than reading a small pack, but each run leaks some of its small stack. */
const PACKS_PER_START = 16;

/** For the packs of one job, which ends if any is refused. */
export function packLoader(): (pack: Uint8Array) => Promise<SevenZip> {
  let started: ReturnType<typeof startSevenZip>;
  let count = 0;
  return async (pack) => {
    const type = typeOf(pack);
    if (!type)
      throw new PaddockError('This is not a ZIP, RAR or 7z pack.', {
        code: 'pack/unknown-format',
        remedy: DOWNLOAD_AGAIN,
      });
    if (count++ % PACKS_PER_START === 0) started = startSevenZip();
    return (await started)(pack, type);
  };
}

/** The content of the entries that are wanted. The others stream past, so that all checksums are still tested. */
export function extractFiles(
  sevenZip: SevenZip,
  entries: readonly PackEntry[],
  wanted: readonly PackEntry[],
): Map<PackEntry, Uint8Array> {
  const wrongSize = new PaddockError('This pack does not hold what its list of files says.', {
    code: 'pack/damaged',
    remedy: DOWNLOAD_AGAIN,
  });
  const contents = new Map(wanted.map((entry) => [entry, new Uint8Array(entry.size)]));
  const waiting = entries.filter(({ size }) => size > 0).reverse();
  let filled = 0;
  const run = sevenZip.extract((bytes) => {
    while (bytes.length > 0) {
      const entry = waiting.at(-1);
      if (!entry) throw wrongSize;
      const part = bytes.subarray(0, entry.size - filled);
      contents.get(entry)?.set(part, filled);
      bytes = bytes.subarray(part.length);
      filled = (filled + part.length) % entry.size;
      if (filled === 0) waiting.pop();
    }
  });
  assertValid(run);
  if (waiting.length > 0) throw wrongSize;
  return contents;
}
