import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { commaAdvice, parseDecimal } from '../../base/decimal.ts';
import { PaddockError } from '../../base/error.ts';
import { inPlainWords } from '../shell/activity.ts';
import type { Choices } from './controls.tsx';
import { trackValidation } from './submit.ts';
import { forPage } from './wording.ts';

interface FieldProps<Value> {
  label: string;
  value: Value | undefined;
  onChange: (value: Value) => unknown;
  hint?: string;
  disabled?: boolean;
  /** Only the control, as in the cell of a table. Screen readers still get the label. */
  bare?: boolean;
}

type LabelledProps = Pick<FieldProps<unknown>, 'label' | 'hint' | 'bare'> & { children: ComponentChildren };

function Labelled({ label, hint, bare, children }: LabelledProps) {
  if (bare) return <>{children}</>;
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
      {hint && <span class="field-hint">{hint}</span>}
    </label>
  );
}

interface TextProps extends FieldProps<string> {
  unit?: string;
  placeholder?: string;
  maxLength?: number;
  isNumeric?: boolean;
  /** Says what is wrong with a text, which is then not committed. */
  validate?: (text: string) => string | undefined;
}

/** Text that differs from the field's value, which was `over` when it was typed. */
interface Draft {
  text: string;
  over: string;
  isCommitted?: boolean;
  problem?: string;
}

/** Commits its text on Enter or on being left; Escape takes the typing back. `onChange` may refuse it by throwing. */
export function TextField(props: TextProps) {
  const { label, value = '', onChange, unit, isNumeric, validate } = props;
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<Draft>();
  const draft = typed?.over === value ? typed : undefined;
  useLayoutEffect(() => input.current?.setCustomValidity(draft?.problem ?? ''), [draft]);

  async function commit(element: HTMLInputElement): Promise<void> {
    const text = element.value;
    // The typing stays on show until it has been accepted.
    const sent = { text, over: value, isCommitted: true };
    setTyped(sent);
    let problem = validate?.(text);
    try {
      if (!problem) await onChange(text);
    } catch (error) {
      // The field is the place, so the error need not name one.
      problem =
        error instanceof PaddockError
          ? forPage({ ...error.details, text: error.problem })
          : inPlainWords(error);
    }
    // At once, since an action may be waiting for the answer.
    element.setCustomValidity(problem ?? '');
    const answered = problem ? { text, over: value, problem } : undefined;
    setTyped((now) => (now === sent ? answered : now));
  }

  return (
    <Labelled {...props}>
      <span class={`input ${isNumeric ? 'numeric' : ''}`}>
        <input
          ref={input}
          aria-label={label}
          aria-invalid={!!draft?.problem}
          data-typing={draft && !draft.isCommitted && draft.text !== value ? '' : undefined}
          value={draft?.text ?? value}
          placeholder={props.placeholder}
          maxLength={props.maxLength}
          disabled={props.disabled}
          inputMode={isNumeric ? 'decimal' : undefined}
          spellcheck={false}
          onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, over: value })}
          onChange={({ currentTarget }) => trackValidation(commit(currentTarget))}
          onKeyDown={({ key }) => key === 'Escape' && setTyped(undefined)}
        />
        {unit && <span class="unit">{unit}</span>}
      </span>
      {draft?.problem && (
        <span class="field-problem" role="alert">
          {draft.problem}
        </span>
      )}
    </Labelled>
  );
}

interface NumberRules {
  least?: number;
  most?: number;
  isWhole?: boolean;
}

type NumberProps<Value> = FieldProps<Value> & Pick<TextProps, 'unit' | 'placeholder'> & NumberRules;

export function problemWithNumber(
  text: string,
  { least, most, isWhole }: NumberRules = {},
): string | undefined {
  const number = parseDecimal(text);
  const advice = commaAdvice(text);
  if (advice) return advice;
  if (!Number.isFinite(number)) return 'Give a number.';
  if (isWhole && !Number.isInteger(number)) return 'Give a whole number.';
  if (least !== undefined && number < least) return `Give ${least} or more.`;
  return most !== undefined && number > most ? `Give ${most} or less.` : undefined;
}

/** Takes a decimal point or comma. */
export function NumberField(props: NumberProps<number>) {
  return (
    <TextField
      {...props}
      isNumeric
      value={String(props.value ?? '')}
      validate={(text) => problemWithNumber(text, props)}
      onChange={(text) => props.onChange(parseDecimal(text))}
    />
  );
}

/** A number that may be left out. */
export function OptionalNumberField(props: NumberProps<number | undefined>) {
  return (
    <TextField
      {...props}
      isNumeric
      value={String(props.value ?? '')}
      validate={(text) => (text.trim() ? problemWithNumber(text, props) : undefined)}
      onChange={(text) => props.onChange(text.trim() ? parseDecimal(text) : undefined)}
    />
  );
}

export function SelectField<Value>(props: FieldProps<Value> & { choices: Choices<Value> }) {
  const { label, value, choices, disabled, onChange } = props;
  return (
    <Labelled {...props}>
      <select
        class="input"
        aria-label={label}
        disabled={disabled}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={({ currentTarget }) => void onChange(choices[currentTarget.selectedIndex][0])}
      >
        {choices.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

/** The ticked items after the box of `item` is ticked or unticked. */
export const toggled = <Item,>(ticked: readonly Item[], item: Item, isOn: boolean): Item[] =>
  isOn ? [...ticked, item] : ticked.filter((each) => each !== item);

export function Checkbox({ label, value = false, onChange, hint, disabled, bare }: FieldProps<boolean>) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        aria-label={label}
        checked={value}
        disabled={disabled}
        onChange={({ currentTarget }) => void onChange(currentTarget.checked)}
      />
      {!bare && (
        <span>
          {label}
          {hint && <span class="field-hint">{hint}</span>}
        </span>
      )}
    </label>
  );
}
