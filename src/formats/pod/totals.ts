// Totals that circuits and cars store beside the lists that they count (docs/formats/pod.md).
import { type Layout, mapped } from '../../binary/index.ts';

type WithOptional<T, Name extends keyof T> = Omit<T, Name> & Partial<Pick<T, Name>>;

/** Edited JSON may lack the lists to count. The layout then refuses it, and says where. */
function totalOrZero<T>(count: (value: T) => number, value: T): number {
  try {
    return count(value) || 0;
  } catch (error) {
    if (error instanceof TypeError) return 0;
    throw error;
  }
}

/**
 * A total that agrees with its count is left out of the value and worked out again on writing, so it
 * follows edits. One that disagrees stays in the value, so the file is still written back as found.
 */
export function withTotals<T extends object, Name extends keyof T>(
  layout: Layout<T>,
  counts: Record<Name, (value: NoInfer<T>) => number>,
): Layout<WithOptional<T, Name>> {
  const names = Object.keys(counts) as Name[];
  return mapped<T, WithOptional<T, Name>>(
    layout,
    (value) => {
      for (const name of names) if (value[name] === counts[name](value)) Reflect.deleteProperty(value, name);
      return value;
    },
    (given, writer) => {
      const value = writer.expectObject(given) as T;
      const totals = names.map((name) => [name, value[name] ?? totalOrZero(counts[name], value)] as const);
      return { ...value, ...Object.fromEntries(totals) };
    },
  );
}
