import { useState } from 'preact/hooks';
import { formatLapTime } from '../../base/lap-time.ts';
import { slots } from '../../install/mods/slots.ts';
import type { TopTen } from '../../jobs/laps/top-tens.ts';
import { useGame } from '../game/game.tsx';
import { askServer } from '../shell/server.ts';
import { SelectField } from '../ui/fields.tsx';
import { Loaded, Section } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import type { Async } from '../work/use-async.ts';

const HEADINGS = ['Place', 'Driver', 'Car', 'Race', 'Best lap', 'Date'];

function cellsOf({ driver, car, raceSeconds, lapSeconds, date }: TopTen['results'][number], index: number) {
  const race = raceSeconds !== undefined && formatLapTime(raceSeconds);
  return [index + 1, driver, car, race, formatLapTime(lapSeconds), date];
}

export function TopTens({ tables }: { tables: readonly TopTen[] }) {
  if (tables.length === 0) return <p class="card muted">Nobody has set a time there yet.</p>;
  return (
    <div class="top-tens">
      {tables.map(({ title, results }) => (
        <Table key={title} caption={title} headings={HEADINGS} rows={results.map(cellsOf)} />
      ))}
    </div>
  );
}

function OfSlot({ slot }: { slot: string }) {
  const tables = useGame(() => askServer('topTens', slot)) as Async<TopTen[]>;
  return <Loaded from={tables}>{(value) => <TopTens tables={value} />}</Loaded>;
}

/** Those in the open game folder. */
export function GameTopTens() {
  const [slot, setSlot] = useState(slots[0].id);
  const choices = slots.map(({ id, menuName }) => [id, menuName] as const);
  return (
    <Section
      title="Top tens"
      actions={<SelectField bare label="Slot" value={slot} choices={choices} onChange={setSlot} />}
    >
      <OfSlot key={slot} slot={slot} />
    </Section>
  );
}
