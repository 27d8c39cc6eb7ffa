import { type TvCamera, tvView } from '../../engine/cameras.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec3, add, between, distance, dot, moved, normalised, scale } from '../../geometry/vector.ts';
import type { Camera } from '../../geometry/camera.ts';
import { type Body, forwardOf, speedOf } from './body.ts';

export const CAMERA_NAMES = ['Chase', 'Bumper', 'TV'] as const;
export type CameraName = (typeof CAMERA_NAMES)[number];

/** How quickly the chase camera swings in behind the car, per second. */
const SWING = 5;

/** The way that the nose points, up or down the slope. */
export function noseOf(body: Body): Vec3 {
  const level = forwardOf(body);
  return normalised(moved(level, body.up, -dot(level, body.up)));
}

/** Films a car. The chase camera lags, which is what shows a slide. */
export class Director {
  readonly #tvCameras: readonly TvCamera[];
  #trail?: Vec3;

  constructor(tvCameras: readonly TvCamera[]) {
    this.#tvCameras = tvCameras;
  }

  /** The view, `seconds` after the last one. A track with no TV cameras is filmed from behind. */
  film(name: CameraName, body: Body, seconds: number): Camera {
    const nose = noseOf(body);
    const trail = (this.#trail = normalised(
      between(this.#trail ?? nose, nose, 1 - Math.exp(-SWING * seconds)),
    ));
    const fieldOfViewDegrees = 55 + clamp(speedOf(body) / 6, 0, 12);
    const tv = name === 'TV' ? tvView(this.#tvCameras, body.position) : undefined;
    if (tv) return { position: tv.eye, target: moved(tv.eye, tv.direction, distance(tv.eye, body.position)) };
    if (name === 'Bumper') {
      const position = add(moved(body.position, nose, 1), scale(body.up, 0.9));
      return { position, target: moved(position, nose, 10), fieldOfViewDegrees };
    }
    return {
      position: add(moved(body.position, trail, -6.4), [0, 2.3, 0]),
      target: add(moved(body.position, trail, 3), [0, 1, 0]),
      fieldOfViewDegrees,
    };
  }
}
