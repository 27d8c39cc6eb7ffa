// What the page and its workers agree on, beyond what Comlink carries by itself.
import { transferHandlers } from 'comlink';
import { PaddockError, messageOf } from '../../base/error.ts';
import type { RemarkDetails, Reporter } from '../../base/reporter.ts';

/** Stands for the page's reporter in the arguments of a call. */
export interface ReporterTicket {
  reporterTicket: number;
}

/** Sent on the worker's own port, so that it arrives before the result of its call. */
export interface Report extends ReporterTicket {
  kind: keyof Reporter;
  text: string;
  details: RemarkDetails;
}

export const hasTicket = (value: unknown): value is ReporterTicket =>
  typeof value === 'object' && value !== null && 'reporterTicket' in value;

type Thrown = Pick<PaddockError, 'problem' | 'details'> | { bug: string; stack?: string };

/** Comlink would keep only an error's message, and a refusal would then pass for a bug. */
export function carryPaddockErrors(): void {
  const standard = transferHandlers.get('throw');
  transferHandlers.set('throw', {
    canHandle: (value): value is unknown => standard?.canHandle(value) ?? false,
    serialize({ value }: { value: unknown }): [Thrown, Transferable[]] {
      if (!(value instanceof PaddockError))
        return [{ bug: messageOf(value), stack: (value as Error | undefined)?.stack }, []];
      return [{ problem: value.problem, details: value.details }, []];
    },
    deserialize(thrown: Thrown) {
      if ('bug' in thrown) throw new Error(thrown.bug, { cause: thrown.stack });
      throw new PaddockError(thrown.problem, thrown.details);
    },
  });
}
