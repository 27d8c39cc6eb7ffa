import { action, advice } from '../../base/advice.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { groundAt, onGround } from '../../engine/ground-query.ts';
import { claimingPlace, fieldAt, pointOnLine } from '../../engine/line-query.ts';
import { Surface } from '../../engine/surfaces.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import type { Line } from '../../formats/viper/line.ts';
import type { Solid } from '../../formats/viper/solids.ts';
import { clamp } from '../../geometry/scalar.ts';
import { TriangleIndex, cornersAt } from '../../geometry/triangle-index.ts';
import { centroidOf } from '../../geometry/triangle-soup.ts';
import {
  type Vec3,
  boundsOf,
  centreOfBounds,
  addScaled,
  planLength,
  pointAt,
} from '../../geometry/vector.ts';
import { clustered } from '../clusters.ts';
import { LANES, type Road, roadOf } from '../corridor.ts';
import { bySlope, drawnTriangles, facesUp } from '../drawn.ts';
import { reachableSolids } from '../reachable-solids.ts';
import { type Report, type Rules, family } from '../rule.ts';
import { distanceToSolid, pointsThrough } from '../solid-shape.ts';
import { type Track, wholeTrack } from '../track.ts';

/** A solid and its picture seldom match exactly. */
const NEAR_METRES = 2;
const STRETCH_METRES = 8;
const MOST_STRETCHES = 16;

/** A solid this far outside the corridor is still met in ordinary racing. */
const VERGE_METRES = 2;

/** What sets a standing object apart from a bank or a cliff, in the ground of shipped tracks. */
const OBJECT = { widestMetres: 20, leastHeightMetres: 2, leastTriangles: 6 };

/** A ball that rolls along the road just clear of kerbs. */
const PROBE = { heightMetres: 1.2, radiusMetres: 0.9 };
const ROAD_GAP_METRES = 0.5;
const ROAD_STRIDE = 10;
const POINTS_AT_ONCE = 4 * LANES;

const seeCompare = advice`${action('track compare')} shows exactly what an edit left behind.`;

const rules = {
  'scenery/invisible-wall': {
    severity: 'warning',
    when: `A solid or a stretch of wall that a car can reach has nothing upright drawn within ${NEAR_METRES} m.`,
    effect: 'Cars hit something that is not there.',
    evidence: 'derived',
    remedy: advice`Draw it, or remove the solid. ${seeCompare}`,
  },
  'scenery/invisible-boundary': {
    severity: 'note',
    when: `A solid at the edge of the ground, or out of reach, has nothing upright drawn within ${NEAR_METRES} m.`,
    effect: 'A car that strays there hits something that is not drawn.',
    evidence: 'derived',
    remedy: 'Nothing, if it is there to keep cars in.',
  },
  'scenery/invisible-object': {
    severity: 'warning',
    when: 'The ground has a tall, compact shape with nothing upright drawn there.',
    effect: 'Cars hit an object that was taken out of the graphics alone.',
    evidence: 'reported',
    remedy: advice`Draw it again, or level the ground there. ${seeCompare}`,
  },
  'scenery/drive-through': {
    severity: 'warning',
    when: 'Something upright is drawn on the road at the height of a car, with no solid or steep ground there.',
    effect: 'Cars drive straight through it.',
    evidence: 'derived',
    remedy: 'Move it off the road, or give it a solid.',
  },
  'scenery/road-not-drawn': {
    severity: 'warning',
    when: `Nothing is drawn face up within ${ROAD_GAP_METRES} m of the ground in the middle of the road.`,
    effect: 'Cars drive on air, or sunk into what is drawn.',
    evidence: 'derived',
    remedy: 'Make the graphics and the ground from the same mesh.',
  },
  'scenery/road-invisible': {
    severity: 'error',
    when: 'The middle of the road is not drawn, or is drawn face down, for over a quarter of the lap.',
    effect: 'The track that is seen is not the one that cars drive on.',
    evidence: 'derived',
    remedy:
      'Make the graphics and the ground from the same mesh, in the same frame, with its faces pointing up.',
  },
} satisfies Rules;
type ReportRule = Report<keyof typeof rules>;

function isBesideRoad(centre: Line, solid: Solid): boolean {
  const [x, y, z] = solid.centre;
  const place = claimingPlace(centre, x, z);
  if (!place) return false;
  const [roadX, roadZ] = pointOnLine(centre, place).position;
  return distanceToSolid(solid, [roadX, y, roadZ]) < fieldAt(centre, place, 'width') / 2 + VERGE_METRES;
}

/** A wall is judged a stretch at a time. */
function stretchesOf(solid: Solid): Solid[] {
  if (solid.kind !== 'box' || solid.halfExtents[0] >= NEAR_METRES / 2) return [solid];
  const [across, up, along] = solid.halfExtents;
  const count = clamp(Math.ceil((2 * along) / STRETCH_METRES) || 1, 1, MOST_STRETCHES);
  if (count === 1) return [solid];
  return Array.from({ length: count }, (_, i) => ({
    ...solid,
    centre: addScaled(solid.centre, solid.axes[2], along * ((2 * i + 1) / count - 1)),
    halfExtents: [across, up, along / count],
  }));
}

function isAnyShown(points: Iterable<Vec3>, upright: TriangleIndex): boolean {
  for (const point of points) if (upright.isWithin(point, NEAR_METRES)) return true;
  return false;
}

