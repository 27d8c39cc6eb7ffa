import { signal } from '@preact/signals';
import { omitUndefined, groupBy } from '../../base/collections.ts';
import { gameLimits } from '../../engine/limits.ts';
import { FURTHEST_DRAW_METRES, NEAREST_DRAW_METRES } from '../../install/options/config.ts';
import { type Driver, LONGEST_NAME } from '../../install/options/drivers.ts';
import type { OptionsRequest } from '../../install/options/plan.ts';
import type { OptionsReport } from '../../install/options/report.ts';
import { askServer } from '../shell/server.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { bindFields } from '../ui/binding.ts';
import { NumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Notice, Section } from '../ui/layout.tsx';
import { GamePage, ResetOrApply, useGame } from './game.tsx';
import { propose } from './plan-dialog.tsx';
import { RaceFields } from './race-fields.tsx';

/** What has been changed and not yet applied. It outlasts a visit to another page. */
const request = signal<OptionsRequest>({});
const isChanged = () => Object.values(request.value).some((value) => value !== undefined);
const change = (values: OptionsRequest) => (request.value = { ...request.value, ...values });
guardUnsaved('options', isChanged);

const BLACK_CHOICES = [
  [undefined, 'Leave as they are'],
  ['stock', "Repair the game's own"],
  ['all', 'Repair add-ons too'],
] as const;

function Settings({ values, defaults, modes }: OptionsReport) {
  const now = { ...defaults, ...omitUndefined(values), ...omitUndefined(request.value) };
  const field = bindFields<OptionsRequest>(now, change);
  const metres = now.drawDistanceMetres;
  return (
    <div class="card fields">
      <TextField label="Player name" maxLength={LONGEST_NAME} {...field('playerName')} />
      <NumberField
        label="Opponents"
        hint="In a single race"
        isWhole
        least={0}
        most={gameLimits.cars - 1}
        {...field('opponents')}
      />
      <RaceFields race={now} unset="Leave as it is" onChange={change} />
      <SelectField
        label="Video mode"
        hint="Patches adds other sizes"
        {...field('videoMode')}
        choices={modes.map((mode, index) => [index + 1, mode])}
      />
      <NumberField
        label="Draw distance"
        unit="m"
        least={NEAREST_DRAW_METRES}
        most={FURTHEST_DRAW_METRES}
        value={metres && Math.round(metres)}
        onChange={(drawDistanceMetres) => change({ drawDistanceMetres })}
      />
      <SelectField
        label="Black in textures"
        hint="Some cards draw it as holes"
        {...field('liftBlack')}
        choices={BLACK_CHOICES}
      />
    </div>
  );
}

function DriverField({ driver }: { driver: Driver }) {
  const { drivers = [] } = request.value;
  const renamed = drivers.find(({ group, number }) => group === driver.group && number === driver.number);
  const rename = (name: string) =>
    change({ drivers: [...drivers.filter((each) => each !== renamed), { ...driver, name }] });
  return (
    <TextField
      bare
      label={`${driver.group} driver ${driver.number}`}
      maxLength={LONGEST_NAME}
      value={(renamed ?? driver).name}
      onChange={rename}
    />
  );
}

async function apply(): Promise<void> {
  if (await propose('Change the options', 'Apply', { kind: 'options', request: request.value }))
    request.value = {};
}

export default function OptionsPage() {
  const report = useGame(() => askServer('options', undefined));
  const actions = (
    <ResetOrApply isChanged={isChanged()} onReset={() => (request.value = {})} onApply={apply} />
  );
  return (
    <GamePage subtitle="Settings, past the limits of the game's own menus" report={report} actions={actions}>
      {(options) => (
        <>
          {options.isIgnored && (
            <Notice tone="warning">
              The game ignores {options.file}, which lacks its first line. The Doctor page mends that.
            </Notice>
          )}
          <Section title="Settings">
            <Settings {...options} />
          </Section>
          {options.drivers.length > 0 && (
            <Section title="Names of the AI drivers">
              <div class="card fields">
                {[...groupBy(options.drivers, ({ group }) => group)].map(([group, drivers]) => (
                  <div key={group} class="field">
                    <span class="field-label">{group}</span>
                    {drivers.map((driver) => (
                      <DriverField key={driver.number} driver={driver} />
                    ))}
                  </div>
                ))}
              </div>
            </Section>
          )}
        </>
      )}
    </GamePage>
  );
}
