// Road that is added: shoulders where the lap is too narrow for the grid or for racing, and ramps on its steps.
import { GRID_OFFSET_METRES, GRID_ZONE } from '../../../engine/grid.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { dilated, windowMeans } from '../../../geometry/series.ts';
import { fanOf } from '../../../geometry/triangle-soup.ts';
import { UP, type Vec3, addScaled } from '../../../geometry/vector.ts';
import { type Face, type FaceIndex, heightAt, isRoad, onFace, roadFaces } from '../../faces.ts';
import {
  LEAST_HALF_ROAD,
  LEAST_WIDTH,
  type Loop,
  PASSAGE_METRES,
  STATION_METRES,
  besideLap,
  isInGridZone,
  pathOf,
} from '../../stations.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { openEdgesOf } from '../open-edges.ts';

/** With less, the outer wheels of the grid stand off the road. */
const NARROWEST_GRID = 2 * GRID_OFFSET_METRES + 1.7;
const TAPER_STATIONS = 5;
const HIGHEST_EDGE = 0.15;
/** A shoulder lies this far under the plane of the road, so that the road itself stays on top. */
const DEPTH_METRES = 0.02;

/** Whether the ground ends or steps within the narrowest lap that the game can use. */
function isLedge(lap: Loop, station: number, ground: FaceIndex): boolean {
  const middle = ground.topAt(lap[station])?.face;
  if (!middle) return false;
  return [-1, 1].some((side) => {
    const point = besideLap(lap, station, side * LEAST_HALF_ROAD);
    const edge = ground.topAt(point, 0.01);
    if (!edge) return true;
    return (
      edge.face.surface !== middle.surface && Math.abs(edge.height - heightAt(middle, point)) > HIGHEST_EDGE
    );
  });
}

export function shouldersFor(centreline: readonly CentrePoint[], ground: FaceIndex): Face[] {
  const lap = pathOf(centreline);
  const wanted = centreline.map(({ width }, station) => {
    if (width < NARROWEST_GRID && isInGridZone(lap, station)) return GRID_ZONE.widthMetres;
    return width <= LEAST_WIDTH && isLedge(lap, station, ground) ? LEAST_WIDTH + 0.5 : 0;
  });
  // They taper off inside the road, so that no shoulder ends in a wall.
  const widths = windowMeans(dilated(wanted, 2 * TAPER_STATIONS), TAPER_STATIONS);

  /** The left and right ends of one shoulder's cross-section. */
  const section = (station: number, side: number): Vec3[] => {
    const width = Math.max(widths[station], 2 * PASSAGE_METRES);
    const at = (metres: number) => besideLap(lap, station, side * metres);
    // The measured width is never under `LEAST_WIDTH`, so the road may end well short of it.
    const inner = at(PASSAGE_METRES - 0.5);
    const edge = at(Math.min(centreline[station].width, width) / 2 - 0.5);
    const road = [edge, inner].flatMap((point) => ground.topAt(point)?.face ?? []).find(isRoad);
    const ends = [inner, at(width / 2)].map((end) =>
      addScaled(road ? onFace(road, end) : end, UP, -DEPTH_METRES),
    );
    return side > 0 ? ends : ends.reverse();
  };
  return widths.flatMap((width, station) => {
    if (width < 2 * PASSAGE_METRES) return [];
    return [-1, 1].flatMap((side) => {
      const [[a, b], [c, d]] = [station, (station + 1) % lap.length].map((end) => section(end, side));
      return roadFaces(fanOf([a, c, d, b]), 'shoulder');
    });
  });
}

/** Cars ride over a lower step, and a higher one is taken to be meant. */
const STEP_METRES = { least: 0.12, most: 1 };
const RUN_PER_RISE = 15;
const WIDEST_RAMP = 4;

/** Faces that lead from the top of each step in the lap down to the road below it. */
export function rampsFor(centreline: readonly CentrePoint[], ground: FaceIndex): Face[] {
  const index = indexPoints(pathOf(centreline));
  const isOnLap = (point: Vec3) => {
    const station = index.nearest(point) ?? 0;
    return index.nearest(point, centreline[station].width / 2 + STATION_METRES) !== undefined;
  };
  const roadAt = (point: Vec3) => {
    const top = ground.topAt(point)?.face;
    return top && isRoad(top) ? onFace(top, point) : undefined;
  };
  return openEdgesOf(ground.items.filter(isRoad), WIDEST_RAMP).flatMap(
    ({ from, to, middle: brink, outward }) => {
      const step = brink[1] - (roadAt(addScaled(brink, outward, 0.02)) ?? brink)[1];
      if (step < STEP_METRES.least || step > STEP_METRES.most || !isOnLap(brink)) return [];
      const [fromFoot, toFoot] = [from, to].map((top) => {
        const foot = addScaled(top, outward, RUN_PER_RISE * step);
        return roadAt(foot) ?? addScaled(foot, UP, -step);
      });
      return roadFaces(fanOf([from, fromFoot, toFoot, to]), 'ramp');
    },
  );
}
