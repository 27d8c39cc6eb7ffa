import { describePlace } from '../../base/error.ts';
import { counted, listed } from '../../base/words.ts';
import type { Vec3 } from '../../geometry/vector.ts';

const MOST_NAMED = 5;

/** `"tree" at (1.0, 2.0, 3.0)`. */
export const placed = (name: string, position: Vec3): string => `"${name}" ${describePlace({ position })}`;

/** The first few items in words, and how many more there are. */
export function someOf(items: readonly string[], most = MOST_NAMED): string {
  const rest = items.length - most;
  return listed(rest > 0 ? [...items.slice(0, most), counted(rest, 'other')] : items);
}

/** Gathers one kind of change, so that a thousand of them make one message with a place for each object. */
export class Tally {
  count = 0;
  private readonly firstPlaces = new Map<string, Vec3>();

  /** `detail` goes between the name and the place, as in `over "terrain"`. */
  add(owner: string, position: Vec3, detail = ''): void {
    this.count++;
    const subject = `"${owner}" ${detail}`.trim();
    if (!this.firstPlaces.has(subject)) this.firstPlaces.set(subject, position);
  }

  get places(): string {
    return someOf(
      [...this.firstPlaces].map(([subject, position]) => `${subject} ${describePlace({ position })}`),
    );
  }
}
