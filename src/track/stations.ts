import { type ErrorDetails, PaddockError } from '../base/error.ts';
import { formatNumber } from '../base/words.ts';
import { GRID_ZONE } from '../engine/grid.ts';
import { planDirection } from '../geometry/polyline.ts';
import { wrap } from '../geometry/scalar.ts';
import { type Series, dilated, eroded, pointsApart, windowMeans } from '../geometry/series.ts';
import { type Vec3, addScaled, rightOf } from '../geometry/vector.ts';
import { type FaceIndex, isRoad } from './faces.ts';
import type { CentrePoint } from './track-scene.ts';

/** Points round the lap, about `STATION_METRES` apart. The first is not repeated. */
export type Loop = readonly Vec3[];

export const STATION_METRES = 3;

export const pathOf = (centreline: readonly CentrePoint[]): Loop =>
  centreline.map(({ position }) => position);

/** Anything narrower is a line, or a road at the wrong scale. */
export const NARROWEST_ROAD = 4;

/** In a narrower corridor, the game would send recovering cars further from the middle, not nearer. */
export const LEAST_WIDTH = 7.2;

/** Road that a lap of that width needs on each side, since cars keep a little in from its edges. */
export const LEAST_HALF_ROAD = 2.9;

/** Room for a car on each side of the line. */
export const PASSAGE_METRES = 2.4;

/** Metres right of the middle at which the game puts reset cars, and to which recovering ones steer. */
export const resetOffsets = (width: number): number[] =>
  [2.5, 5].flatMap((fromEdge) => [width / 2 - fromEdge, fromEdge - width / 2]);

/** Where the road is wider for less than this, it is a junction or a lay-by. */
const LONGEST_JUNCTION_METRES = 240;

/** The level unit direction of travel at a point of the loop. */
export function headingAt(loop: Loop, station: number): Vec3 {
  const [x, z] = planDirection(loop[wrap(station - 1, loop.length)], loop[wrap(station + 1, loop.length)]);
  return [x, 0, z];
}

export const rightAt = (loop: Loop, station: number): Vec3 => rightOf(headingAt(loop, station));

/** The point so far right of a station, at its height. */
export const besideLap = (loop: Loop, station: number, metresRight: number): Vec3 =>
  addScaled(loop[station], rightAt(loop, station), metresRight);

/** Stations further apart than this are on different stretches of the lap, however near they lie. */
export const SAME_STRETCH_STATIONS = 25;

/** What the width at each station would be, but for junctions. */
export function withoutJunctions(widths: Series): number[] {
  const reach = Math.min(LONGEST_JUNCTION_METRES / 2 / STATION_METRES, widths.length >> 3);
  // Closing the dips first keeps one post or drain from making the whole road look narrow.
  return dilated(eroded(dilated(widths, 2), reach + 2), reach);
}

/** Sideways moves that reach each wanted one, hold it for `stations` each way, and then fade out. */
export function smoothOffsets(wanted: Series, stations: number): number[] {
  const [right, left] = [1, -1].map((side) => {
    const held = dilated(
      wanted.map((metres) => Math.max(0, side * metres)),
      2 * stations,
    );
    return windowMeans(windowMeans(held, stations >> 1), stations >> 1);
  });
  return right.map((metres, station) => metres - left[station]);
}

export const isInGridZone = (lap: Loop, station: number): boolean =>
  (pointsApart(station, 0, lap.length) - 2) * STATION_METRES < GRID_ZONE.lengthMetres;

/** Either way from the start line. A typed length may be rounded up. */
export const isOnLap = (metres: number, lapMetres: number): boolean => Math.abs(metres) <= 1.01 * lapMetres;

export function assertOnLap(metres: number, lapMetres: number, details: ErrorDetails): void {
  if (isOnLap(metres, lapMetres)) return;
  throw new PaddockError(
    `This is ${formatNumber(Math.abs(metres))} m from the start line, and the lap is only ${formatNumber(lapMetres)} m long.`,
    details,
  );
}

/** Surfaces closer than this are one level: a road and the paint or the slab under it. */
const SAME_LEVEL_METRES = 1;

/** The loop laid on the ground. Where there are several levels, it stays on the one that it came in on. */
export function projectOntoGround(loop: Loop, ground: FaceIndex): Vec3[] {
  const levels = loop.map((point) => {
    const near = ground.layersAt(point, 0.3);
    const road = near.filter(({ face }) => isRoad(face));
    const layers = road.length > 0 ? road : near;
    const tops = layers.filter(({ face }) => face.normal[1] > 0);
    return (tops.length > 0 ? tops : layers).map(({ height }) => height);
  });
  const isOneLevel = (heights: number[]) => heights[0] - heights[heights.length - 1] < SAME_LEVEL_METRES;
  const first = Math.max(0, levels.findIndex(isOneLevel));
  const laid = [...loop];
  let height = levels[first].at(0) ?? 0;
  for (let step = 0; step < loop.length; step++) {
    const station = (first + step) % loop.length;
    const gaps = levels[station].map((level) => Math.abs(level - height));
    const least = Math.min(...gaps);
    height = levels[station].find((_, layer) => gaps[layer] < least + SAME_LEVEL_METRES) ?? height;
    laid[station] = [loop[station][0], height, loop[station][2]];
  }
  return laid;
}
