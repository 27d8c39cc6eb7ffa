import { planeHeight, triangleAt } from '../../engine/ground-query.ts';
import { type Ground, groundFormat } from '../../formats/viper/ground.ts';
import { depthInTriangle } from '../ground-cover.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** Nearer an edge than this, the game's rounding may rightly give the neighbour. */
const EDGE_METRES = 0.005;
const SAME_HEIGHT_METRES = 0.02;
const JOLT_METRES = 0.1;
const STRAY_METRES = 0.1;

/** The weights of the corners at each point tried: the middle, and well toward each corner. */
const SAMPLES = [
  [1 / 3, 1 / 3, 1 / 3],
  [0.8, 0.1, 0.1],
  [0.1, 0.8, 0.1],
  [0.1, 0.1, 0.8],
];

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

/** What is wrong with getting `answer` for a point of `triangle`, if anything. */
function faultOf(
  ground: Ground,
  triangle: number,
  answer: number,
  x: number,
  z: number,
): [keyof typeof rules, string] | undefined {
  if (answer < 0) return ['ground/hole', 'The tree finds no ground in this triangle.'];
  const { surfaces } = ground.triangles;
  const gap = Math.abs(planeHeight(ground, answer, x, z) - planeHeight(ground, triangle, x, z));
  if (gap <= SAME_HEIGHT_METRES && surfaces[answer] === surfaces[triangle]) return undefined;
  const other = `triangle ${answer} (surface ${surfaces[answer]}, ${gap.toFixed(2)} m away in height)`;
  const outside = -depthInTriangle(ground, answer, x, z);
  if (outside < EDGE_METRES) {
    return [gap > SAME_HEIGHT_METRES ? 'ground/two-levels' : 'ground/overlap', `It overlaps ${other}.`];
  }
  const isSlight = gap <= JOLT_METRES && outside <= STRAY_METRES;
  return [isSlight ? 'ground/blurred-edge' : 'ground/wrong-answer', `The tree answers with ${other}.`];
}

export const groundAnswers = family(every(groundFormat), rules, ({ content: ground }, report) => {
  const { vertices, surfaces } = ground.triangles;
  for (let triangle = 0, at = 0; triangle < surfaces.length; triangle++, at += 9) {
    for (let sample = 0; sample < SAMPLES.length; sample++) {
      const weights = SAMPLES[sample];
      const x = weights[0] * vertices[at] + weights[1] * vertices[at + 3] + weights[2] * vertices[at + 6];
      const z = weights[0] * vertices[at + 2] + weights[1] * vertices[at + 5] + weights[2] * vertices[at + 8];
      const answer = triangleAt(ground, x, z);
      if (answer === triangle || !(depthInTriangle(ground, triangle, x, z) > EDGE_METRES)) continue;
      const fault = faultOf(ground, triangle, answer, x, z);
      if (!fault) continue;
      report(...fault, {
        field: `triangles[${triangle}]`,
        position: [x, planeHeight(ground, triangle, x, z), z],
      });
      break;
    }
  }
});
