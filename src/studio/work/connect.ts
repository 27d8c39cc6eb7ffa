import { wrap } from 'comlink';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type Report, carryPaddockErrors, hasTicket } from './wire.ts';

/** Ends the calls of a worker that was stopped. It is never shown to the user. */
export class Cancelled extends Error {}

export type Connection<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...given: infer Given) => infer Result
    ? (...given: Given) => Promise<Awaited<Result>>
    : never;
} & {
  /** Abandons the calls under way. The next call starts a new worker. */
  stop(): void;
};

const isReporter = (value: unknown): value is Reporter =>
  typeof (value as Reporter | undefined)?.step === 'function';

carryPaddockErrors();

function start(name: string, onLost: () => void) {
  const worker = new Worker(new URL(`${name}.worker.js`, document.baseURI), { type: 'module' });
  const remote = wrap<Record<string, (...given: unknown[]) => unknown>>(worker);
  const calls = new Map<number, { reporter?: Reporter; reject: (error: Error) => void }>();
  let lastTicket = 0;

  function end(error: Error): void {
    worker.terminate();
    for (const { reject } of calls.values()) reject(error);
    onLost();
  }

  function call(method: string, given: unknown[]): Promise<unknown> {
    const reporterTicket = ++lastTicket;
    return new Promise((resolve, reject) => {
      calls.set(reporterTicket, { reporter: given.find(isReporter), reject });
      remote[method](...given.map((each) => (isReporter(each) ? { reporterTicket } : each))).then(
        resolve,
        reject,
      );
    }).finally(() => calls.delete(reporterTicket));
  }

  worker.addEventListener('message', ({ data }: MessageEvent<Report>) => {
    if (hasTicket(data)) calls.get(data.reporterTicket)?.reporter?.[data.kind](data.text);
  });
  worker.addEventListener('error', ({ message }) => {
    const remedy = 'If `paddock studio` has been closed, start it again.';
    end(
      message ? new Error(message) : new PaddockError('Part of the studio could not be loaded.', { remedy }),
    );
  });
  return { call, end };
}

/** The functions of `NAME.worker.ts`, which starts at the first call. One argument may be a `Reporter`. */
export function connect<Functions>(name: string): Connection<Functions> {
  let running: ReturnType<typeof start> | undefined;
  const stop = () => running?.end(new Cancelled());
  const method =
    (key: string) =>
    (...given: unknown[]) =>
      (running ??= start(name, () => (running = undefined))).call(key, given);
  return new Proxy({} as Connection<Functions>, {
    get: (_, key: string) => (key === 'stop' ? stop : method(key)),
  });
}
