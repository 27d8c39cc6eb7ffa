import type { ComponentChildren } from 'preact';
import type { Tone } from '../shell/activity.ts';
import { Icon, type IconName } from './icon.tsx';
import { submit } from './submit.ts';
import { inWords } from './words.ts';

export interface ButtonProps {
  kind?: 'primary' | 'quiet';
  icon?: IconName;
  /** The tooltip, and the name of a button that has only an icon. */
  title?: string;
  disabled?: boolean;
  /** For a button that stays down. */
  pressed?: boolean;
  /** It uses what the fields hold, so a refused one stops it. A primary button does by default. */
  submits?: boolean;
  /** Without it the button is disabled. */
  onClick: (() => unknown) | undefined;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { kind, icon, title, disabled, pressed, submits = kind === 'primary', onClick, children } = props;
  function click({ detail: clickCount }: MouseEvent): void {
    // The second click of a double click would remove the next row too, or skip the next step.
    if (!onClick || (clickCount > 1 && (submits || icon === 'trash'))) return;
    void (submits ? submit(onClick) : onClick());
  }
  return (
    <button
      type="button"
      class={`button ${kind ?? ''} ${children ? '' : 'icon-only'}`}
      title={title}
      aria-label={children ? undefined : title}
      aria-pressed={pressed}
      disabled={disabled || !onClick}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface ToggleProps extends Pick<ButtonProps, 'icon'> {
  label: string;
  value: boolean | undefined;
  onChange: (isOn: boolean) => unknown;
}

export const ToggleButton = ({ label, icon, value = false, onChange }: ToggleProps) => (
  <Button kind="quiet" icon={icon} pressed={value} onClick={() => onChange(!value)}>
    {label}
  </Button>
);

export type Choices<Value> = readonly (readonly [value: Value, label: string])[];

/** Choices that are called by their own values, as in `Front left` for `frontLeft`. */
export const choicesOf = <Value extends string>(values: readonly Value[]): Choices<Value> =>
  values.map((value) => [value, inWords(value)]);

interface SegmentsProps<Value> {
  label: string;
  value: Value;
  choices: Choices<Value>;
  onChange: (value: Value) => unknown;
}

/** One choice among a few, all on show. */
export function Segments<Value>({ label, value, choices, onChange }: SegmentsProps<Value>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map(([choice, text]) => (
        <button key={text} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface BadgeProps {
  tone?: Tone;
  icon?: IconName;
  title?: string;
  children?: ComponentChildren;
}

export function Badge({ tone, icon = tone, title, children }: BadgeProps) {
  return (
    <span class={`badge ${tone ?? ''}`} title={title}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}
