import type { Advice } from '../../base/advice.ts';
import { describePlace } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatSome } from '../../base/words.ts';
import type { Vec3 } from '../../geometry/vector.ts';

/** Gathers one kind of change, so that a thousand of them make one message with a place for each object. */
export class ChangeReport {
  count = 0;
  private readonly firstPlaces = new Map<string, Vec3>();

  /** `detail` goes between the name and the place, as in `over "terrain"`. */
  add(owner: string, position: Vec3, detail = ''): void {
    this.count++;
    const subject = `"${owner}" ${detail}`.trim();
    if (!this.firstPlaces.has(subject)) this.firstPlaces.set(subject, position);
  }

  /** Says what was done and where, if it was done anywhere. */
  note(reporter: Reporter, code: string, what: string): void {
    if (this.count > 0) reporter.note(`${what}: ${this.places()}.`, { code });
  }

  warn(reporter: Reporter, code: string, what: string, remedy?: Advice): void {
    if (this.count > 0) reporter.warn(`${what}: ${this.places()}.`, { code, remedy });
  }

  private places(): string {
    return formatSome(
      [...this.firstPlaces].map(([subject, position]) => `${subject} ${describePlace({ position })}`),
    );
  }
}
