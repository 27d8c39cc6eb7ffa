import { type ProjectOption, valueOfOption } from '../../base/project-options.ts';
import { Checkbox, OptionalNumberField, SelectField, TextField } from './fields.tsx';
import { inWords } from './words.ts';

interface Props {
  options: readonly ProjectOption[];
  project: object;
  /** An undefined value leaves the option out. */
  onChange: (option: ProjectOption, value: unknown) => unknown;
}

const SWITCH_CHOICES = [
  [undefined, 'Auto'],
  [true, 'Yes'],
  [false, 'No'],
] as const;

function OptionField({ option, project, onChange }: Omit<Props, 'options'> & { option: ProjectOption }) {
  const { kind, label, unit, usual, words, least, most, maxLength } = option;
  const value = valueOfOption(project, option);
  const field = { label, onChange: (changed: unknown) => onChange(option, changed) };
  const placeholder = typeof usual === 'string' || typeof usual === 'number' ? String(usual) : 'auto';
  if (kind === 'switch' && words.length > 0) {
    const choices = [...SWITCH_CHOICES, ...words.map((word) => [word, inWords(word)] as const)];
    return <SelectField<unknown> {...field} value={value} choices={choices} />;
  }
  if (kind === 'switch') return <Checkbox {...field} value={Boolean(value ?? usual)} />;
  if (kind === 'choice') {
    const choices = (usual === undefined ? [undefined, ...words] : words).map(
      (word) => [word, inWords(word ?? 'auto')] as const,
    );
    return <SelectField<unknown> {...field} value={value ?? usual} choices={choices} />;
  }
  if (kind === 'number')
    return (
      <OptionalNumberField
        {...field}
        {...{ unit, placeholder, least, most }}
        value={typeof value === 'number' ? value : undefined}
      />
    );
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return (
    <TextField
      {...{ label, unit, placeholder, maxLength }}
      value={text}
      onChange={(typed) => field.onChange(typed.trim() || undefined)}
    />
  );
}

/** A field for each of a project's options. Lists and maps need controls of their own. */
export const OptionFields = ({ options, ...shared }: Props) => (
  <div class="fields">
    {options.map((option) => (
      <OptionField key={option.name} option={option} {...shared} />
    ))}
  </div>
);
