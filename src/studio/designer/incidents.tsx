// A race on the track as built, and what went wrong in it, marked on the plan.
import { signal } from '@preact/signals';
import { type Advice, advice, option } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { IncidentGroup } from '../../jobs/race/places.ts';
import type { RaceSettings } from '../../jobs/race/prepare.ts';
import type { RaceResult } from '../../jobs/race/race-track.ts';
import { trackOptions } from '../../track/project/schema.ts';
import type { Garage } from '../drive/drive.worker.ts';
import { raceFiles } from '../drive/garage.ts';
import { runTask } from '../shell/activity.ts';
import { bindSignal } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Notice, Section } from '../ui/layout.tsx';
import { remedyForPage, wordingOf } from '../ui/wording.ts';
import { connect } from '../work/connect.ts';
import { type Design, design, isSelected, selection, shape } from './design.ts';
import { translation } from './plan-drawing.tsx';
import { built, currentBuild } from './preview.ts';
import { SelectButton } from './rows.tsx';
import type { PlanView } from './use-plan-view.ts';

const RACES: [RaceSettings, string][] = [
  [{ cars: 8, laps: 3 }, '8 cars, 3 laps'],
  [{ cars: 1, laps: 1 }, '1 car, 1 lap'],
  [{ cars: 8, laps: 3, reverse: true }, '8 cars, in reverse'],
];

const SLOW_DOWN = advice`Lower ${option('pace')}, or ease the bend.`;
/** In place of those that remake a finished track's lines, which every build here does anyway. */
const REMEDIES: Partial<Record<IncidentGroup['cause'], Advice>> = {
  'too-fast': SLOW_DOWN,
  'wheel-lift': SLOW_DOWN,
  'cuts-corner': 'Widen the road here, or ease the bend.',
  'line-off-road': 'Widen the road here, or ease the bend.',
  blocked: 'Move it off the road.',
  crest: advice`Round off the crest in “Profile”, or lower ${option('pace')}.`,
};

/** A worker of its own, so that a test drive never waits behind it. */
const racer = connect<Garage>('drive');

const settings = signal(RACES[0][0]);
const isRacing = signal(false);
const raced = signal<{ of: Design; result: RaceResult; places: Vec2[] }>();

/** It outlasts edits, so that its incidents can be mended one by one, but not the loop. */
const lastRace = () => (raced.value?.of.generation === design.value.generation ? raced.value : undefined);

async function race(): Promise<void> {
  const file = await currentBuild();
  if (!file || !built.value) return;
  const { of, preview } = built.value;
  const { factor } = shape.value;
  const result = await racer.race(file, settings.value, await raceFiles());
  const places = result.incidents.map(
    ({ position }) => [0, 2].map((axis) => (position[axis] - preview.shift[axis]) / factor) as Vec2,
  );
  if (selection.value?.kind === 'incidents') selection.value = undefined;
  raced.value = { of, result, places };
}

async function start(): Promise<void> {
  isRacing.value = true;
  await runTask('Racing', race);
  isRacing.value = false;
}

const titleOf = ({ metres, summary }: IncidentGroup) => `At ${formatNumber(metres)} m: ${summary}`;

export function IncidentMarks({ view }: { view: PlanView }) {
  const last = lastRace();
  return (
    <g class={last?.of === design.value ? '' : 'plan-outdated'}>
      {last?.result.incidents.map((incident, index) => (
        <g
          key={index}
          class={`plan-incident ${incident.isRacingIncident ? 'racing' : ''} ${isSelected({ kind: 'incidents', index }) ? 'selected' : ''}`}
          transform={translation(view, last.places[index])}
          data-kind="incidents"
          data-index={index}
        >
          <title>{`${titleOf(incident)}. ${incident.explanation}`}</title>
          <path d="M0,0L-7,-15A10,10 0 1 1 7,-15Z" />
          <text y={-22}>{index + 1}</text>
        </g>
      ))}
    </g>
  );
}

export function IncidentDetails({ index }: { index: number }) {
  const incident = lastRace()?.result.incidents.at(index);
  if (!incident) return null;
  return (
    <>
      <strong>{titleOf(incident)}</strong>
      <p>{incident.explanation}</p>
      <p class="muted">
        {remedyForPage(incident.cause, REMEDIES[incident.cause] ?? incident.remedy, wordingOf(trackOptions))}
      </p>
    </>
  );
}

function Outcome({ of, result: { cars, incidents, caveat } }: { of: Design; result: RaceResult }) {
  const finished = cars.filter((car) => car.finished).length;
  const isFaulty = incidents.some(({ isRacingIncident }) => !isRacingIncident);
  return (
    <>
      <Notice tone={finished < cars.length ? 'error' : isFaulty ? 'warning' : 'good'}>
        {finished} of {cars.length} finished{incidents.length === 0 && ', with no incident'}.
        {of !== design.value && ' The track has changed since.'}
      </Notice>
      <div class="designer-list">
        {incidents.map((incident, index) => (
          <SelectButton
            key={index}
            item={{ kind: 'incidents', index }}
            text={`${index + 1}. ${titleOf(incident)}`}
          />
        ))}
      </div>
      <p class="field-hint">{caveat}</p>
    </>
  );
}

export function RacePanel() {
  const last = lastRace();
  return (
    <Section title="Incidents">
      <div class="fields">
        <SelectField bare label="Race" choices={RACES} {...bindSignal(settings)} />
        <Button icon="flag" submits disabled={isRacing.value} onClick={start}>
          Find incidents
        </Button>
      </div>
      {last ? (
        <Outcome {...last} />
      ) : (
        <p class="field-hint">Simulates a race, and marks on the plan where it goes wrong.</p>
      )}
    </Section>
  );
}
