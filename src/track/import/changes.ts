import { describePlace } from '../../base/error.ts';
import { someOf } from '../../base/words.ts';
import type { Vec3 } from '../../geometry/vector.ts';

/** `"tree" at (1.0, 2.0, 3.0)`. */
export const placed = (name: string, position: Vec3): string => `"${name}" ${describePlace({ position })}`;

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
