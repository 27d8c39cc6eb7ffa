import { type TvCamera, fixedCamera, followingCamera } from '../../engine/cameras.ts';
import { groundAt, onGround } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { besideLine, fieldAt, placeAtDistance, pointOnLine } from '../../engine/line-query.ts';
import { solidsNear, sphereOnSolid } from '../../engine/solid-query.ts';
import { lapLength } from '../../formats/viper/line.ts';
import { type Vec3, curvatureThrough, distance, subtract } from '../../geometry/vector.ts';
import type { RoadLayout } from '../lines/road.ts';
import type { Camera } from '../track-scene.ts';

const SPACING_METRES = 250;
// Near the road and in front of any wall, so that buildings, trees and fences do not hide the cars.
const SETBACK_METRES = 6;
const HEIGHT_METRES = 5;

function roadPoint({ centre, ground }: RoadLayout, metres: number): Vec3 {
  return onGround(ground, pointOnLine(centre, placeAtDistance(centre, metres)).position);
}

/** On the outside of the bend, which sees both ways along the road. */
function besideRoad(course: RoadLayout, metres: number): Vec3 {
  const { centre, ground, solids } = course;
  const [before, here, after] = [-40, 0, 40].map((step) =>
    pointOnLine(centre, placeAtDistance(centre, metres + step)),
  );
  const outside = curvatureThrough(before.position, here.position, after.position) > 0 ? -1 : 1;
  const halfWidth = fieldAt(centre, placeAtDistance(centre, metres), 'width') / 2;
  const level = roadPoint(course, metres)[1];
  const isBlocked = (setback: number) => {
    const [x, z] = besideLine(here, outside * (halfWidth + setback));
    return solidsNear(solids, x, z).some((index) =>
      sphereOnSolid(solids.solids[index], [x, level + 2, z], 1),
    );
  };
  let setback = -1;
  while (setback < SETBACK_METRES && !isBlocked(setback + 1)) setback++;
  const [x, z] = besideLine(here, outside * (halfWidth + setback));
  const base = Math.max(level, groundAt(ground, x, z)?.height ?? -Infinity);
  return [x, base + HEIGHT_METRES, z];
}

function roundTheLap(course: RoadLayout, most: number): TvCamera[] {
  const lap = lapLength(course.centre);
  const count = Math.min(most, Math.max(3, Math.round(lap / SPACING_METRES)));
  return Array.from({ length: count }, (_, i) =>
    followingCamera(besideRoad(course, ((i + 0.25) * lap) / count)),
  );
}

/** The author's cameras, and more where none is near. Row 0 is not for the TV view, so it watches the grid. */
export function compileCameras(course: RoadLayout, given: readonly Camera[]): TvCamera[] {
  const eye = besideRoad(course, -8);
  const gridView = fixedCamera(eye, subtract(roadPoint(course, -55), eye));
  const own = given.map(({ position, direction }) =>
    direction ? fixedCamera(position, direction) : followingCamera(position),
  );
  const added = roundTheLap(course, gameLimits.cameras - 1 - own.length).filter(({ position }) =>
    given.every((camera) => distance(camera.position, position) > SPACING_METRES),
  );
  return [gridView, ...own, ...added];
}
