import { formatLapTime } from '../../base/lap-time.ts';
import { formatNumber } from '../../base/words.ts';
import { smallest, total } from '../../geometry/series.ts';
import { KIND_WORDS } from '../../jobs/race/causes.ts';
import type { IncidentGroup } from '../../jobs/race/places.ts';
import type { RaceResult } from '../../jobs/race/race-track.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { Section } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import { remedyForPage } from '../ui/wording.ts';
import { type Playback, carName } from './playback.ts';

/** An incident is played from this long before it. */
const RUN_UP_SECONDS = 3;

function Place({ group, playback }: { group: IncidentGroup; playback: Playback }) {
  const { metres, summary, cause, explanation, remedy, isRacingIncident, events } = group;
  return (
    <div class="incident">
      <Badge tone={isRacingIncident ? 'note' : 'warning'}>{formatNumber(metres)} m</Badge>{' '}
      <strong>{summary}</strong>
      <p class="field-hint">
        {explanation} {remedyForPage(cause, remedy)}
      </p>
      {events.map((event) => (
        <Button
          key={event}
          kind="quiet"
          icon="play"
          onClick={() => playback.playFrom(event.seconds - RUN_UP_SECONDS, event.car)}
        >
          {formatLapTime(Math.max(0, event.seconds))} {carName(event.car)}: {KIND_WORDS[event.kind][0]}
        </Button>
      ))}
    </div>
  );
}

interface ResultsProps {
  result: RaceResult;
  /** Without one, the user drove the last car, and the others may still be racing. */
  playback?: Playback;
  onChart?: () => unknown;
}

export function Results({ result, playback, onChart }: ResultsProps) {
  const { cars, incidents, caveat } = result;
  const order = [...cars.entries()].sort(([, a], [, b]) => a.place - b.place);
  const rows = order.map(([car, { place, finished, lapSeconds }]) => [
    place,
    !playback && car === cars.length - 1 ? 'You' : carName(car),
    finished ? formatLapTime(total(lapSeconds)) : 'Not finished',
    lapSeconds.length > 0 && formatLapTime(smallest(lapSeconds)),
  ]);
  return (
    <aside class="panel">
      <Section
        title="Results"
        actions={
          onChart && (
            <Button icon="download" onClick={onChart}>
              Chart
            </Button>
          )
        }
      >
        <Table headings={['Place', 'Car', 'Time', 'Best lap']} rows={rows} />
        <p class="field-hint">{caveat}</p>
      </Section>
      {playback && (
        <Section title="Incidents">
          {incidents.map((group) => (
            <Place key={group} group={group} playback={playback} />
          ))}
          {incidents.length === 0 && <p class="muted">None in this race.</p>}
        </Section>
      )}
    </aside>
  );
}
