/** Adds a value to the group of its key, which begins with the first such value. */
export function addToGroup<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** As `Map.groupBy`, which Node 20 lacks. Groups and their items keep the order in which they came. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

export function sumBy<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

/** The first of the items with the greatest measure. There must be an item. */
export function maxBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  const measures = items.map((item) => measure(item));
  return items[measures.reduce((best, amount, at) => (amount > measures[best] ? at : best), 0)];
}

/** The middle item of the largest group of those that are of one kind. */
export function commonest<Item>(items: readonly Item[], kindOf: (item: Item) => unknown): Item | undefined {
  const alike = maxBy([[], ...groupBy(items, kindOf).values()], (group) => group.length);
  return alike[alike.length >> 1];
}

/** Without the fields that are undefined, which would wipe out others' values when spread over them. */
export function omitUndefined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
