// The picture that goes with a question about a model's lap.
import { planBoxOf } from '../../geometry/plan-index.ts';
import { loopTurns, nearestIndex, resampledLoop } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest, smallest, windowMeans } from '../../geometry/series.ts';
import { type Triangle, fanOf } from '../../geometry/triangle-soup.ts';
import { UP, type Vec3, addScaled } from '../../geometry/vector.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import { encodePng } from '../../media/png.ts';
import type { Scene } from '../../media/scene.ts';
import { type CaptionedView, renderSheet } from '../../render/sheet.ts';
import type { Face } from '../faces.ts';
import { partOfTriangles } from '../solids/shapes.ts';
import { type Loop, STATION_METRES, besideLap, headingAt, rightAt } from '../stations.ts';
import { type Item, partsOfItems } from './items.ts';

export interface ShownLoop {
  loop: Loop;
  caption: string;
  /** The ground that it runs over. Without them, it is a line with arrows. */
  faces?: readonly Face[];
}

const MOST_SHOWN = 4;
const PAINT = newMaterial('', { colour: [1, 0.35, 0, 1], finish: 'luminous', doubleSided: true });
/** Of the map's height. */
const MAP_SHARES = { line: 0.008, arrow: 0.07 };
const ARROWS = 8;
/** Width over height, with some to spare. */
const MAP_SHAPE = 1.6;

const lifted = (point: Vec3) => addScaled(point, UP, 0.3);

function bandAlong(loop: Loop, width: number): Triangle[] {
  const rungs = loop.map((_, station) => [-1, 1].map((side) => besideLap(loop, station, (side * width) / 2)));
  return rungs.flatMap((rung, at) => fanOf([...rung, ...rungs[(at + 1) % rungs.length].toReversed()]));
}

function arrowAt(loop: Loop, station: number, metres: number): Triangle {
  const tail = addScaled(loop[station], headingAt(loop, station), -metres / 2);
  const [left, right] = [-1, 1].map((side) => addScaled(tail, rightAt(loop, station), (side * metres) / 3));
  return [left, addScaled(tail, headingAt(loop, station), metres), right];
}

function straightestStation(loop: Loop): number {
  const turns = windowMeans(loopTurns(loop).map(Math.abs), Math.min(40, loop.length >> 3));
  return turns.indexOf(smallest(turns));
}

/** A column for each loop: the model from above, and from over a straight of the loop, with the loop painted on. */
export function pictureOfLoops(items: readonly Item[], loops: readonly ShownLoop[]): Uint8Array {
  const seen = items.filter(({ label }) => !label.isHidden && !['sky', 'centreline'].includes(label.role));
  const model = newObject('', partsOfItems(seen));
  const painted = (triangles: Triangle[]): Scene => ({
    objects: [model, newObject('', [partOfTriangles(triangles, PAINT)])],
  });
  const [west, south, east, north] = planBoxOf(loops.flatMap(({ loop }) => loop));
  const flatMetres = 1.3 * Math.max(north - south, (east - west) / MAP_SHAPE);
  const aloft = largest(loops.flatMap(({ loop }) => loop.map(([, y]) => y))) + flatMetres;
  const target: Vec3 = [(west + east) / 2, aloft, (south + north) / 2];

  const first = resampledLoop(loops[0].loop, STATION_METRES);
  const [viewed, heading] = [first[straightestStation(first)], headingAt(first, straightestStation(first))];

  const columns = loops.slice(0, MOST_SHOWN).map(({ loop: given, caption, faces }): CaptionedView[] => {
    const loop = resampledLoop(given, STATION_METRES).map(lifted);
    const overhead = loop.map(([x, , z]): Vec3 => [x, aloft, z]);
    const from = nearestIndex(loop, viewed);
    const ahead = (stations: number) => wrap(from + Math.round(stations), loop.length);
    const arrows = (on: Loop, stationsApart: number, metres: number) =>
      Array.from({ length: faces ? 0 : ARROWS }, (_, at) => arrowAt(on, ahead(at * stationsApart), metres));
    const map = [
      ...bandAlong(overhead, MAP_SHARES.line * flatMetres),
      ...arrows(overhead, loop.length / ARROWS, MAP_SHARES.arrow * flatMetres),
    ];
    const near = faces?.map(({ corners }) => corners.map(lifted) as Triangle) ?? [
      ...bandAlong(loop, 0.5),
      ...arrows(loop, 6, 5),
    ];
    // Roads that lie side by side are told apart only in the same view.
    const behind = addScaled(loop[from], faces ? heading : headingAt(loop, from), -45);
    return [
      { caption, scene: painted(map), camera: { position: addScaled(target, UP, 10), target, flatMetres } },
      {
        caption: '',
        scene: painted(near),
        camera: { position: addScaled(behind, UP, 14), target: loop[from] },
      },
    ].map((view) => ({ ...view, shadow: false }));
  });
  return encodePng(renderSheet([0, 1].map((row) => columns.map((column) => column[row]))));
}
