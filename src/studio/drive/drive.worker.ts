import { effectToSound } from '../../assets/sound.ts';
import { within } from '../../base/error.ts';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type OpenCar, openCar } from '../../car/car-file.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { carModel } from '../../engine/physics/car-model.ts';
import { neededContent, readCarParts } from '../../engine/physics/car-parts.ts';
import { openTrack } from '../../engine/track-file.ts';
import { type Archive, findMember, readArchive } from '../../formats/viper/archive.ts';
import { MOST_BANDS, engineSoundFormat } from '../../formats/viper/engine-sound.ts';
import { soundFormat } from '../../formats/viper/sound.ts';
import { raceChart } from '../../jobs/race/chart.ts';
import { commonDataIn } from '../../jobs/race/game-data.ts';
import { type RaceSettings, prepareRace } from '../../jobs/race/prepare.ts';
import { runRace } from '../../jobs/race/race-track.ts';
import { gameDataIn } from '../../jobs/studio/race-data.ts';
import { encodePng } from '../../media/png.ts';
import { carDisplay } from '../viewer/display/model.ts';
import { serve } from '../work/serve.ts';
import type { EngineLoops } from './engine-audio.ts';
import { type PropRecording, recordProps } from './props.ts';

function tyreIn(shared: readonly NamedFile[]) {
  const common = shared.find(({ name }) => sameName(baseName(name), 'common.res'));
  return common && within({ file: common.name }, () => commonDataIn(common.bytes).tyre);
}

function engineLoops({ archive, names }: OpenCar): EngineLoops {
  const bands = neededContent(archive, names.soundBands, engineSoundFormat).bands.slice(0, MOST_BANDS);
  const members = [...bands.map((_, band) => names.bandSound(band)), names.idleSound];
  return {
    bands,
    loops: members.map((name) => effectToSound(neededContent(archive, name, soundFormat)).samples),
  };
}

/** The car in each of the AI's paints that it has. The first is its own skin. */
function paintedBatches({ archive, name, names }: OpenCar, lenders: readonly Archive[]) {
  const others = Array.from({ length: AI_DRIVERS - 1 }, (_, i) => findMember(archive, names.aiPaint(i + 1)));
  const skins = [[], ...others.flatMap((paint) => (paint ? [[{ ...paint, name: names.skin }]] : []))];
  return skins.map(
    (skin) =>
      carDisplay({ ...archive, members: [...skin, ...archive.members] }, name, lenders, { wheels: true })
        .batches,
  );
}

const garage = {
  gameDataIn,

  openCourse: (file: NamedFile) =>
    within({ file: file.name }, () => {
      const track = openTrack(file);
      return { ground: track.need('ground'), cameras: track.get('cameras') ?? [] };
    }),

  showCar: (file: NamedFile, shared: readonly NamedFile[]) =>
    within({ file: file.name }, () => {
      const car = openCar(file);
      const parts = readCarParts(car.archive, car.name, { tyre: tyreIn(shared) });
      const { rideHeight, lock, redline, centreOfMass } = carModel(parts);
      const lenders = shared.map(({ bytes }) => readArchive(bytes));
      return {
        ...{ parts, rideHeight, lock, redline, centreOfMass: centreOfMass.toArray() },
        paints: paintedBatches(car, lenders),
        sound: unlessRefused(() => engineLoops(car)),
      };
    }),

  race: async (track: NamedFile, settings: RaceSettings, files: NamedFile[]) =>
    runRace(prepareRace(track, settings, await gameDataIn(files, track.name)), {}),

  async record(track: NamedFile, settings: RaceSettings, files: NamedFile[], reporter: Reporter) {
    const prepared = prepareRace(track, settings, await gameDataIn(files, track.name));
    const props: PropRecording = new Map();
    const onStep = () => recordProps(prepared.race, props);
    const { recording, ...result } = runRace(prepared, { record: true, onStep }, reporter);
    if (!recording) throw new Error('The race was not recorded.');
    return { result, recording, props };
  },

  chart: (...race: Parameters<typeof raceChart>) => encodePng(raceChart(...race)),
};

export type Garage = typeof garage;
export type ShownCar = ReturnType<Garage['showCar']>;
export type ShownCourse = ReturnType<Garage['openCourse']>;
serve(garage);
