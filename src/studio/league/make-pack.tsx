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
import { bindFields, bindSignal } from '../ui/binding.ts';
import { Button, type Choices } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Checkbox, OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { download } from '../ui/files.ts';
import { Section } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import { connect } from '../work/connect.ts';
import type leagueWorker from './league.worker.ts';

const worker = connect<typeof leagueWorker>('league');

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
      const mods = chosen.map(({ mod }) => mod);
      download({ name, bytes: await worker.zip(mods, all, reporter) });
      downloaded.value = [chosen, given];
    },
    `Made ${name}`,
  );
}

function cellsOf(row: Row) {
  const { name, kind, readmes } = row.mod;
  const field = bindFields(row, (values) => change(row, values));
  const slotChoices: Choices<string | undefined> = [
    [undefined, usesGame.value ? 'As in this game, or a free slot' : 'A free slot'],
    ...slots.map(({ id, menuName }) => [id, menuName] as const),
  ];
  const placeholder = readmes.length > 0 ? 'Its readme comes along' : 'Who made it';
  return [
    <>
      {name} <span class="muted">{kind}</span>
    </>,
    kind === 'track' && (
      <SelectField bare label={`Slot for ${name}`} choices={slotChoices} {...field('slot')} />
    ),
    <TextField bare label={`Credit for ${name}`} placeholder={placeholder} {...field('credit')} />,
    <Button kind="quiet" icon="trash" title={`Remove ${name}`} onClick={() => remove(row)} />,
  ];
}

function Settings() {
  const field = bindFields(options.value, set);
  const open = usesGame.value ? 'From this game' : 'Not set';
  const cars = rows.value.flatMap(({ mod }) => (mod.kind === 'car' ? [mod.name] : []));
  return (
    <div class="card stack">
      <div class="fields">
        <TextField label="Title" maxLength={60} {...field('title')} />
        <TextField label="Organiser" {...field('author')} />
        <SelectField
          label="The AI's car"
          {...field('ai')}
          choices={[
            [undefined, open],
            ...[...new Set([PRIMARY_CAR, ...cars])].map((car) => [car, capitalised(car)] as const),
          ]}
        />
        <OptionalNumberField
          label="Opponents"
          placeholder={open}
          isWhole
          least={0}
          most={MOST_OPPONENTS}
          {...field('opponents')}
        />
        <RaceFields race={options.value} unset={open} onChange={set} />
      </div>
      {hasViper && (
        <Checkbox
          label="Take the AI drivers, and whatever is not chosen above, from this game"
          hint="Only what you have set through Paddock, and none of the game's own data"
          {...bindSignal(usesGame)}
        />
      )}
    </div>
  );
}

export function MakePack() {
  const actions = (
    <>
      <FileButton label="Add mods…" multiple onFiles={addMods} />
      <Button kind="primary" icon="download" disabled={rows.value.length === 0} onClick={makePack}>
        Download the pack
      </Button>
    </>
  );
  return (
    <DropArea hint="Drop to add to the pack" onFiles={addMods}>
      <Section title="Make a pack" actions={actions}>
        {rows.value.length === 0 ? (
          <p class="card muted">
            Drop tracks and cars here, or each one's own pack, which brings its readme.
          </p>
        ) : (
          <Table label="Mods" class="league-mods" rows={rows.value.map(cellsOf)} />
        )}
        <Settings />
      </Section>
    </DropArea>
  );
}
