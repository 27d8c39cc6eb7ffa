import { planeHeight, triangleAt } from '../../engine/ground-query.ts';
import { type Ground, groundFormat } from '../../formats/viper/ground.ts';
import { type Polygon2, middleOf, thicknessOf } from '../../geometry/half-plane.ts';
import { type Piece, coreOf, distanceToTriangle, piecesByLeaf } from '../ground-cover.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** Nearer an edge than this, the game's rounding may rightly give the neighbour. */
const EDGE_METRES = 0.005;
const SAME_HEIGHT_METRES = 0.02;
const JOLT_METRES = 0.1;
const STRAY_METRES = 0.1;

/** A sound tree cuts a triangle into about three. Once a damaged one has used these up, each gets only the least. */
const PIECES_PER_TRIANGLE = { usual: 20, least: 4 };
/** The game snaps a point to millimetres, so it takes some tries to land in a leaf that is thinner. */
const TRIES_PER_CORNER = 16;

const rebuild = { evidence: 'engine', remedy: 'Rebuild the tree from the triangles.', fix: 'safe' } as const;

const rules = {
  'ground/hole': {
    severity: 'error',
    when: 'The tree finds no ground at a point inside a triangle.',
    effect: 'Cars fall through there.',
    ...rebuild,
  },
  'ground/wrong-answer': {
    severity: 'error',
    when: `The tree answers with a triangle of another surface or height that is over ${STRAY_METRES} m away, or over ${JOLT_METRES} m higher or lower.`,
    effect: 'Cars sink in there, are thrown into the air, or meet grass where road is drawn.',
    ...rebuild,
  },
  'ground/blurred-edge': {
    severity: 'warning',
    when: 'The tree answers with a close neighbour of another surface, or of a slightly different height.',
    effect: 'Cars meet a small bump, or a change of surface a little early.',
    ...rebuild,
  },
  'ground/two-levels': {
    severity: 'error',
    when: `Two triangles lie over one point, more than ${SAME_HEIGHT_METRES} m apart in height.`,
    effect: 'The game knows only one of them, so a car falls through a bridge or is thrown up onto it.',
    evidence: 'engine',
    remedy: 'Keep one level as ground, and only draw the other.',
  },
  'ground/overlap': {
    severity: 'warning',
    when: 'Two triangles of one height and different surfaces lie over one point.',
    effect: 'The game knows only one of them, and which one changes from place to place.',
    evidence: 'engine',
    remedy: 'Cut one away from under the other.',
  },
} as const;

/** What is wrong with the answer for a point of `triangle`, if anything. */
function faultOf(
  ground: Ground,
  triangle: number,
  x: number,
  z: number,
  seesOverlaps: boolean,
): [keyof typeof rules, string] | undefined {
  const answer = triangleAt(ground, x, z);
  if (answer < 0) return ['ground/hole', 'The tree finds no ground in this triangle.'];
  const { surfaces } = ground.triangles;
  const gap = Math.abs(planeHeight(ground, answer, x, z) - planeHeight(ground, triangle, x, z));
  if (gap <= SAME_HEIGHT_METRES && surfaces[answer] === surfaces[triangle]) return undefined;
  const other = `triangle ${answer} (surface ${surfaces[answer]}, ${gap.toFixed(2)} m away in height)`;
  const outside = distanceToTriangle(ground, answer, x, z);
  if (outside < EDGE_METRES) {
    if (!seesOverlaps) return undefined;
    return [gap > SAME_HEIGHT_METRES ? 'ground/two-levels' : 'ground/overlap', `It overlaps ${other}.`];
  }
  const isSlight = gap <= JOLT_METRES && outside <= STRAY_METRES;
  return [isSlight ? 'ground/blurred-edge' : 'ground/wrong-answer', `The tree answers with ${other}.`];
}

/** Whether a leaf gives the triangle's own surface and height, all over its piece of it. */
function isAlike(ground: Ground, triangle: number, { polygon, answer }: Piece): boolean {
  if (answer < 0 || ground.triangles.surfaces[answer] !== ground.triangles.surfaces[triangle]) return false;
  for (let i = 0; i < polygon.length; i += 2) {
    const [x, z] = [polygon[i], polygon[i + 1]];
    const gap = Math.abs(planeHeight(ground, answer, x, z) - planeHeight(ground, triangle, x, z));
    if (!(gap <= SAME_HEIGHT_METRES)) return false;
  }
  return true;
}

/** Points of a convex polygon, from its middle out toward each corner. */
function* pointsOver(polygon: Polygon2): Generator<[number, number]> {
  const [x, z] = middleOf(polygon);
  for (let step = 0; step < TRIES_PER_CORNER; step++) {
    const share = step / TRIES_PER_CORNER;
    for (let i = 0; i < (step === 0 ? 1 : polygon.length); i += 2)
      yield [x + share * (polygon[i] - x), z + share * (polygon[i + 1] - z)];
  }
}

/** The first error, or else warning, that the game's own search meets in these pieces of a triangle. */
function worstFault(ground: Ground, triangle: number, pieces: readonly Piece[]) {
  let worst;
  for (const { polygon } of pieces) {
    // An overlap is judged in its middle, and not at all where two edges or tips only just cross.
    let seesOverlaps = thicknessOf(polygon) > EDGE_METRES;
    for (const [x, z] of pointsOver(polygon)) {
      const fault = faultOf(ground, triangle, x, z, seesOverlaps);
      seesOverlaps = false;
      if (fault && rules[fault[0]].severity === 'error') return { fault, x, z };
      worst ??= fault && { fault, x, z };
    }
  }
  return worst;
}

// Each triangle goes down the tree whole, since no sample of points finds a wrong leaf that is a hairline.
export const groundAnswers = family(every(groundFormat), rules, ({ content: ground }, report) => {
  const count = ground.triangles.surfaces.length;
  let piecesLeft = PIECES_PER_TRIANGLE.usual * count;
  for (let triangle = 0; triangle < count; triangle++) {
    const core = coreOf(ground, triangle, EDGE_METRES);
    if (!core) continue;
    const pieces = piecesByLeaf(ground, core, Math.max(piecesLeft, PIECES_PER_TRIANGLE.least));
    piecesLeft -= pieces.length;
    const suspects = pieces.filter((piece) => piece.answer !== triangle && !isAlike(ground, triangle, piece));
    const worst = worstFault(ground, triangle, suspects);
    if (!worst) continue;
    const { fault, x, z } = worst;
    report(...fault, {
      field: `triangles[${triangle}]`,
      position: [x, planeHeight(ground, triangle, x, z), z],
    });
  }
});
