import { wrap } from 'comlink';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { PART_NOT_LOADED } from '../shell/activity.ts';
import { type Report, transferPaddockErrors, hasCallId } from './messages.ts';

type Connection<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...given: infer Given) => infer Result
    ? (...given: Given) => Promise<Awaited<Result>>
    : never;
};

const isReporter = (value: unknown): value is Reporter =>
  typeof (value as Reporter | undefined)?.step === 'function';

transferPaddockErrors();

function start(name: string, onLost: () => void) {
  const worker = new Worker(new URL(`${name}.worker.js`, document.baseURI), { type: 'module' });
  const remote = wrap<Record<string, (...given: unknown[]) => unknown>>(worker);
  const calls = new Map<number, { reporter?: Reporter; reject: (error: Error) => void }>();
  let lastCallId = 0;

  function call(method: string, given: unknown[]): Promise<unknown> {
    const callId = ++lastCallId;
    return new Promise((resolve, reject) => {
      calls.set(callId, { reporter: given.find(isReporter), reject });
      remote[method](...given.map((each) => (isReporter(each) ? { callId } : each))).then(resolve, reject);
    }).finally(() => calls.delete(callId));
  }

  worker.addEventListener('message', ({ data }: MessageEvent<Report>) => {
    if (hasCallId(data)) calls.get(data.callId)?.reporter?.[data.kind](data.text, data.details);
  });
  worker.addEventListener('error', ({ message }) => {
    const error = message
      ? new Error(message)
      : new PaddockError(PART_NOT_LOADED, { code: 'studio/disconnected' });
    worker.terminate();
    for (const { reject } of calls.values()) reject(error);
    onLost();
  });
  return call;
}

/**
 * The functions of `NAME.worker.ts`, which starts at the first call and again after a crash.
 * One argument may be a `Reporter`.
 */
export function connect<Functions>(name: string): Connection<Functions> {
  let call: ReturnType<typeof start> | undefined;
  const method =
    (key: string) =>
    (...given: unknown[]) => {
      call ??= start(name, () => (call = undefined));
      return call(key, given);
    };
  return new Proxy({} as Connection<Functions>, { get: (_, key: string) => method(key) });
}
