import { type TvCamera, tvView } from '../../engine/cameras.ts';
import type { Camera } from '../../geometry/camera.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec3, add, lerp, distance, addScaled, normalised } from '../../geometry/vector.ts';
import type { CarPose } from './run.ts';

export const CAMERA_NAMES = ['Chase', 'Bumper', 'TV'] as const;
export type CameraName = (typeof CAMERA_NAMES)[number];

/** How quickly the chase camera swings in behind the car, per second. */
const SWING = 5;

/** Films a car. The chase camera lags, which is what shows a slide. */
export class Director {
  readonly #tvCameras: readonly TvCamera[];
  #trail?: Vec3;

  constructor(tvCameras: readonly TvCamera[]) {
    this.#tvCameras = tvCameras;
  }

  /** The view, `seconds` after the last one. A track with no TV cameras is filmed from behind. */
  film(name: CameraName, { position, forward, up, speed }: CarPose, seconds: number): Camera {
    const trail = (this.#trail = normalised(
      lerp(this.#trail ?? forward, forward, 1 - Math.exp(-SWING * seconds)),
    ));
    const fieldOfViewDegrees = 55 + clamp(speed / 6, 0, 12);
    const tv = name === 'TV' ? tvView(this.#tvCameras, position) : undefined;
    if (tv) return { position: tv.eye, target: addScaled(tv.eye, tv.direction, distance(tv.eye, position)) };
    if (name === 'Bumper') {
      const eye = addScaled(addScaled(position, forward, 1), up, 0.8);
      return { position: eye, target: addScaled(eye, forward, 10), fieldOfViewDegrees };
    }
    return {
      position: add(addScaled(position, trail, -6.4), [0, 2.2, 0]),
      target: add(addScaled(position, trail, 3), [0, 0.9, 0]),
      fieldOfViewDegrees,
    };
  }
}
