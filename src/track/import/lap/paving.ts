// To the AI every surface but road is off the track, so the lap itself must be road, whatever it looks like.
import { Surface } from '../../../engine/surfaces.ts';
import { dilated } from '../../../geometry/series.ts';
import { centroidOf, heightOn } from '../../../geometry/triangle-soup.ts';
import { type Vec3, moved } from '../../../geometry/vector.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Face, FaceIndex, covers, newFace } from '../faces.ts';
import { overlapping, partInside } from '../ground/cutting.ts';
import { canCarry, oneSurfaceOf } from '../ground/repair-ground.ts';
import { pathOf, resetOffsets, rightAt } from './loop.ts';

/** Enough to win over the face that it is laid on, even a kerb. */
const PAVING_METRES = 0.008;
/** A piece whose corners are all this near the road is a flaw in the road. */
const SLIT_METRES = 0.5;

/** For each station, two faces that reach to the next one, and so far to each side. */
function stripAlong(centreline: readonly CentrePoint[], reachOf: (width: number) => number): Face[][] {
  const lap = pathOf(centreline);
  const sections = centreline.map(({ position, width }, station) =>
    [-1, 1].map((side) => moved(position, rightAt(lap, station), side * reachOf(width))),
  );
  return sections.map(([a, b], station) => {
    const [c, d] = sections[(station + 1) % sections.length];
    return [newFace([a, c, d], Surface.road, ''), newFace([a, d, b], Surface.road, '')].filter(canCarry);
  });
}

/** Road over the part of `face` that lies within `area`. A slit in the road is paved level with the road. */
function pavingOn(face: Face, area: Face, ground: FaceIndex): Face[] {
  const outline = partInside(area, face.corners, 0);
  const beside = outline.map(([x, , z]) =>
    ground
      .near(x, z, SLIT_METRES)
      .find((near) => near.surface === Surface.road && covers(near, x, z, SLIT_METRES)),
  );
  const isSlit = beside.every(Boolean);
  const [first, ...rest] = outline.map(([x, , z], at): Vec3 => {
    const level = (isSlit && beside[at]) || face;
    return [x, heightOn(level, x, z) + (level === face ? PAVING_METRES : 0), z];
  });
  return rest.slice(1).map((corner, at) => newFace([first, rest[at], corner], Surface.road, face.owner));
}

/** The ground with road under the whole lap. */
export function withLapPaved(
  ground: FaceIndex,
  centreline: readonly CentrePoint[],
  onPaved: (face: Face, at: Vec3) => void,
): FaceIndex {
  const offRoad = new FaceIndex(ground.items.filter((face) => face.surface !== Surface.road));
  const lane = stripAlong(centreline, (width) => Math.max(...resetOffsets(width)) + 0.1);
  const isOffRoad = lane.map((faces) => Number(faces.some((face) => overlapping(offRoad, face).length > 0)));
  const needs = dilated(isOffRoad, 1);
  const areas = stripAlong(centreline, (width) => width / 2 - 0.3).filter((_, station) => needs[station]);
  const paving = areas
    .flat()
    .flatMap((area) => overlapping(offRoad, area).flatMap((face) => pavingOn(face, area, ground)))
    .filter(canCarry);
  if (paving.length === 0) return ground;
  for (const face of paving) onPaved(face, centroidOf(face.corners));
  return new FaceIndex(oneSurfaceOf([...ground.items, ...paving]));
}
