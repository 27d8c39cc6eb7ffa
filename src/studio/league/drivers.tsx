import './league.css';
import { signal } from '@preact/signals';
import { formatLapTime } from '../../base/lap-time.ts';
import { capitalised } from '../../base/words.ts';
import { DRIVER_GROUPS, type DriverChange, type DriverGroup } from '../../install/drivers/edit.ts';
import {
  type Roster,
  type RosterDriver,
  type TrackChoice,
  isSelected,
} from '../../install/drivers/roster.ts';
import {
  type SettingName,
  driverSettings,
  isPerTrack,
  settingLabel,
  settingNames,
} from '../../install/drivers/settings.ts';
import { LONGEST_NAME } from '../../install/options/drivers.ts';
import { GamePage, ResetOrApply, gameRevision, useGame } from '../game/game.tsx';
import { propose } from '../game/plan-dialog.tsx';
import { askServer } from '../shell/server.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { bindSignal } from '../ui/binding.ts';
import { Checkbox, NumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Notice, Section } from '../ui/layout.tsx';
import { LapTimeForm } from './lap-time-form.tsx';

/** Not yet applied, oldest first. They outlast a visit to another page. */
const pending = signal<DriverChange[]>([]);
const add = (...changes: DriverChange[]) => (pending.value = [...pending.value, ...changes]);
guardUnsaved('drivers', () => pending.value.length > 0);

const shownGroup = signal<DriverGroup>('intermediate');
const choice = signal<TrackChoice>({});

function choose(change: TrackChoice): void {
  choice.value = { ...choice.value, ...change };
  gameRevision.value++;
}

/** A driver's setting as it will be once the pending changes are applied. */
function shown<Key extends SettingName | 'name'>(
  driver: RosterDriver,
  key: Key,
): RosterDriver[Key] | DriverChange[Key] {
  const { track, reverse = false } = choice.value;
  const isHere = (change: DriverChange) =>
    key === 'name' ||
    !isPerTrack(key) ||
    !change.track ||
    (change.track === track && !!change.reverse === reverse);
  const change = pending.value.findLast(
    (each) => isSelected(driver, each) && each[key] !== undefined && isHere(each),
  );
  return (change ?? driver)[key];
}

interface CellProps {
  name: SettingName;
  /** One, or the whole group. */
  drivers: RosterDriver[];
  isGroup?: boolean;
}

function Cell({ name, drivers, isGroup }: CellProps) {
  const [{ group, number }] = drivers;
  const values = new Set(drivers.map((driver) => shown(driver, name)));
  const [value] = values.size === 1 ? values : [];
  if (name === 'lapTime') return <td class="lap-time">{value === undefined ? '' : formatLapTime(value)}</td>;
  const [least, most] = driverSettings[name].range;
  return (
    <td>
      <NumberField
        bare
        label={`${settingLabel(name)} of ${isGroup ? 'all' : `driver ${number}`}`}
        placeholder="varies"
        least={least}
        most={most}
        value={value && Number(value.toFixed(value < 20 ? 1 : 0))}
        onChange={(typed) =>
          add({ group, number: isGroup ? undefined : number, ...choice.value, [name]: typed })
        }
      />
    </td>
  );
}

function SettingsTable({ drivers }: { drivers: RosterDriver[] }) {
  const names = choice.value.track ? ['lapTime' as const] : [];
  return (
    <div class="card flush">
      <table class="table drivers">
        <thead>
          <tr>
            <th>Setting</th>
            <th>All</th>
            {drivers.map(({ group, number }, index) => (
              <th key={number}>
                <TextField
                  bare
                  label={`Name of driver ${number}`}
                  maxLength={LONGEST_NAME}
                  placeholder={`Driver ${number}`}
                  disabled={drivers[index].name === undefined}
                  value={shown(drivers[index], 'name') ?? ''}
                  onChange={(name) => add({ group, number, name })}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...names, ...settingNames.filter((name) => name !== 'lapTime')].map((name) => (
            <tr key={name}>
              <th scope="row">
                {settingLabel(name)}
                {name !== 'lapTime' && `, ${driverSettings[name].unit}`}
                <span class="field-hint">{capitalised(driverSettings[name].about)}</span>
              </th>
              <Cell name={name} drivers={drivers} isGroup />
              {drivers.map((driver) => (
                <Cell key={driver.number} name={name} drivers={[driver]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Drivers({ roster }: { roster: Roster }) {
  const group = shownGroup.value;
  const { track, reverse = false } = choice.value;
  const drivers = roster.drivers.filter((driver) => driver.group === group);
  return (
    <>
      {roster.areStandIns && (
        <Notice tone="note">
          The game has no drivers of its own, and makes up ones like these at each start.
        </Notice>
      )}
      <div class="card fields">
        <SelectField
          label="Group"
          choices={DRIVER_GROUPS.map((each) => [each, capitalised(each).replace(/\d/, ' $&')])}
          {...bindSignal(shownGroup)}
        />
        <SelectField
          label="Track"
          value={track}
          choices={[
            [undefined, 'Every track'],
            ...roster.tracks.map(({ slot, title }) => [slot, title] as const),
          ]}
          onChange={(slot) => choose({ track: slot })}
        />
        {track && (
          <Checkbox label="Reversed" value={reverse} onChange={(isOn) => choose({ reverse: isOn })} />
        )}
      </div>
      <Section title="Lap time">
        {track ? (
          <LapTimeForm
            key={[group, track, reverse].join()}
            request={{ drivers: [{ group }], track, reverse, pending: pending.value }}
            onFitted={(changes) => add(...changes)}
          />
        ) : (
          <p class="card muted">Choose a track to set how fast this group laps it.</p>
        )}
      </Section>
      <Section title="Settings">{drivers.length > 0 && <SettingsTable drivers={drivers} />}</Section>
    </>
  );
}

async function apply(): Promise<void> {
  const changes = pending.value;
  if (changes.length > 0 && (await propose('Change the drivers', 'Apply', { kind: 'drivers', changes })))
    pending.value = [];
}

export default function DriversPage() {
  const report = useGame(() => askServer('roster', choice.value));
  const actions = (
    <ResetOrApply isChanged={pending.value.length > 0} onReset={() => (pending.value = [])} onApply={apply} />
  );
  return (
    <GamePage subtitle="Their names, pace and habits" report={report} actions={actions}>
      {(roster) => <Drivers roster={roster} />}
    </GamePage>
  );
}
