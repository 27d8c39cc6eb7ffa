// Nothing links what a track draws to what cars touch. Two versions of a track share whatever mismatch the
// author meant, so taking one from the other leaves exactly what an edit broke.
import { action, advice } from '../base/advice.ts';
import { maxBy } from '../base/collections.ts';
import { PaddockError } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { formatCount } from '../base/words.ts';
import { groundAt } from '../engine/ground-query.ts';
import { halfExtentsOf, solidsNear } from '../engine/solid-query.ts';
import { trackMembers } from '../engine/track-file.ts';
import type { Ground } from '../formats/viper/ground.ts';
import type { Solids } from '../formats/viper/solids.ts';
import { PlanIndex, planBoxOf } from '../geometry/plan-index.ts';
import { TriangleIndex, cornersAt } from '../geometry/triangle-index.ts';
import { type Vec3, boundsOf, centreOfBounds, distance } from '../geometry/vector.ts';
import { checkFile } from './check.ts';
import { clustered } from './clusters.ts';
import { type Piece, keyOf, missingFrom, trianglePieces } from './compare-pieces.ts';
import { bySlope, drawnTriangles, isSteep } from './drawn.ts';
import { Examination } from './examination.ts';
import { FindingList } from './finding-list.ts';
import { type Finding, isError, problemOf } from './finding.ts';
import type { Rules } from './rule.ts';
import { memberFamilies } from './rules/index.ts';
import { boundsOfSolid, cornersOfSolid, distanceToSolid, pointsThrough } from './solid-shape.ts';
import { trackIn } from './track.ts';

/** A picture and a solid this near belong together. */
const NEAR_METRES = 1;

/** Any gap larger than the rounding of coordinates counts. */
const TOLERANCE_METRES = 0.05;

/** New scenery that starts higher than this is out of a car's reach. */
const CAR_HEIGHT_METRES = 1.5;
const CLUSTER_METRES = 5;

export const comparisonRules = {
  'compare/invisible': {
    severity: 'warning',
    when: 'Ground or a solid has lost what was drawn there, or is new and is not drawn.',
    effect: 'Cars hit, or drive on, something that is not there.',
    evidence: 'derived',
    remedy: 'Make the same edit to the graphics, the ground and the solids.',
  },
  'compare/drive-through': {
    severity: 'warning',
    when: 'Something drawn has lost its ground or solid, or is new, upright, within reach and has none.',
    effect: 'Cars pass straight through it.',
    evidence: 'derived',
    remedy: 'Make the same edit to the graphics, the ground and the solids.',
  },
} satisfies Rules;

/** The distance to the nearest thing of some kind, up to `NEAR_METRES`. */
type Gap = (point: Vec3) => number;

interface Gaps {
  toAny: Gap;
  /** To the nearest wall or solid. The floor under an upright piece must not count as its match. */
  toUpright: Gap;
}

type Part = 'drawn' | 'ground' | 'solids';

interface Version {
  pieces: Record<Part, Piece[]>;
  /** To what is drawn. */
  seen: Gaps;
  /** To what cars touch. */
  felt: Gaps;
  /** Whether a car could run into this drawn triangle. */
  isInTheWay: (triangle: number) => boolean;
}

function partsOf(file: NamedFile): { drawn: Float32Array; ground: Ground; solids: Solids } {
  const examination = new Examination(file);
  for (const family of memberFamilies) family.run(examination);
  const { graphics, ground, solids } = trackIn(examination) ?? {};
  if (graphics && ground && solids) return { drawn: drawnTriangles(graphics), ground, solids };
  const error = checkFile(file).find(isError);
  throw new PaddockError(error ? problemOf(error) : 'This is not a Viper Racing track.', {
    code: 'track/not-a-track',
    file: file.name,
    member: error?.member,
    remedy: error && advice`Both tracks need sound graphics, ground and solids; see ${action('check')}.`,
  });
}

function gapsTo(corners: Float32Array, toOthers: Gap = () => NEAR_METRES): Gaps {
  const { steep, level } = bySlope(corners);
  const [walls, floors] = [new TriangleIndex(steep), new TriangleIndex(level)];
  const toUpright: Gap = (point) => walls.distanceUpTo(point, toOthers(point));
  return { toUpright, toAny: (point) => floors.distanceUpTo(point, toUpright(point)) };
}

