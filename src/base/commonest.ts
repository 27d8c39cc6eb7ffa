import { greatestBy, groupedBy } from './collections.ts';

/** The middle item of the largest group of those that are of one kind. */
export function commonest<Item>(items: readonly Item[], kindOf: (item: Item) => unknown): Item | undefined {
  const alike = greatestBy([[], ...groupedBy(items, kindOf).values()], (group) => group.length);
  return alike[alike.length >> 1];
}
