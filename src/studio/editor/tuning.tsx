// Physics and set-ups, which take figures in any unit as `paddock car set` does.
import { useState } from 'preact/hooks';
import { baseName, sameName, stemOf } from '../../base/files.ts';
import type { Field } from '../../jobs/tune-car.ts';
import type { Part } from '../../jobs/studio/parts.ts';
import { tuningLabel } from '../../jobs/studio/tuning-labels.ts';
import { entries, exampleCar } from '../library/entries.ts';
import { isCar } from '../library/kinds.ts';
import { DynoChart } from '../ui/dyno-chart.tsx';
import { TextField } from '../ui/fields.tsx';
import { Loaded, Section } from '../ui/layout.tsx';
import { Search } from '../ui/search.tsx';
import { matches } from '../ui/words.ts';
import { useAsync } from '../work/use-async.ts';
import { type TabProps, editByField, editor } from './editing.ts';

const isPhysics = ({ formatId }: Part) => formatId === 'viper/physics';

export const isTunable = (part: Part) =>
  isPhysics(part) || part.formatId === 'viper/setup' || part.formatId === 'viper/saved-setup';

/** A field belongs to the first group that matches its name. */
const GROUPS: [title: string, names: RegExp][] = [
  ['Upgrades', /_(mult|add)\d/],
  ['Engine', /power|torque_(max|rpm)|idle|redline|engine|fuel/i],
  ['Gearbox', /gear|ratio|drive|trans|diff|torque|clutch|shift/i],
  ['Body', /^(title|mass|m[xyz]|width|height|wheelbase|weight|[fr]track|cm)/],
  ['Suspension', /spring|bump|rebound|sway|clearance|height|damper|travel|anti/i],
  ['Air', /drag|lift|spoiler|aero|area/i],
  ['Wheels, steering and brakes', /./],
];

/** The order on the page, where the upgrades come last. */
const TITLES = [...GROUPS.slice(1), GROUPS[0]].map(([title]) => title);

/** Only a field that is changed is written, so rounding for show loses nothing. */
const DIGITS_SHOWN = 5;

const FORWARD_GEARS = 7;

function textOf({ value }: Field): string {
  if (typeof value === 'string') return value;
  // The one list is a set-up's gears, of which only those in use are typed.
  const numbers = Array.isArray(value) ? value.slice(0, FORWARD_GEARS).filter((ratio) => ratio > 0) : [value];
  return numbers.map((number) => Number(number.toPrecision(DIGITS_SHOWN))).join(' ');
}

export function TuningTab({ entry, whole, part }: TabProps) {
  const [search, setSearch] = useState('');
  // Set through its car, a change of physics reaches the specification sheet in the menu too.
  const target =
    isPhysics(part) && isCar(whole) && sameName(stemOf(part.name), stemOf(whole.name)) ? whole : part;
  const fields = useAsync(async () => {
    const all = await editor.tuning(target);
    return all.filter(({ name }) => name.startsWith('setup.') !== isPhysics(part));
  }, [target.checksum]);

  function input(field: Field) {
    const label = tuningLabel(field.name);
    const set = (text: string) =>
      editByField(entry, `Set ${label}`, (file, reporter) =>
        editor.tune(file, target, [field.setAs ?? field.name, text], reporter),
      );
    const { name, unit, meaning } = field;
    return (
      <TextField key={name} label={label} value={textOf(field)} unit={unit} hint={meaning} onChange={set} />
    );
  }

  function group(title: string, all: Field[]) {
    const own = all
      .filter(({ name }) => GROUPS.find(([, names]) => names.test(name))?.[0] === title)
      .filter((field) =>
        matches(`${title} ${tuningLabel(field.name)} ${field.name} ${field.meaning ?? ''}`, search),
      );
    return (
      own.length > 0 && (
        <Section key={title} title={title}>
          <div class="card fields">{own.map(input)}</div>
        </Section>
      )
    );
  }

  return (
    <div class="page-body">
      <div class="row">
        <Search label="Find a field" value={search} onChange={setSearch} />
        {isPhysics(part) && <span class="muted">Any unit will do, as in “1250 kg” or “300 kW”.</span>}
      </div>
      <Loaded from={fields}>{(all) => TITLES.map((title) => group(title, all))}</Loaded>
    </div>
  );
}

/** A set-up that belongs to no car is tried on the game's Viper, or failing that on the example. */
export function DynoSection({ whole, part }: TabProps) {
  const run = useAsync(async () => {
    const standIn = entries.peek().find(({ name }) => sameName(baseName(name), 'viper.car')) ?? exampleCar;
    const car = isCar(whole) ? whole : isPhysics(part) ? part : await standIn.read();
    return { car: baseName(car.name), dyno: await editor.dyno(car, isPhysics(part) ? {} : { setup: part }) };
  }, [whole.checksum]);
  return (
    <Section title="Dyno" actions={<span class="muted">{run.value?.car}</span>}>
      <Loaded from={run}>{({ dyno }) => <DynoChart dyno={dyno} />}</Loaded>
    </Section>
  );
}
