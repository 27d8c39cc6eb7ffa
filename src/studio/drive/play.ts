// Joins a run to the controls, the cameras and the screen, frame by frame.
import type { Signal } from '@preact/signals';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import type { Batch } from '../viewer/display/display.ts';
import type { Screen } from '../viewer/gl/screen.ts';
import { CAMERA_NAMES, type CameraName, Director } from './cameras.ts';
import { CarObject } from './car-object.ts';
import type { Course } from './course.ts';
import type { Telemetry } from './hud.tsx';
import { Input } from './input.ts';
import type { Run } from './runs.ts';

interface Outing {
  course: Course;
  car: ResolvedCar;
  /** The car's looks. */
  batches: Batch[];
  run: Run;
}

/** On a slower machine the drive slows down, rather than leap. */
const LONGEST_FRAME_SECONDS = 0.25;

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

/** Gives the way to stop. */
export function play(
  screen: Screen,
  { course, car, batches, run }: Outing,
  camera: Signal<CameraName>,
  telemetry: Signal<Telemetry | undefined>,
): () => void {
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
  return () => {
    stop();
    input.dispose();
    object.meshes.dispose();
  };
}
