import { PaddockError } from '../../base/error.ts';
import { baseName } from '../../base/files.ts';
import { isOnRoad } from '../../engine/ground-query.ts';
import type { Recording } from '../../jobs/laps/recorded-laps.ts';
import { fetchOuting } from '../drive/garage.ts';
import { Playback, carsOfRecording } from '../drive/playback.ts';
import { RaceView } from '../drive/race-view.tsx';
import { exampleCar } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { displays } from '../viewer/viewer.tsx';
import { useAsync } from '../work/use-async.ts';
import { entryNamed } from './files.ts';

/** A recording names only its slot, and any track may have been in that. */
const LEAST_SHARE_ON_ROAD = 0.5;

async function setUp(recording: Recording, track: Entry) {
  const player = recording.cars.findIndex(({ isPlayer }) => isPlayer);
  const { car: model, packets } = recording.cars[player] ?? {};
  if (!packets?.length) throw new PaddockError('There is nothing in this to play.', { code: 'replay/empty' });
  const entry = entryNamed(`${model}.car`) ?? exampleCar;
  const file = await track.read();
  const { course, car, shared } = await fetchOuting(file, entry);
  const onRoad = packets.filter(({ position: [x, , z] }) => isOnRoad(course.ground, x, z));
  const doubt =
    onRoad.length < LEAST_SHARE_ON_ROAD * packets.length
      ? `This is mostly off the road of ${baseName(track.name)}, so it may be from another track. `
      : '';
  return {
    ...{ course, car, display: await displays.openDisplay({ file, shared }) },
    run: new Playback(carsOfRecording(recording, car.centreOfMass)).playFrom(0, player),
    note: `${doubt}Every car is shown as ${baseName(entry.name)}.`,
  };
}

export function ReplayDialog(props: { recording: Recording; track: Entry; onClose: () => void }) {
  const { recording, track, onClose } = props;
  const ready = useAsync(() => setUp(recording, track), [recording, track]);
  return (
    <RaceView
      title={baseName(recording.file)}
      from={ready}
      busyWith="Fetching the track"
      note={ready.value?.note}
      onClose={onClose}
    />
  );
}
