// Passes reporters and errors between the page and its workers, which Comlink does not do by itself.
import { transferHandlers } from 'comlink';
import { PaddockError, messageOf } from '../../base/error.ts';
import type { RemarkDetails, Reporter } from '../../base/reporter.ts';

/** Stands for the page's reporter in the arguments of a call. */
export interface ReporterHandle {
  callId: number;
}

/** Sent on the worker's own port, so that it arrives before the result of its call. */
export interface Report extends ReporterHandle {
  kind: keyof Reporter;
  text: string;
  details: RemarkDetails;
}

export const hasCallId = (value: unknown): value is ReporterHandle =>
  typeof value === 'object' && value !== null && 'callId' in value;

type Thrown = Pick<PaddockError, 'problem' | 'details'> | { bug: string; stack?: string };

/** Comlink would keep only an error's message, and a refusal would then pass for a bug. */
export function transferPaddockErrors(): void {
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
