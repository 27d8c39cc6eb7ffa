// The game puts reset cars down at fixed distances from the edges of the lap, whatever stands there.
import { runsOf } from '../../geometry/runs.ts';
import { dilated, eroded } from '../../geometry/series.ts';
import { addScaled } from '../../geometry/vector.ts';
import {
  LEAST_HALF_ROAD,
  LEAST_WIDTH,
  type Loop,
  PASSAGE_METRES,
  besideLap,
  headingAt,
  pathOf,
  resetOffsets,
  smoothOffsets,
} from '../stations.ts';
import type { CentrePoint } from '../track-scene.ts';
import type { SolidIndex } from './solid-index.ts';

const STEP_METRES = 0.1;
/** The lap keeps beside a solid for this many stations each way, and takes twice as many to get there. */
const DODGE_STATIONS = 8;
/** From a station to the far corner of a car that stands between it and the next. */
const CAR_REACH = 2;
const HALF_CAR_WIDTH = 0.8;

/** Metres to the right, nearest first, at which a car still has road under it. */
function offsetsWithin(width: number): number[] {
  const steps = Math.floor((width / 2 - LEAST_HALF_ROAD) / STEP_METRES);
  return Array.from({ length: steps }, (_, step) => (step + 1) * STEP_METRES).flatMap((metres) => [
    metres,
    -metres,
  ]);
}

/** Whether a solid is within `reach` of a car that stands `metres` right of a station, or a metre before or after it. */
const carMeetsSolid = (lap: Loop, solids: SolidIndex, station: number, metres: number, reach: number) =>
  [-1, 0, 1].some((ahead) =>
    solids.touches(addScaled(besideLap(lap, station, metres), headingAt(lap, station), ahead), reach),
  );

/** The lap led round each solid that stands in its middle, where the road has room beside it. */
export function steerAroundSolids(centreline: readonly CentrePoint[], solids: SolidIndex): CentrePoint[] {
  const lap = pathOf(centreline);
  const meetsSolid = (station: number, metres: number) =>
    carMeetsSolid(lap, solids, station, metres, PASSAGE_METRES + STEP_METRES);
  const isBlocked = lap.map((_, station) => meetsSolid(station, 0));
  const wanted = lap.map(() => 0);
  for (const stations of runsOf(isBlocked)) {
    const isClear = (metres: number) => stations.every((station) => !meetsSolid(station, metres));
    const width = Math.min(...stations.map((station) => centreline[station].width));
    const offset = offsetsWithin(width).find(isClear) ?? 0;
    for (const station of stations) wanted[station] = offset;
  }
  return smoothOffsets(wanted, DODGE_STATIONS).map((metres, station) => ({
    position: besideLap(lap, station, metres),
    width: Math.max(
      centreline[station].width - 2 * Math.abs(metres),
      Math.min(centreline[station].width, LEAST_WIDTH),
    ),
  }));
}

/** The lap made narrower wherever a reset car would be put down in a solid, or one stands within its edges. */
export function narrowAtSolids(centreline: readonly CentrePoint[], solids: SolidIndex): CentrePoint[] {
  const lap = pathOf(centreline);
  const limits = centreline.map(({ width }, station) => {
    const isBlocked = (metres: number) => solids.touches(besideLap(lap, station, metres), CAR_REACH);
    const intrudes = (metres: number) =>
      carMeetsSolid(lap, solids, station, metres, HALF_CAR_WIDTH - STEP_METRES);
    // Every narrower width must be clear too, since the width changes gradually.
    for (let tried = LEAST_WIDTH; tried < width + 1; tried++) {
      const half = Math.min(tried, width) / 2;
      if (
        resetOffsets(2 * half).some(isBlocked) ||
        [-1, 1].some((side) => intrudes(side * (half - HALF_CAR_WIDTH)))
      )
        return Math.max(LEAST_WIDTH, tried - 1);
    }
    return Infinity;
  });
  const room = dilated(eroded(limits, 6), 3);
  return centreline.map(({ position, width }, station) => ({
    position,
    width: Math.min(width, room[station]),
  }));
}
