import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import { silent } from '../../base/reporter.ts';
import { counted } from '../../base/words.ts';
import type { Realism } from '../../engine/physics/controls.ts';
import { entries, exampleCar } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { isCar } from '../library/kinds.ts';
import { bindFields } from '../ui/binding.ts';
import { Button, type Choices, Segments } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import type { Display } from '../viewer/display/display.ts';
import { useAsync } from '../work/use-async.ts';
import { fetchOuting, garage } from './garage.ts';
import { LiveRace } from './live-race.ts';
import { Playback, carsOfRace } from './playback.ts';
import { RaceView } from './race-view.tsx';
import { Results } from './results.tsx';

interface Settings {
  isDriven: boolean;
  /** Without one it is the stand-in Viper, which has no model of its own. */
  entry?: Entry;
  cars: number;
  laps: number;
  reverse: boolean;
  realism: Realism;
  seed: number;
}

interface RaceDialogProps {
  track: NamedFile;
  display: Display;
  /** To begin with. Otherwise the AI's race is watched. */
  isDriven: boolean;
  onClose: () => void;
}

const counts = (numbers: number[], noun: string): Choices<number> =>
  numbers.map((each) => [each, counted(each, noun)]);

// prettier-ignore
const CHOICES = {
  isDriven: [[true, 'Drive'], [false, 'Watch']],
  reverse: [[false, 'Forward'], [true, 'Reversed']],
  realism: [[0, 'Arcade'], [1, 'Intermediate'], [2, 'Simulation']],
} as const;

const STAND_IN = [undefined, 'Stand-in Viper'] as const;
const USUAL = { cars: 8, laps: 3, reverse: false, realism: 1, seed: 1 } as const;

async function setUp(
  track: NamedFile,
  { isDriven, entry, realism, ...rules }: Settings,
  step: (text: string) => void,
) {
  step('Fetching the car');
  const { course, car, file, shared } = await fetchOuting(track, entry ?? exampleCar);
  const settings = { ...rules, car: entry && file };
  if (isDriven) {
    const run = new LiveRace(track, settings, await garage.gameDataIn(shared), { parts: car.parts, realism });
    return { course, car, run };
  }
  const { recording, ...result } = await garage.race(track, { ...settings, record: true }, shared, {
    ...silent,
    step,
  });
  if (!recording) throw new Error('The race was not recorded.');
  return { course, car, result, run: new Playback(carsOfRace(result, recording)) };
}

/** A race on a track: driven against the AI, or simulated whole and then watched. */
export function RaceDialog({ track, display, onClose, ...first }: RaceDialogProps) {
  const library = entries.value.filter(isCar);
  const usualCar = library.findLast(({ origin }) => origin === 'made') ?? exampleCar;
  const [step, setStep] = useState('');
  const [settings, setSettings] = useState<Settings>({
    ...USUAL,
    ...first,
    entry: first.isDriven ? usualCar : undefined,
  });
  const change = (changes: Partial<Settings>) => setSettings({ ...settings, ...changes });
  const ready = useAsync(
    async () => ({ display, ...(await setUp(track, settings, setStep)) }),
    [track, settings],
  );

  const field = bindFields(settings, change);
  const { isDriven, entry, seed } = settings;
  const cars: Choices<Entry | undefined> = library.map((car) => [car, baseName(car.name)]);
  const tools = (
    <>
      <Segments
        label="Driver"
        value={isDriven}
        choices={CHOICES.isDriven}
        onChange={(chosen) => change({ isDriven: chosen, entry: chosen ? (entry ?? usualCar) : entry })}
      />
      <SelectField bare label="Car" choices={isDriven ? cars : [STAND_IN, ...cars]} {...field('entry')} />
      <SelectField bare label="Cars" choices={counts([1, 2, 4, 8], 'car')} {...field('cars')} />
      <SelectField bare label="Laps" choices={counts([1, 3, 8], 'lap')} {...field('laps')} />
      <SelectField bare label="Direction" choices={CHOICES.reverse} {...field('reverse')} />
      {isDriven && <SelectField bare label="Realism" choices={CHOICES.realism} {...field('realism')} />}
      <Button icon="undo" onClick={() => change({ seed: seed + 1 })}>
        New race
      </Button>
    </>
  );

  const { run, result } = (!ready.isBusy && ready.value) || {};
  const driven = run instanceof LiveRace ? run : undefined;
  return (
    <RaceView
      title={baseName(track.name)}
      from={ready}
      busyWith={step}
      note={(driven ?? result)?.caveat}
      tools={tools}
      onClose={onClose}
    >
      {driven?.result.value && <Results result={driven.result.value} />}
      {result && run instanceof Playback && <Results result={result} playback={run} />}
    </RaceView>
  );
}
