import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { commaAdvice, decimalOf } from '../../base/decimal.ts';
import type { Choices } from './controls.tsx';

interface FieldProps<Value> {
  label: string;
  value: Value;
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
  /** Says what is wrong with a text, which is then not handed in. */
  objection?: (text: string) => string | undefined;
}

/** Hands in its text on Enter or on being left. Escape takes the typing back. */
export function TextField(props: TextProps) {
  const { label, value, onChange, unit, isNumeric, objection } = props;
  const [typed, setTyped] = useState<{ text: string; over: string; problem?: string }>();
  const draft = typed?.over === value ? typed : undefined;

  function handIn(text: string): void {
    const problem = objection?.(text);
    if (problem) return setTyped({ text, over: value, problem });
    // The typing stays on show until whoever takes it has answered.
    const sent = { text, over: value };
    setTyped(sent);
    void Promise.resolve(onChange(text)).finally(() => setTyped((now) => (now === sent ? undefined : now)));
  }

  return (
    <Labelled {...props}>
      <span class={`input ${isNumeric ? 'numeric' : ''}`}>
        <input
          aria-label={label}
          aria-invalid={!!draft?.problem}
          data-typing={draft && draft.text !== value ? '' : undefined}
          value={draft?.text ?? value}
          placeholder={props.placeholder}
          maxLength={props.maxLength}
          disabled={props.disabled}
          inputMode={isNumeric ? 'decimal' : undefined}
          spellcheck={false}
          onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, over: value })}
          onChange={({ currentTarget }) => handIn(currentTarget.value)}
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

type NumberProps<Value> = Omit<FieldProps<Value>, 'value'> &
  Pick<TextProps, 'unit' | 'placeholder'> &
  NumberRules & { value: number | undefined };

function objectionToNumber(text: string, { least, most, isWhole }: NumberRules): string | undefined {
  const number = decimalOf(text);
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
      objection={(text) => objectionToNumber(text, props)}
      onChange={(text) => props.onChange(decimalOf(text))}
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
      objection={(text) => (text.trim() ? objectionToNumber(text, props) : undefined)}
      onChange={(text) => props.onChange(text.trim() ? decimalOf(text) : undefined)}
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

/** What is ticked once the box of `item` has been. */
export const toggled = <Item,>(ticked: readonly Item[], item: Item, isOn: boolean): Item[] =>
  isOn ? [...ticked, item] : ticked.filter((each) => each !== item);

export function Checkbox({ label, value, onChange, hint, disabled, bare }: FieldProps<boolean>) {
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
