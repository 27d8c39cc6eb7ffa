// A pack or a folder is listed to the end, packs in it included, before its files are read.
import { within } from '../base/error.ts';
import { type NamedFile, extensionOf } from '../base/files.ts';
import { enforceLimit } from '../base/limits.ts';
import { PACK_EXTENSIONS } from '../base/file-names.ts';
import { type PackEntry, extractFiles, isPack, listFiles, packLoader } from './packed.ts';

export { type PackEntry, isPack };

/**
 * Picks, from the whole list, the files that a job reads; it may also refuse the list.
 * The others are given with their names and no bytes.
 */
export type PackNeeds = (entries: readonly PackEntry[]) => readonly PackEntry[];

/** The content of some of the listed files of a pack or a folder. */
type ReadEntries = (
  wanted: readonly PackEntry[],
) => Iterable<[PackEntry, Uint8Array]> | AsyncIterable<[PackEntry, Uint8Array]>;

/** Counts what has been listed, so that packs within a pack share its limits. */
export class PackBudget {
  #files = 0;
  #bytes = 0;

  spend({ name, size }: PackEntry): void {
    within({ member: name }, () => {
      enforceLimit('fileBytes', size);
      enforceLimit('packFiles', ++this.#files);
      enforceLimit('packBytes', (this.#bytes += size));
    });
  }
}

/** What macOS and Windows leave in folders, under names that may look like a mod's. */
const isSystemFile = ({ name }: PackEntry) => /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/i.test(name);

const mayBePack = (entry: PackEntry) =>
  PACK_EXTENSIONS.includes(extensionOf(entry.name)) && !isSystemFile(entry);

/** The files of each pack among `entries`, named as if it were a folder. */
async function listInnerPacks(entries: readonly PackEntry[], read: ReadEntries, budget: PackBudget) {
  const listings = new Map<PackEntry, PackEntry[]>();
  const packs = entries.filter(mayBePack);
  if (packs.length === 0) return listings;
  const load = packLoader();
  for await (const [pack, bytes] of read(packs)) {
    if (!isPack(bytes)) continue;
    const files = await within({ member: pack.name }, async () => listFiles(await load(bytes)));
    const listing = files.map(({ name, size }) => ({ name: `${pack.name}/${name}`, size }));
    for (const entry of listing) budget.spend(entry);
    listings.set(pack, listing);
  }
  return listings;
}

/** The listed files, with each pack among them replaced by its content. One level only. */
export async function readListed(
  entries: readonly PackEntry[],
  read: ReadEntries,
  budget: PackBudget,
  needs: PackNeeds = (all) => all,
): Promise<NamedFile[]> {
  const listings = await listInnerPacks(entries, read, budget);
  const all = entries
    .flatMap((entry) => listings.get(entry) ?? entry)
    .filter((entry) => !isSystemFile(entry));
  const needed = new Set(needs(all));
  const isNeeded = (entry: PackEntry) => needed.has(entry);

  const contents = new Map<PackEntry, Uint8Array>();
  const load = packLoader();
  for await (const [entry, bytes] of read(entries.filter((each) => isNeeded(each) || listings.has(each)))) {
    const listing = listings.get(entry);
    const files = listing
      ? await within({ member: entry.name }, async () =>
          extractFiles(await load(bytes), listing, listing.filter(isNeeded)),
        )
      : new Map([[entry, bytes]]);
    for (const [file, content] of files) contents.set(file, content);
  }
  return all.map((entry) => ({ name: entry.name, bytes: contents.get(entry) ?? new Uint8Array() }));
}

/** The files of a ZIP, RAR or 7z pack, by their paths in it. A harmful or damaged pack is refused whole. */
export function openPack({ name, bytes }: NamedFile, needs?: PackNeeds): Promise<NamedFile[]> {
  return within({ file: name }, async () => {
    const sevenZip = await packLoader()(bytes);
    const [entries, budget] = [listFiles(sevenZip), new PackBudget()];
    for (const entry of entries) budget.spend(entry);
    return readListed(entries, (wanted) => extractFiles(sevenZip, entries, wanted), budget, needs);
  });
}
