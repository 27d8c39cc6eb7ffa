// A POD circuit or car as a container of its texture pages. Pages are replaced in place, so nothing moves.
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import type { WritableFormat } from '../../formats/format.ts';
import { isRecord } from '../../base/is-record.ts';
import { carFormat } from '../../formats/pod/car.ts';
import { circuitFormat } from '../../formats/pod/circuit.ts';
import { type PageSet, carPageSets, circuitPageSets, pageName } from '../../formats/pod/page-sets.ts';
import { pageFormat } from '../../formats/pod/page.ts';
import type { Container } from './container.ts';

const OTHER_VARIANTS =
  'Each variant (a file with another last digit) has pages of its own, and only this one has changed.';

/** A copy of `value` with some of its byte arrays replaced. */
function replaced<T>(value: T, replacements: ReadonlyMap<unknown, Uint8Array>): T {
  const inside = (item: unknown) => replaced(item, replacements);
  if (Array.isArray(value)) return value.map(inside) as T;
  if (!isRecord(value)) return (replacements.get(value) ?? value) as T;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, inside(field)])) as T;
}

function pageContainer<T>(format: WritableFormat<T>, setsOf: (value: T) => PageSet[]): Container<T> {
  const pagesOf = (value: T) =>
    setsOf(value).flatMap((set) =>
      set.pages.map((page, index) => ({ name: `${pageName(set, index)}.page`, page })),
    );
  return {
    format,
    holds: [pageFormat],
    members: (value) => pagesOf(value).map(({ name, page }) => ({ name, bytes: pageFormat.write(page) })),
    withoutMembers: (value) =>
      replaced(value, new Map(pagesOf(value).map(({ page }) => [page.pixels, new Uint8Array()]))),
    admit({ name, bytes, origin }) {
      if (origin !== undefined && pageFormat.detect(bytes, name)) return;
      throw new PaddockError(`A ${format.name}'s pages can be changed, but nothing can be added to them.`, {
        code: 'pod/cannot-add-page',
        remedy: advice`Save this over one of the pictures that ${action('unpack')} gave, or move it out of the folder.`,
      });
    },
    rebuild(original, members) {
      const replacements = pagesOf(original as T).map(({ name, page }, index): [Uint8Array, Uint8Array] => {
        const member = members.find(({ origin }) => origin === index);
        const edited = member && pageFormat.read(member.bytes);
        if (edited?.side === page.side && edited.indexed === page.indexed)
          return [page.pixels, edited.pixels];
        throw new PaddockError(
          edited
            ? 'This is not the size and kind of the page that it replaces.'
            : 'This page is missing, and faces know pages by their order.',
          {
            code: 'pod/page-mismatch',
            member: name,
            remedy: 'Unpack the original again into a new folder, and copy that page over.',
          },
        );
      });
      return replaced(original as T, new Map(replacements));
    },
    advice: (changed) => (changed.length > 0 ? [OTHER_VARIANTS] : []),
  };
}

export const pageContainers: readonly Container[] = [
  pageContainer(circuitFormat, circuitPageSets),
  pageContainer(carFormat, carPageSets),
];
