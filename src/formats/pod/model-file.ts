// What circuits and cars share: each comes in editions and variants, and no field says which it is.
import { sumBy } from '../../base/collections.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { struct } from '../../binary/index.ts';
import type { Format, ReadOptions, Summary, WritableFormat } from '../format.ts';
import type { Edition } from './edition.ts';
import { kindOfBlocks, variantNamedBy } from './kinds.ts';
import { VARIANTS, type Variant } from './records.ts';
import {
  type Section,
  type Sectioned,
  type Stream,
  layoutOf,
  openStream,
  readSections,
  summariseBlocks,
  warningsOfBlocks,
  writeSections,
} from './sections.ts';

/** What decides which sections a file has. */
export interface Form<Release> {
  edition: Release;
  variant: Variant;
}

type ModelFile<Release, Content> = Form<Release> & Sectioned<Content>;

interface Declaration<Release, Content> extends Pick<Format, 'id' | 'name' | 'extensions' | 'fileName'> {
  kind: 'circuit' | 'car';
  releases: readonly Release[];
  /** The forms to try, the likeliest first. */
  formsOf(this: void, opened: Stream, chosen: Edition | undefined): Form<Release>[];
  sectionsOf(this: void, form: Form<Release>, key: number): Section<Content>[];
  /** Where neither key nor name tells, a file is of this kind only if it has faces when read so. */
  hasFaces(this: void, file: ModelFile<Release, Content>): boolean;
  facts(this: void, file: ModelFile<Release, Content>): Summary;
}

/** The late variants have a key of their own. */
export const likelyVariants = (isLate: boolean): readonly Variant[] =>
  isLate ? VARIANTS.toSorted((a, b) => b - a) : VARIANTS;

/** Whether nothing but padding is left unread. */
function isExplained({ stopped, gaps, rest, blocks }: Sectioned<unknown>): boolean {
  const skipped = rest.length + sumBy(Object.values(gaps), (gap) => gap.length);
  return !stopped && skipped < 2 * blocks.blockSize;
}

const sectionsRead = ({ content }: Sectioned<unknown>) => Object.keys(content).length;

export function modelFormat<Release, Content extends { name: string }>(
  declaration: Declaration<Release, Content>,
): WritableFormat<ModelFile<Release, Content>> {
  const { kind, releases, formsOf, sectionsOf, hasFaces, facts, ...row } = declaration;

  /**
   * Each form is tried, and the first that explains the whole file wins. Failing that, the extension's digit
   * is believed, and then whichever form gets furthest.
   */
  function read(data: Uint8Array, { edition, fileName = '' }: ReadOptions = {}) {
    const opened = openStream(data);
    const isNamed = ({ variant }: Form<Release>) => Number(variant === variantNamedBy(fileName));
    const namedFirst = (a: Form<Release>, b: Form<Release>) => isNamed(b) - isNamed(a);
    let best: ModelFile<Release, Content> | undefined;
    for (const form of formsOf(opened, edition).sort(namedFirst)) {
      const file = { ...form, ...readSections(opened, sectionsOf(form, opened.blocks.key)) };
      if (isExplained(file)) return file;
      if (!best || (isNamed(file) === isNamed(best) && sectionsRead(file) > sectionsRead(best))) best = file;
    }
    return best as ModelFile<Release, Content>;
  }

  return {
    ...row,
    extensionFor: ({ variant }) => row.extensions[VARIANTS.indexOf(variant)],
    detect(data, fileName) {
      const found = kindOfBlocks(data, fileName);
      return found === 'other' ? unlessRefused(() => hasFaces(read(data))) === true : found === kind;
    },
    read,
    write: (file) =>
      writeSections(file, (writer) => {
        writer.expectChoice('edition', file.edition, releases);
        writer.expectChoice('variant', file.variant, VARIANTS);
        return sectionsOf(file, file.blocks.key);
      }),
    shapeOf(file) {
      const present = sectionsOf(file, file.blocks.key).filter(({ name }) => name in file.content);
      const layouts = present.map((section) => [section.name, layoutOf(section, file.content)] as const);
      return struct({ content: struct(Object.fromEntries(layouts)) }).shape;
    },
    warnings: warningsOfBlocks,
    summarise: (file) => ({
      ...(file.content.name !== undefined && { name: file.content.name }),
      edition: file.edition,
      variant: file.variant,
      ...facts(file),
      ...summariseBlocks(file),
    }),
  };
}
