import { useState } from 'preact/hooks';
import { type NamedFile, baseName, stemOf } from '../../base/files.ts';
import { silent } from '../../base/reporter.ts';
import { capitalised, formatCount } from '../../base/words.ts';
import type { Realism } from '../../engine/physics/controls.ts';
import { RACE_STRENGTHS, type Strength } from '../../engine/race/driver-profile.ts';
import { entries, exampleCar } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { isCar } from '../library/kinds.ts';
import { runTask } from '../shell/activity.ts';
import { bindFields } from '../ui/binding.ts';
import { Button, type Choices, Segments } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { download } from '../ui/files.ts';
import type { Display } from '../viewer/display/display.ts';
import { useAsync } from '../work/use-async.ts';
import { fetchOuting, gameViper, garage, raceFiles } from './garage.ts';
import { LiveRace } from './live-race.ts';
import { Playback, carsOfRace } from './playback.ts';
import { RaceView } from './race-view.tsx';
import { Results } from './results.tsx';

interface Settings {
  isDriven: boolean;
  /** Without one it is the game's Viper, or else the stand-in, which has no model of its own. */
  entry?: Entry;
  cars: number;
  laps: number;
  reverse: boolean;
  strength?: Strength;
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
  numbers.map((each) => [each, formatCount(each, noun)]);

// prettier-ignore
const CHOICES = {
  isDriven: [[true, 'Drive'], [false, 'Watch']],
  reverse: [[false, 'Forward'], [true, 'Reversed']],
  realism: [[0, 'Arcade'], [1, 'Intermediate'], [2, 'Simulation']],
} as const;

const STRENGTHS: Choices<Strength | undefined> = [
  [undefined, 'Usual drivers'],
  ...RACE_STRENGTHS.map((each) => [each, `${capitalised(each)} drivers`] as const),
];
const USUAL = { cars: 8, laps: 3, reverse: false, realism: 1, seed: 1 } as const;

async function setUp(
  track: NamedFile,
  { isDriven, entry, realism, ...rules }: Settings,
  step: (text: string) => void,
) {
  step('Fetching the car');
  const { course, car, file } = await fetchOuting(track, entry ?? gameViper() ?? exampleCar);
  const [settings, files] = [{ ...rules, car: entry && file }, await raceFiles()];
  if (isDriven) {
    const game = await garage.gameDataIn(files, track.name);
    return { course, car, run: new LiveRace(track, settings, game, { parts: car.parts, realism }) };
  }
  const { result, recording, props } = await garage.record(track, settings, files, { ...silent, step });
  const downloadChart = () =>
    runTask('Drawing the chart', async () =>
      download({
        name: `${stemOf(track.name)}-race.png`,
        bytes: await garage.chart(baseName(track.name), result, recording),
      }),
    );
  return { course, car, result, downloadChart, run: new Playback(carsOfRace(result, recording), props) };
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
  const viper = gameViper() ? "The game's Viper" : 'Stand-in Viper';
  const tools = (
    <>
      <Segments
        label="Driver"
        value={isDriven}
        choices={CHOICES.isDriven}
        onChange={(chosen) => change({ isDriven: chosen, entry: chosen ? (entry ?? usualCar) : entry })}
      />
      <SelectField
        bare
        label="Car"
        choices={isDriven ? cars : [[undefined, viper], ...cars]}
        {...field('entry')}
      />
      <SelectField bare label="Cars" choices={counts([1, 2, 4, 8], 'car')} {...field('cars')} />
      <SelectField bare label="Laps" choices={counts([1, 3, 8], 'lap')} {...field('laps')} />
      <SelectField bare label="Direction" choices={CHOICES.reverse} {...field('reverse')} />
      <SelectField bare label="Strength" choices={STRENGTHS} {...field('strength')} />
      {isDriven && <SelectField bare label="Realism" choices={CHOICES.realism} {...field('realism')} />}
      <Button icon="undo" onClick={() => change({ seed: seed + 1 })}>
        New race
      </Button>
    </>
  );

  const { run, result, downloadChart } = (!ready.isBusy && ready.value) || {};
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
      {result && run instanceof Playback && (
        <Results result={result} playback={run} onChart={downloadChart} />
      )}
    </RaceView>
  );
}
