import { expose } from 'comlink';
import type { RemarkDetails, Reporter } from '../../base/reporter.ts';
import { type Report, type ReporterHandle, transferPaddockErrors, hasCallId } from './messages.ts';

function reporterFor({ callId }: ReporterHandle): Reporter {
  const send =
    (kind: keyof Reporter) =>
    (text: string, details: RemarkDetails = { code: 'step' }) =>
      postMessage({ callId, kind, text, details } satisfies Report);
  return { step: send('step'), note: send('note'), warn: send('warn') };
}

/** The default export of a `NAME.worker.ts`: offers its functions to `connect('NAME')` in the page. */
export function serve<Functions extends Record<string, (...given: never[]) => unknown>>(
  functions: Functions,
): Functions {
  transferPaddockErrors();
  const offered = Object.entries(functions).map(([name, work]) => [
    name,
    (...given: unknown[]) =>
      work(...(given.map((each) => (hasCallId(each) ? reporterFor(each) : each)) as never[])),
  ]);
  expose(Object.fromEntries(offered));
  return functions;
}
