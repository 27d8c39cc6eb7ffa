// What a build said, for a page that keeps it on show beside its own controls.
import { type Choice, PaddockError } from '../../base/error.ts';
import type { ProjectOption } from '../../base/project-options.ts';
import { type RemarkDetails, type Reporter } from '../../base/reporter.ts';
import { inPlainWords } from '../shell/activity.ts';
import { Button } from '../ui/controls.tsx';
import { Notice } from '../ui/layout.tsx';
import { Picture } from '../ui/picture.tsx';
import { forPage, wordingOf } from '../ui/wording.ts';

export interface Remark {
  tone: 'note' | 'warning' | 'error';
  text: string;
  /** A PNG of the choices that an error asks about. */
  picture?: Uint8Array;
  choices?: Choice[];
}

export const isFault = ({ tone }: Remark) => tone === 'error';

/**
 * Runs `work` and keeps what it says, naming `options` by their labels. It never rejects: a failure is the first
 * remark, and gives no result.
 */
export async function withRemarks<T>(
  work: (reporter: Reporter) => Promise<T>,
  { step = () => {}, options = [] }: { step?: Reporter['step']; options?: readonly ProjectOption[] } = {},
): Promise<{ result?: T; remarks: Remark[]; error?: unknown }> {
  const wording = wordingOf(options);
  const remarks: Remark[] = [];
  const keep = (tone: Remark['tone']) => (text: string, details: RemarkDetails) =>
    remarks.push({ tone, text: forPage({ text, ...details }, wording) });
  try {
    return { result: await work({ step, note: keep('note'), warn: keep('warning') }), remarks };
  } catch (error) {
    if (!(error instanceof PaddockError)) console.error(error);
    const { picture, choices } = error instanceof PaddockError ? error : {};
    return { error, remarks: [{ tone: 'error', text: inPlainWords(error, wording), picture, choices }] };
  }
}

interface Props {
  remarks: readonly Remark[];
  /** With it, a question has a button for each answer. */
  onChoose?: (choice: Choice) => void;
}

export const Remarks = ({ remarks, onChoose }: Props) =>
  remarks.map(({ tone, text, picture, choices }) =>
    tone === 'note' ? (
      <p key={text} class="field-hint">
        {text}
      </p>
    ) : (
      <Notice key={text} tone={tone}>
        {text}
        {picture && <Picture bytes={picture} alt="The choices" width="100%" />}
        {onChoose && choices && (
          <div class="row">
            {choices.map((choice) => (
              <Button key={choice.value} onClick={() => onChoose(choice)}>
                {choice.label}
              </Button>
            ))}
          </div>
        )}
      </Notice>
    ),
  );
