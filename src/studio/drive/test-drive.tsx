import { useSignal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { entries, exampleCar, sharedArchives } from '../library/entries.ts';
import { isCar } from '../library/kinds.ts';
import { Button, Segments } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { useModal } from '../ui/layout.tsx';
import type { Display } from '../viewer/display/display.ts';
import { ViewerMessage, useScreen } from '../viewer/use-screen.tsx';
import { connect } from '../work/connect.ts';
import { useAsync } from '../work/use-async.ts';
import { CAMERA_NAMES, type CameraName } from './cameras.ts';
import type { Course } from './course.ts';
import './drive.css';
import type { Garage } from './drive.worker.ts';
import { Hud, type Telemetry } from './hud.tsx';
import { play } from './play.ts';
import { DrivenRun, type Run, WatchedRun } from './runs.ts';

interface TestDriveProps {
  track: NamedFile;
  display: Display;
  onClose: () => void;
}

const garage = connect<Garage>('drive');

function newRun(course: Course, car: ResolvedCar, isWatching: boolean): Run {
  if (!isWatching) return new DrivenRun(course, car);
  if (!course.racingLine)
    throw new PaddockError('This track has no racing line (default.ili) for a test lap to follow.', {
      code: 'track/member-missing',
    });
  return new WatchedRun(course, course.racingLine);
}

const Keys = () => (
  <span>
    <kbd>↑</kbd> <kbd>↓</kbd> <kbd>←</kbd> <kbd>→</kbd> or a gamepad · <kbd>Space</kbd> handbrake ·{' '}
    <kbd>R</kbd> back on the road · <kbd>C</kbd> camera
  </span>
);

/** Takes over the window until it is closed. */
export function TestDrive({ track, display, onClose }: TestDriveProps) {
  const dialog = useModal();
  const { host, screen, error } = useScreen();
  const cars = entries.value.filter(isCar);
  const [entry, setEntry] = useState(cars.findLast(({ origin }) => origin === 'made') ?? exampleCar);
  const [isWatching, setWatching] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const camera = useSignal<CameraName>('Chase');
  const telemetry = useSignal<Telemetry>();

  const ready = useAsync(async () => {
    const [course, { car, batches }] = await Promise.all([
      garage.openCourse(track),
      garage.openCar(await entry.read(), await sharedArchives()),
    ]);
    return { course, car, batches, run: newRun(course, car, isWatching) };
  }, [track, entry, isWatching, attempt]);

  useEffect(() => {
    if (!screen || !ready.value) return;
    screen.show(display);
    screen.host.focus();
    return play(screen, ready.value, camera, telemetry);
  }, [screen, ready.value]);

  function watch(shouldWatch: boolean): void {
    setWatching(shouldWatch);
    film(shouldWatch ? 'TV' : 'Chase');
  }

  function film(name: CameraName): void {
    camera.value = name;
    host.current?.focus();
  }

  const failure = error ?? ready.error;
  return (
    <dialog ref={dialog} class="drive" aria-label="Test drive" onCancel={onClose}>
      <header class="row">
        <h2 class="grow">Test drive: {baseName(track.name)}</h2>
        <Segments
          label="Driver"
          value={isWatching}
          choices={[
            [false, 'Drive'],
            [true, 'Watch the test lap'],
          ]}
          onChange={watch}
        />
        <Segments
          label="Camera"
          value={camera.value}
          choices={CAMERA_NAMES.map((name) => [name, name])}
          onChange={film}
        />
        <SelectField
          bare
          label="Car"
          value={entry}
          choices={cars.map((car) => [car, baseName(car.name)])}
          onChange={setEntry}
        />
        <Button icon="undo" onClick={() => setAttempt(attempt + 1)}>
          Restart
        </Button>
        <Button icon="close" title="Escape" onClick={onClose}>
          Close
        </Button>
      </header>
      <div class="viewer">
        <div
          ref={host}
          class="screen"
          role="application"
          tabIndex={0}
          aria-label="The view of the test drive"
        />
        {!failure && <Hud telemetry={telemetry} lap={display.lap ?? []} />}
        <ViewerMessage error={failure} busyWith={ready.value ? undefined : 'Fetching the car'} />
      </div>
      <footer class="row">
        <span class="grow">
          {isWatching
            ? "The driver is Paddock's estimate of the game's AI."
            : "The handling is Paddock's own, not the game's. The ground, grip and walls are the track's."}
        </span>
        {!isWatching && <Keys />}
      </footer>
    </dialog>
  );
}
