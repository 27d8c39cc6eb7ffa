// Finds the true middle and width of the road, by probing for its edges on each side of a rough line.
import { GRID_ZONE } from '../../../engine/grid.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { fairedLoop, loopTurns, resampledLoop } from '../../../geometry/polyline.ts';
import { clamp, wrap } from '../../../geometry/scalar.ts';
import { dilated, eroded, faired, stretchesOf, total } from '../../../geometry/series.ts';
import { type Vec3, addScaled } from '../../../geometry/vector.ts';
import { type Face, type FaceIndex, heightAt, onFace } from '../../faces.ts';
import { steerAroundSolids } from '../../solids/avoid-solids.ts';
import {
  LEAST_WIDTH,
  type Loop,
  NARROWEST_ROAD,
  STATION_METRES,
  besideLap,
  projectOntoGround,
  rightAt,
  withoutJunctions,
} from '../../stations.ts';
import type { CentrePoint } from '../../track-scene.ts';
import type { DrawnLine } from '../lap/drawn-line.ts';
import { type CollisionWorld, type OwnedSolid, indexOfSolids } from '../solids/panels.ts';
import { clearOfLap } from './clear-solids.ts';
import { WIDEST_CRACK } from './cracks.ts';

const FARTHEST_EDGE = 30;
const FARTHEST_STRAY = 12;
const STEP_METRES = 0.5;
const HIGHEST_STEP = 0.15;

interface GroundSample {
  face: Face;
  point: Vec3;
}

const leadsTo = ({ face }: GroundSample, { point }: GroundSample) =>
  Math.abs(heightAt(face, point) - point[1]) < HIGHEST_STEP;

/** Metres from `centre` to where its surface ends, steps, or meets something solid. */
function edgeDistance({ ground, solids }: CollisionWorld, centre: Vec3, direction: Vec3): number {
  const start = ground.topAt(centre) ?? ground.topAt(centre, WIDEST_CRACK);
  if (!start) return 0;
  const continues = (last: GroundSample, metres: number): GroundSample | undefined => {
    const point = addScaled(centre, direction, metres);
    const layer = ground.topAt(point, 0.01);
    if (layer?.face.surface !== last.face.surface) return undefined;
    const next: GroundSample = { face: layer.face, point: onFace(layer.face, point) };
    // Either plane will do, since that of a sliver is unreliable.
    const isSmooth = leadsTo(last, next) || leadsTo(next, last);
    return isSmooth && !solids.touches(next.point, 0.6 * STEP_METRES) ? next : undefined;
  };
  let last: GroundSample = { face: start.face, point: onFace(start.face, centre) };
  let metres = 0;
  for (let step = STEP_METRES; step > 0.05 && metres < FARTHEST_EDGE;) {
    const next = continues(last, metres + step);
    if (next) [last, metres] = [next, metres + step];
    if (!next || step < STEP_METRES) step /= 2;
  }
  return metres;
}

const edgesAt = (world: CollisionWorld, centre: Vec3, [x, , z]: Vec3) => ({
  left: edgeDistance(world, centre, [-x, 0, -z]),
  right: edgeDistance(world, centre, [x, 0, z]),
});

const edgesOf = (loop: Loop, world: CollisionWorld) =>
  loop.map((centre, station) => edgesAt(world, centre, rightAt(loop, station)));

/** How much a stretch of road swerves: the changes in its rate of turn. */
function curvatureChange(path: readonly Vec3[]): number {
  const turns = loopTurns(path).slice(1, -1);
  return total(turns.slice(1).map((turn, i) => Math.abs(turn - turns[i])));
}