function versionOf(file: NamedFile): Version {
  const { drawn, ground, solids } = partsOf(file);
  const toSolid: Gap = (point) =>
    solidsNear(solids, point[0], point[2]).reduce(
      (least, index) => Math.min(least, distanceToSolid(solids.solids[index], point)),
      NEAR_METRES,
    );
  return {
    pieces: {
      drawn: trianglePieces(drawn),
      ground: trianglePieces(ground.triangles.vertices),
      solids: solids.solids.map((solid) => ({
        key: [solid.centre, ...solid.axes, halfExtentsOf(solid)].map(keyOf).join(' '),
        corners: () => cornersOfSolid(solid),
        points: () => [...pointsThrough(solid, NEAR_METRES)],
        bounds: boundsOfSolid(solid),
        isUpright: true,
      })),
    },
    seen: gapsTo(drawn),
    felt: gapsTo(ground.triangles.vertices, toSolid),
    isInTheWay(triangle) {
      const { min, max } = boundsOf(cornersAt(drawn, triangle));
      const [x, , z] = centreOfBounds({ min, max });
      const floor = groundAt(ground, x, z)?.height ?? NaN;
      return (
        isSteep(drawn, triangle) && min[1] < floor + CAR_HEIGHT_METRES && max[1] > floor + TOLERANCE_METRES
      );
    },
  };
}

/** A point where a piece no longer touches its drawn or solid match, or is new and has none. */
function mismatchedPoint(piece: Piece, isNew: boolean, before: Gaps, after: Gaps): Vec3 | undefined {
  const points = piece.points();
  if (isNew) {
    const gapAt = piece.isUpright ? after.toUpright : after.toAny;
    return points.every((point) => gapAt(point) >= NEAR_METRES) ? points[points.length >> 1] : undefined;
  }
  return points.find((point) => {
    const gap = after.toAny(point);
    return gap > TOLERANCE_METRES && gap > before.toAny(point) + TOLERANCE_METRES;
  });
}

/** Tells whether a piece is near any of these, in plan view. */
function proximityTest(pieces: readonly Piece[]): (piece: Piece) => boolean {
  if (pieces.length === 0) return () => false;
  const index = new PlanIndex(pieces, ({ bounds: { min, max } }) => planBoxOf([min, max], NEAR_METRES));
  return ({ bounds: { min, max } }) => index.indicesIn(planBoxOf([min, max])).length > 0;
}

function mostCentral(points: readonly Vec3[]): Vec3 {
  const middle = centreOfBounds(boundsOf(points));
  return maxBy(points, (point) => -distance(point, middle));
}

/** Which gaps match each part to its counterpart. */
const PARTS = [
  { part: 'solids', member: trackMembers.solids, noun: 'solid', gaps: 'seen' },
  { part: 'ground', member: trackMembers.ground, noun: 'ground triangle', gaps: 'seen' },
  { part: 'drawn', member: trackMembers.graphics, noun: 'drawn triangle', gaps: 'felt' },
] as const;

const eachPart = <T>(make: (part: Part) => T): Record<Part, T> => ({
  drawn: make('drawn'),
  ground: make('ground'),
  solids: make('solids'),
});

export interface Comparison {
  /** Triangles and solids. One that has moved counts as removed and added. */
  changes: Record<Part, { added: number; removed: number }>;
  findings: Finding[];
}

/** Where, after an edit, what a track draws no longer matches what cars collide with. */
export function compareTracks(original: NamedFile, edited: NamedFile): Comparison {
  const [before, after] = [versionOf(original), versionOf(edited)];
  const added = eachPart((part) => new Set(missingFrom(before.pieces[part], after.pieces[part])));
  const removed = eachPart((part) => missingFrom(after.pieces[part], before.pieces[part]));
  const mayHaveLost = {
    seen: proximityTest(removed.drawn),
    felt: proximityTest([...removed.ground, ...removed.solids]),
  };

  const findings = new FindingList(Infinity);
  for (const { part, member, noun, gaps } of PARTS) {
    const mismatches = after.pieces[part].flatMap((piece, index) => {
      const isNew = added[part].has(piece);
      const isSuspect = isNew ? part !== 'drawn' || after.isInTheWay(index) : mayHaveLost[gaps](piece);
      const point = isSuspect && mismatchedPoint(piece, isNew, before[gaps], after[gaps]);
      return point ? [point] : [];
    });
    const report = findings.reporter(comparisonRules, { file: edited.name, member });
    for (const points of clustered(mismatches, (point) => point, CLUSTER_METRES)) {
      const message = `Nothing is ${gaps === 'seen' ? 'drawn' : 'solid'} at ${formatCount(points.length, noun)}.`;
      const code = gaps === 'seen' ? 'compare/invisible' : 'compare/drive-through';
      report(code, message, { position: mostCentral(points) });
    }
  }
  const changes = eachPart((part) => ({ added: added[part].size, removed: removed[part].length }));
  return { changes, findings: findings.all() };
}
