import { action, advice } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type Ground, groundFormat } from '../../formats/viper/ground.ts';
import { pointAt } from '../../geometry/vector.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const OFF_PLANE_METRES = 0.05;
const CONTACT_CODES = [109, 110];

/** Shipped tracks have a few vertical faces, whose normals lean a hair either way. */
const FACING_DOWN = -0.001;

function planeFault(
  { normals, offsets, vertices }: Ground['triangles'],
  triangle: number,
): string | undefined {
  const x = normals[3 * triangle];
  const y = normals[3 * triangle + 1];
  const z = normals[3 * triangle + 2];
  const size = Math.sqrt(x * x + y * y + z * z);
  // The game treats a zero normal as no ground; `ground/hole` reports it where that matters.
  if (size === 0) return undefined;
  if (!(Math.abs(size - 1) < 0.01)) return `Its normal is ${size.toFixed(2)} long.`;
  if (y < FACING_DOWN) return 'Its normal points down.';
  for (let at = 9 * triangle; at < 9 * triangle + 9; at += 3) {
    const gap = Math.abs(x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2] + offsets[triangle]);
    if (!(gap < OFF_PLANE_METRES)) return `Its plane is ${gap.toFixed(2)} m from one of its corners.`;
  }
  return undefined;
}

export const groundPlanes = family(
  every(groundFormat),
  {
    'ground/bad-plane': {
      severity: 'error',
      when: "A triangle's stored plane faces down, is not of unit length, or misses its corners.",
      effect: 'Wheels find no support there, or find it at the wrong height.',
      evidence: 'engine',
      remedy: 'Work the planes out again from the corners.',
      fix: 'safe',
      blocks: true,
    },
    'ground/contact-code': {
      severity: 'warning',
      when: 'A triangle has surface code 109 or 110.',
      effect: 'The game takes touching it for hitting a car or a wall.',
      evidence: 'engine',
      remedy: advice`Give it another code, with ${action('track surface')}.`,
    },
    'ground/many-triangles': {
      severity: 'note',
      when: `The ground has over twice the ${formatNumber(gameLimits.advisedGroundTriangles)} triangles of the largest shipped track.`,
      effect: 'The game has no limit on them, but so many are not known to have been raced.',
      evidence: 'reported',
      remedy: 'Use fewer if the track fails to load.',
    },
  },
  ({ content: { triangles } }, report) => {
    const { surfaces, vertices } = triangles;
    const at = (triangle: number) => {
      const corner = pointAt(vertices, 3 * triangle);
      return {
        field: `triangles[${triangle}]`,
        position: corner.every(Number.isFinite) ? corner : undefined,
      };
    };
    surfaces.forEach((code, triangle) => {
      const fault = planeFault(triangles, triangle);
      if (fault) report('ground/bad-plane', fault, at(triangle));
      if (CONTACT_CODES.includes(code)) report('ground/contact-code', `Its code is ${code}.`, at(triangle));
    });
    if (surfaces.length > 2 * gameLimits.advisedGroundTriangles) {
      report('ground/many-triangles', `It has ${formatNumber(surfaces.length)} triangles.`);
    }
  },
);
