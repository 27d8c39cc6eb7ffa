// What a build said, for a page that keeps it on show beside its own controls.
import { PaddockError } from '../../base/error.ts';
import type { RemarkDetails, Reporter } from '../../base/reporter.ts';
import { inPlainWords } from '../shell/activity.ts';
import { Notice } from '../ui/layout.tsx';
import { forPage } from '../ui/wording.ts';

export interface Remark {
  tone: 'note' | 'warning' | 'error';
  text: string;
}

export const isFault = ({ tone }: Remark) => tone === 'error';

function remarkOn(error: unknown): Remark {
  if (!(error instanceof PaddockError)) console.error(error);
  return { tone: 'error', text: inPlainWords(error) };
}

/** Runs `work` and keeps what it says. It never rejects: a failure is the first remark, and gives no result. */
export async function withRemarks<T>(
  work: (reporter: Reporter) => Promise<T>,
  step: Reporter['step'] = () => {},
): Promise<{ result?: T; remarks: Remark[] }> {
  const remarks: Remark[] = [];
  const keep = (tone: Remark['tone']) => (text: string, details: RemarkDetails) =>
    remarks.push({ tone, text: forPage({ text, ...details }) });
  try {
    return { result: await work({ step, note: keep('note'), warn: keep('warning') }), remarks };
  } catch (error) {
    return { remarks: [remarkOn(error)] };
  }
}

export const Remarks = ({ remarks }: { remarks: readonly Remark[] }) => (
  <>
    {remarks.map(({ tone, text }) =>
      tone === 'note' ? (
        <p key={text} class="field-hint">
          {text}
        </p>
      ) : (
        <Notice key={text} tone={tone}>
          {text}
        </Notice>
      ),
    )}
  </>
);
