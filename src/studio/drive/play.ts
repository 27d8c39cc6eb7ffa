// Joins a run to the controls, the cameras, the speakers and the screen, frame by frame.
import { type Signal, signal } from '@preact/signals';
import { wrap } from '../../geometry/scalar.ts';
import type { Screen } from '../viewer/gl/screen.ts';
import { CAMERA_NAMES, type CameraName, Director } from './cameras.ts';
import { CarObject } from './car-object.ts';
import type { ShownCar, ShownCourse } from './drive.worker.ts';
import { EngineAudio } from './engine-audio.ts';
import { Input } from './input.ts';
import type { Frame, Run } from './run.ts';

export interface Outing {
  course: ShownCourse;
  /** Every car of the run is drawn and heard as this one. */
  car: ShownCar;
  run: Run;
}

export const camera = signal<CameraName>('Chase');
export const isMuted = signal(false);

/** On a slower machine the race slows down, rather than leap. */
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
  { course, car, run }: Outing,
  shown: Signal<Frame | undefined>,
): () => void {
  const isDriving = !!run.askForReset;
  const commands = {
    reset: () => run.askForReset?.(),
    pause: () => run.togglePause(),
    mute: () => (isMuted.value = !isMuted.value),
    camera: () =>
      (camera.value = CAMERA_NAMES[wrap(CAMERA_NAMES.indexOf(camera.value) + 1, CAMERA_NAMES.length)]),
  };
  const input = new Input(isDriving, (command) => commands[command]());
  let before = run.advance(0, input.read());
  const cars = before.poses.length;
  const objects = before.poses.map((_, index) => {
    // The user's car is the last on the grid, and wears the car's own skin.
    const paint = (index + Number(isDriving)) % cars;
    return new CarObject(screen.add(car.paints[paint % car.paints.length]), car, course.ground);
  });
  const audio = car.sound && new EngineAudio(car.sound, cars);
  const director = new Director(course.cameras);
  let drawn: string | undefined;

  const stop = everyFrame((seconds) => {
    const frame = run.advance(seconds, input.read());
    const { poses, viewed } = frame;
    if (isMuted.value || run.isPaused) audio?.silence();
    else audio?.play(frame);

    const state = [poses[viewed].seconds, viewed, camera.value, run.isPaused].join();
    if (state === drawn) return;
    drawn = state;
    const elapsed = poses[viewed].seconds - before.poses[viewed].seconds;
    objects.forEach((object, index) => {
      object.pose(poses[index], elapsed);
      object.meshes.visible = index !== viewed || camera.value !== 'Bumper';
    });
    screen.placeProps(frame.props);
    const lag = viewed === before.viewed ? Math.abs(elapsed) : Infinity;
    screen.look({ ...director.film(camera.value, poses[viewed], lag), isInGame: true });
    screen.draw();
    shown.value = before = frame;
  });
  return () => {
    stop();
    input.dispose();
    audio?.dispose();
    for (const { meshes } of objects) meshes.dispose();
  };
}