/** A place where a car would meet a solid and see nothing. */
function unseenPlace(solid: Solid, ground: Ground, upright: TriangleIndex): Vec3 | undefined {
  for (const stretch of stretchesOf(solid)) {
    const foot = onGround(ground, [stretch.centre[0], stretch.centre[2]]);
    if (upright.isWithin(foot, NEAR_METRES) || !(distanceToSolid(solid, foot) <= NEAR_METRES)) continue;
    if (!isAnyShown(pointsThrough(stretch, NEAR_METRES), upright)) return foot;
  }
  return undefined;
}

/** Whether the ground ends just beyond a wall, which then only keeps cars from falling off. */
const isAtEdge = (solid: Solid, [x, , z]: Vec3, ground: Ground) =>
  [-NEAR_METRES, NEAR_METRES].some(
    (metres) => !groundAt(ground, x + metres * solid.axes[0][0], z + metres * solid.axes[0][2]),
  );

function invisibleSolids(track: Track, ground: Ground, upright: TriangleIndex, report: ReportRule): void {
  const { solids, centre } = track;
  let reachable: Set<number> | undefined;
  solids?.solids.forEach((solid, index) => {
    // A wobble without its model has a rule of its own.
    const position = solid.wobbleId < 0 && unseenPlace(solid, ground, upright);
    if (!position) return;
    const isMet =
      (centre && isBesideRoad(centre, solid)) ||
      (!isAtEdge(solid, position, ground) && (reachable ??= reachableSolids(track, ground)).has(index));
    report(
      isMet ? 'scenery/invisible-wall' : 'scenery/invisible-boundary',
      `Nothing is drawn at this ${solid.kind}.`,
      {
        member: trackMembers.solids,
        field: `solids[${index}]`,
        position,
      },
    );
  });
}

function invisibleObjects(
  { triangles: { vertices } }: Ground,
  upright: TriangleIndex,
  report: ReportRule,
): void {
  const { steep } = bySlope(vertices);
  const unseen = Array.from({ length: steep.length / 9 }, (_, triangle) => cornersAt(steep, triangle)).filter(
    (corners) => !upright.isWithin(centroidOf(corners), NEAR_METRES),
  );
  for (const cluster of clustered(unseen, ([first]) => first, OBJECT.widestMetres / 4)) {
    const { min, max } = boundsOf(cluster.flat());
    const height = max[1] - min[1];
    const isCompact = planLength(max[0] - min[0], max[2] - min[2]) <= OBJECT.widestMetres;
    if (!isCompact || height < OBJECT.leastHeightMetres || cluster.length < OBJECT.leastTriangles) continue;
    const message = `A shape of ${formatCount(cluster.length, 'triangle')}, ${formatNumber(height, 1)} m tall, is not drawn.`;
    report('scenery/invisible-object', message, {
      member: trackMembers.ground,
      position: centreOfBounds({ min, max }),
    });
  }
}

function raised(positions: Float64Array, metres: number): Float64Array {
  const copy = positions.slice();
  for (let height = 1; height < copy.length; height += 3) copy[height] += metres;
  return copy;
}

/** The places where the probe touches something upright. */
function probeHits(ground: Ground, { triangles, positions }: Road, upright: TriangleIndex): Vec3[] {
  const probes = raised(positions, PROBE.heightMetres);
  const hits: Vec3[] = [];
  for (let first = 0; first < triangles.length; first += POINTS_AT_ONCE) {
    const stretch = probes.subarray(3 * first, 3 * (first + POINTS_AT_ONCE));
    for (const point of upright.pointsWithin(stretch, PROBE.radiusMetres)) {
      if (ground.triangles.surfaces[triangles[first + point]] === Surface.road)
        hits.push(pointAt(stretch, point));
    }
  }
  return hits;
}

function driveThroughs({ solids, findSolids }: Track, hits: Vec3[], report: ReportRule): void {
  const intangible = solids ? hits.filter((point) => findSolids(...point, NEAR_METRES).length === 0) : [];
  for (const [position] of clustered(intangible, (point) => point, 2 * NEAR_METRES)) {
    report('scenery/drive-through', 'Something is drawn on the road here.', {
      member: trackMembers.graphics,
      position,
    });
  }
}

function undrawnRoad(road: Road, level: Float32Array, upright: TriangleIndex, report: ReportRule): void {
  const tried: { metres: number; position: Vec3 }[] = [];
  for (let section = 0; section < road.metres.length; section += ROAD_STRIDE) {
    if (road.triangles[LANES * section] < 0) continue;
    tried.push({ metres: road.metres[section], position: pointAt(road.positions, LANES * section) });
  }
  const floors = new TriangleIndex(level);
  const isDrawn = (point: Vec3) =>
    floors.isWithin(point, ROAD_GAP_METRES, (triangle) => facesUp(level, triangle)) ||
    upright.isWithin(point, ROAD_GAP_METRES);
  const bare = tried.filter(({ position }) => !isDrawn(position));
  const code = bare.length > tried.length / 4 ? 'scenery/road-invisible' : 'scenery/road-not-drawn';
  for (const { metres, position } of bare) {
    report(code, `The road is not drawn ${formatNumber(metres)} m into the lap.`, {
      member: trackMembers.graphics,
      position,
    });
  }
}

export const drawnAgainstSolid = family(wholeTrack, rules, (track, report, examination) => {
  const { graphics, ground } = track;
  if (!graphics || !ground) return;
  const { steep, level } = bySlope(drawnTriangles(graphics));
  const upright = new TriangleIndex(steep);
  invisibleSolids(track, ground, upright, report);
  invisibleObjects(ground, upright, report);
  const road = roadOf(track, examination);
  if (!road) return;
  driveThroughs(track, probeHits(ground, road, upright), report);
  undrawnRoad(road, level, upright, report);
});
