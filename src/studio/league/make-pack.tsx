import { signal } from '@preact/signals';
import { type NamedFile, safeName, sameName } from '../../base/files.ts';
import { capitalised } from '../../base/words.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import type { Mod } from '../../install/mods/contents.ts';
import { slots } from '../../install/mods/slots.ts';
import { MOST_OPPONENTS } from '../../install/options/race.ts';
import type { LeagueOptions } from '../../jobs/league/release.ts';
import { RaceFields } from '../game/race-fields.tsx';
import { runTask } from '../shell/activity.ts';
import { askServer, hasViper } from '../shell/server.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { Button } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Checkbox, OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { download } from '../ui/files.ts';
import { Section } from '../ui/layout.tsx';
import { connect } from '../work/connect.ts';
import type { LeagueWorker } from './league.worker.ts';

export const worker = connect<LeagueWorker>('league');

interface Row {
  mod: Mod;
  slot?: string;
  credit?: string;
}

const rows = signal<Row[]>([]);
const options = signal<LeagueOptions>({ title: 'My league' });
const usesGame = signal(hasViper);
const downloaded = signal<[Row[], LeagueOptions]>();
guardUnsaved(
  'league',
  () =>
    rows.value.length > 0 && (downloaded.value?.[0] !== rows.value || downloaded.value[1] !== options.value),
);

const set = (values: Partial<LeagueOptions>) => (options.value = { ...options.value, ...values });
const change = (row: Row, values: Partial<Row>) =>
  (rows.value = rows.value.map((each) => (each === row ? { ...row, ...values } : each)));

/** A mod that is given again takes the place of the earlier version. */
async function addMods(files: NamedFile[]): Promise<void> {
  for (const mod of (await runTask('Reading the mods', (reporter) => worker.modsIn(files, reporter))) ?? []) {
    const old = rows.value.find((row) => row.mod.kind === mod.kind && sameName(row.mod.name, mod.name));
    if (old) change(old, { mod });
    else rows.value = [...rows.value, { mod }];
  }
}

function remove(row: Row): void {
  rows.value = rows.value.filter((each) => each !== row);
  if (row.mod.kind === 'car' && options.value.ai === row.mod.name) set({ ai: undefined });
}

async function makePack(): Promise<void> {
  const [chosen, given] = [rows.value, options.value];
  const name = `${safeName(given.title)}.zip`;
  await runTask(
    `Making ${name}`,
    async (reporter) => {
      const all: LeagueOptions = {
        ...given,
        slots: chosen.flatMap(({ mod, slot }) => (slot ? [`${mod.name}=${slot}`] : [])),
        credits: chosen.flatMap(({ mod, credit }) => (credit?.trim() ? [`${mod.name}: ${credit}`] : [])),
        setup: usesGame.value ? await askServer('gameSetup', undefined) : undefined,
      };
      download({
        name,
        bytes: await worker.zip(
          chosen.map(({ mod }) => mod),
          all,
          reporter,
        ),
      });
      downloaded.value = [chosen, given];
    },
    `Made ${name}`,
  );
}

function ModRow({ row }: { row: Row }) {
  const { mod, slot, credit = '' } = row;
  return (
    <tr>
      <td>
        {mod.name} <span class="muted">{mod.kind}</span>
      </td>
      <td>
        {mod.kind === 'track' && (
          <SelectField
            bare
            label={`Slot for ${mod.name}`}
            value={slot}
            choices={[
              [undefined, usesGame.value ? 'As in this game, or a free slot' : 'A free slot'],
              ...slots.map(({ id, menuName }) => [id, menuName] as const),
            ]}
            onChange={(id) => change(row, { slot: id })}
          />
        )}
      </td>
      <td>
        <TextField
          bare
          label={`Credit for ${mod.name}`}
          placeholder={mod.readmes.length > 0 ? 'Its readme comes along' : 'Who made it'}
          value={credit}
          onChange={(text) => change(row, { credit: text })}
        />
      </td>
      <td>
        <Button kind="quiet" icon="trash" title={`Remove ${mod.name}`} onClick={() => remove(row)} />
      </td>
    </tr>
  );
}

function Settings() {
  const now = options.value;
  const open = usesGame.value ? 'From this game' : 'Not set';
  const cars = rows.value.flatMap(({ mod }) => (mod.kind === 'car' ? [mod.name] : []));
  return (
    <div class="card stack">
      <div class="fields">
        <TextField label="Title" maxLength={60} value={now.title} onChange={(title) => set({ title })} />
        <TextField label="Organiser" value={now.author ?? ''} onChange={(author) => set({ author })} />
        <SelectField
          label="The AI's car"
          value={now.ai}
          choices={[
            [undefined, open],
            ...[...new Set([PRIMARY_CAR, ...cars])].map((car) => [car, capitalised(car)] as const),
          ]}
          onChange={(ai) => set({ ai })}
        />
        <OptionalNumberField
          label="Opponents"
          placeholder={open}
          isWhole
          least={0}
          most={MOST_OPPONENTS}
          value={now.opponents}
          onChange={(opponents) => set({ opponents })}
        />
        <RaceFields race={now} unset={open} onChange={set} />
      </div>
      {hasViper && (
        <Checkbox
          label="Take the AI drivers, and whatever is not chosen above, from this game"
          hint="Only what you have set through Paddock, and none of the game's own data"
          value={usesGame.value}
          onChange={(isOn) => (usesGame.value = isOn)}
        />
      )}
    </div>
  );
}

export function MakePack() {
  const actions = (
    <div class="row">
      <FileButton label="Add mods…" multiple onFiles={addMods} />
      <Button kind="primary" icon="download" disabled={rows.value.length === 0} onClick={makePack}>
        Download the pack
      </Button>
    </div>
  );
  return (
    <DropArea hint="Drop to add to the pack" onFiles={addMods}>
      <Section title="Make a pack" actions={actions}>
        {rows.value.length === 0 ? (
          <p class="card muted">
            Drop tracks and cars here, or each one's own pack, which brings its readme.
          </p>
        ) : (
          <div class="card flush">
            <table class="table league-mods" aria-label="Mods">
              <tbody>
                {rows.value.map((row) => (
                  <ModRow key={`${row.mod.kind}/${row.mod.name}`} row={row} />
                ))}
              </tbody>
            </table>
          </div>
        )}
        <Settings />
      </Section>
    </DropArea>
  );
}
