// Places to look from.
import {
  type Vec3,
  add,
  centreOfBounds,
  distance,
  dot,
  addScaled,
  normalised,
  subtract,
} from '../../geometry/vector.ts';
import { type Camera, axesToward, halfViewSlope } from '../../geometry/camera.ts';
import type { Display } from './display/display.ts';

/** A place to fly to and mark. It is a new object each time that the user asks. */
export interface Focus {
  position: Readonly<Vec3>;
  label: string;
}

/** Nearer than this to what it looks at, a camera sees what the game would draw. */
const IN_GAME_METRES = 90;
const MARGIN = 1.12;

export const isClose = ({ position, target }: Camera): boolean => distance(position, target) < IN_GAME_METRES;

/** The whole of a display: a track from the south, and anything else from its front left. */
export function wholeView(display: Display, aspect: number): Camera {
  const { eye, bounds, lap, isLand } = display;
  if (eye) return { position: eye, target: add(eye, [0, -0.001, 0.01]), fieldOfViewDegrees: 60 };
  const { min, max } = Number.isFinite(distance(bounds.min, bounds.max))
    ? bounds
    : { min: [-1, -1, -1] as Vec3, max: [1, 1, 1] as Vec3 };
  const front = display.facesSouth ? -1 : 1;
  const lens = { fieldOfViewDegrees: isLand ? 45 : 28 };
  const [right, up, forward] = axesToward(isLand ? [0, -1, 0.9] : [0.62 * front, -0.3, -0.74 * front]);
  const target = centreOfBounds({ min, max });
  const corners = Array.from(
    { length: 8 },
    (_, corner) => min.map((low, axis) => ((corner >> axis) & 1 ? max[axis] : low)) as Vec3,
  );
  const back = (lap ?? corners).reduce((most, point) => {
    const offset = subtract(point, target);
    const aside = Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up)));
    return Math.max(most, (MARGIN * aside) / halfViewSlope(lens) - dot(offset, forward) || 0);
  }, 0.1);
  return { position: addScaled(target, forward, -back), target, ...lens };
}

/** Down the road at a node of the lap, from a little above a car. */
export function viewAlong(lap: readonly Vec3[], node: number): Camera {
  const here = lap[node];
  const ahead = normalised(subtract(lap[(node + 1) % lap.length], here));
  return {
    position: add(addScaled(here, ahead, -24), [0, 5, 0]),
    target: add(here, [0, 1, 0]),
    fieldOfViewDegrees: 55,
  };
}

/** Close to a place, from the side that the camera is on now. */
export function viewOf(place: Readonly<Vec3>, from: Camera, metres: number): Camera {
  const [x, , z] = subtract(from.target, from.position);
  const direction = normalised(add(normalised([x, 0, z]), [0, -0.45, 0]));
  return { ...from, position: addScaled(place, direction, -metres), target: [...place] };
}
