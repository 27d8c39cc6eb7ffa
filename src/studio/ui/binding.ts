// The `value` and `onChange` of a control, for the two places where values are kept.
import type { Signal } from '@preact/signals';

export const bindSignal = <Value>(held: Signal<Value>) => ({
  value: held.value,
  onChange: (value: Value) => (held.value = value),
});

/** Gives the binding of any field of an object. `onChange` gets only the field that has changed. */
export const bindFields =
  <Fields extends object>(fields: Fields, onChange: (changes: Partial<Fields>) => unknown) =>
  <Key extends keyof Fields>(key: Key) => ({
    value: fields[key],
    onChange: (value: Fields[Key]) => onChange({ [key]: value } as unknown as Partial<Fields>),
  });
