import { capitalised } from '../../base/words.ts';
import { RACE_STRENGTHS } from '../../engine/race/driver-profile.ts';
import { RACE_LAPS, REALISMS, type RaceSetup } from '../../install/options/race.ts';
import { SelectField } from '../ui/fields.tsx';

const FIELDS = [
  ['Laps', 'laps', RACE_LAPS],
  ['Strength', 'strength', RACE_STRENGTHS],
  ['Realism', 'realism', REALISMS],
  ['Damage', 'damage', [true, false]],
  ['Reversed', 'reverse', [true, false]],
] as const;

type Value = RaceSetup[keyof RaceSetup];

const textOf = (value: Value) =>
  typeof value === 'boolean' ? (value ? 'Yes' : 'No') : capitalised(String(value));

interface Props {
  race: RaceSetup;
  /** What having no value is called. */
  unset: string;
  onChange: (race: RaceSetup) => void;
}

/** The choices of the game's race set-up screen. */
export function RaceFields({ race, unset, onChange }: Props) {
  return FIELDS.map(([label, key, values]) => (
    <SelectField<Value>
      key={key}
      label={label}
      value={race[key]}
      choices={[[undefined, unset], ...values.map((value) => [value, textOf(value)] as const)]}
      onChange={(value) => onChange({ [key]: value })}
    />
  ));
}
