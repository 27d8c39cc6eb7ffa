import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { entries, exampleCar, isCar, sharedArchives } from '../library/entries.ts';
import { Button, Segments } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Busy, ErrorNotice } from '../ui/layout.tsx';
import type { Display } from '../viewer/display/display.ts';
import { useScreen } from '../viewer/use-screen.ts';
import { connect } from '../work/connect.ts';
import { useAsync } from '../work/use-async.ts';
import { CAMERA_NAMES, type CameraName, Director } from './cameras.ts';
import { CarObject } from './car-object.ts';
import type { Course } from './course.ts';
import './drive.css';
import type { Garage } from './drive.worker.ts';
import { Hud, type Telemetry } from './hud.tsx';
import { Input } from './input.ts';
import { DrivenRun, type Run, WatchedRun } from './runs.ts';

interface TestDriveProps {
  track: NamedFile;
  display: Display;
  onClose: () => void;
}

const garage = connect<Garage>('drive');

/** On a slower machine the drive slows down, rather than leap. */
const LONGEST_FRAME_SECONDS = 0.25;

function newRun(course: Course, car: ResolvedCar, isWatching: boolean): Run {
  if (!isWatching) return new DrivenRun(course, car);
  if (!course.racingLine)
    throw new PaddockError('This track has no racing line (default.ili) for a test lap to follow.');
  return new WatchedRun(course, course.racingLine);
}

/** Calls `onFrame` with the seconds since the frame before, until the function that it gives is called. */
function everyFrame(onFrame: (seconds: number) => void): () => void {
  let before: number | undefined;
  let request = requestAnimationFrame(function frame(now) {
    request = requestAnimationFrame(frame);
    onFrame(Math.min(LONGEST_FRAME_SECONDS, (now - (before ?? now)) / 1000));
    before = now;
  });
  return () => cancelAnimationFrame(request);
}

const Keys = () => (
  <span>
    <kbd>↑</kbd> <kbd>↓</kbd> <kbd>←</kbd> <kbd>→</kbd> or a gamepad · <kbd>Space</kbd> handbrake ·{' '}
    <kbd>R</kbd> back on the road · <kbd>C</kbd> camera
  </span>
);

/** Takes over the window until it is closed. */
export function TestDrive({ track, display, onClose }: TestDriveProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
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
    const { course, car, batches, run } = ready.value;
    screen.show(display);
    const object = new CarObject(screen.add(batches));
    const director = new Director(course.cameras);
    const input = new Input((command) => {
      if (command === 'recover') run.recover();
      else camera.value = CAMERA_NAMES[(CAMERA_NAMES.indexOf(camera.value) + 1) % CAMERA_NAMES.length];
    });
    const stop = everyFrame((seconds) => {
      run.advance(seconds, input.read(seconds));
      const body = run.shown;
      object.pose(body, seconds);
      object.meshes.visible = camera.value !== 'Bumper';
      screen.look({ ...director.film(camera.value, body, seconds), isInGame: true });
      screen.draw();
      telemetry.value = { body, car, timer: { ...run.timer } };
    });
    host.current?.focus();
    return () => {
      stop();
      input.dispose();
      object.meshes.dispose();
    };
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
        {failure ? (
          <div class="viewer-message">
            <ErrorNotice error={failure} />
          </div>
        ) : (
          <Hud telemetry={telemetry} lap={display.lap ?? []} />
        )}
        {!failure && !ready.value && (
          <div class="viewer-message">
            <Busy>Fetching the car</Busy>
          </div>
        )}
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