/** The loop moved to the middle. Through a junction it keeps to whichever edge carries on. */
function centreOnce(loop: Loop, world: CollisionWorld): Vec3[] {
  const edges = edgesOf(loop, world);
  const widths = edges.map(({ left, right }) => left + right);
  const usual = withoutJunctions(widths);
  const middle = edges.map(({ left, right }, station) => besideLap(loop, station, (right - left) / 2));

  const isOdd = widths.map(
    (width, station) => Math.abs(width - usual[station]) > 0.3 + 0.03 * usual[station],
  );
  for (const { first, count } of stretchesOf(isOdd)) {
    const stations = Array.from({ length: count + 6 }, (_, i) => wrap(first + i - 3, loop.length));
    const ways = [
      (station: number) => middle[station],
      (station: number) => besideLap(loop, station, usual[station] / 2 - edges[station].left),
      (station: number) => besideLap(loop, station, edges[station].right - usual[station] / 2),
      (station: number) => loop[station],
    ].map((way) => stations.map((station) => (isOdd[station] ? way(station) : middle[station])));
    const best = ways.reduce((a, b) => (curvatureChange(b) < 0.8 * curvatureChange(a) ? b : a));
    stations.forEach((station, i) => (middle[station] = best[i]));
  }
  return fairedLoop(resampledLoop(middle, STATION_METRES), 1);
}

const centreOnRoad = (loop: Loop, world: CollisionWorld): Loop =>
  centreOnce(centreOnce(centreOnce(loop, world), world), world);

/** Metres right of a point on the grass to the nearest road; 0 on any other ground, or far from a road. */
function offsetToRoad(ground: FaceIndex, loop: Loop, station: number): number {
  const surfaceAt = (metres: number) =>
    ground.topAt(besideLap(loop, station, metres))?.face.surface ?? Surface.grass;
  if (surfaceAt(0) !== Surface.grass) return 0;
  for (let metres = 1; metres < FARTHEST_STRAY; metres++) {
    const offset = [metres, -metres].find((tried) => surfaceAt(tried) === Surface.road);
    if (offset) return offset;
  }
  return 0;
}

/**
 * A drawn line, moved toward the middle wherever it leaves the road, or leaves no room for two cars
 * abreast.
 */
function moveOffEdges(loop: Loop, world: CollisionWorld): Vec3[] {
  const toRoad = loop.map((_, station) => offsetToRoad(world.ground, loop, station));
  const edges = toRoad.map((metres, station) =>
    edgesAt(world, besideLap(loop, station, metres), rightAt(loop, station)),
  );
  const usual = withoutJunctions(edges.map(({ left, right }) => left + right));
  const wanted = edges.map(({ left, right }, station) => {
    const room = Math.min(GRID_ZONE.widthMetres - 0.5, usual[station], left + right) / 2;
    return toRoad[station] + clamp(0, room - left, right - room);
  });
  return faired(wanted, 3).map((metres, station) => besideLap(loop, station, metres));
}

/** The width of clear road that has the loop as its middle, without the bulges of junctions. */
function widthsAlong(loop: Loop, world: CollisionWorld): number[] {
  const widths = edgesOf(loop, world).map(({ left, right }) => 2 * Math.min(left, right));
  // The game's line has a node every few stations, and must not step over a narrow place.
  return dilated(eroded(widths, 6), 4);
}

/** The exact middle of the road and its width at each station, on the finished ground. */
export function measuredLap(
  loop: Loop,
  drawn: DrawnLine | undefined,
  ground: FaceIndex,
  solids: readonly OwnedSolid[],
): CentrePoint[] {
  // Walls bound the road, and the middle of the road then says which walls are in the way.
  const worldBeside = (path: Loop) => ({ ground, solids: indexOfSolids(clearOfLap(solids, path)) });
  const middle = projectOntoGround((drawn ? moveOffEdges : centreOnRoad)(loop, worldBeside(loop)), ground);
  const centreline = widthsAlong(middle, worldBeside(middle)).map((measured, station) => {
    // A strip as wide as a road says how wide the corridor is; a thin one is only a line.
    const stated = drawn?.widths[station] ?? 0;
    const width = stated >= NARROWEST_ROAD ? Math.min(stated, measured || stated) : measured;
    return { position: middle[station], width: Math.max(width, LEAST_WIDTH) };
  });
  return steerAroundSolids(centreline, indexOfSolids(solids));
}
