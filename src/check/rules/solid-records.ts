import { halfExtentsOf } from '../../engine/solid-query.ts';
import { type Solid, solidsFormat } from '../../formats/viper/solids.ts';
import { type Vec3, dot } from '../../geometry/vector.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const TOLERANCE = 0.01;
const differs = (a: number, b: number) => !(Math.abs(a - b) <= TOLERANCE);

/** A mirrored set of axes is fine: the shapes are symmetrical. */
const isSkewed = ({ axes }: Solid) =>
  axes.some((axis, i) => differs(dot(axis, axis), 1) || differs(dot(axis, axes[(i + 1) % 3]), 0));

const isFinite = (vector: Vec3) => Number.isFinite(vector[0] + vector[1] + vector[2]);

function shapeFault(solid: Solid): string | undefined {
  if (solid.kind === 'box' && solid.largestHalfExtent < Math.max(...solid.halfExtents) - TOLERANCE) {
    return 'Its largest half-extent is stored too small.';
  }
  if (solid.kind === 'sphere' && solid.localCentre.some((offset) => differs(offset, 0))) {
    return 'Its local centre is not zero.';
  }
  if (
    solid.kind === 'tube' &&
    [solid.firstCapRadius, solid.secondCapRadius].some((cap) => differs(cap, solid.radius))
  ) {
    return 'Its end caps do not have its radius.';
  }
  return undefined;
}

export const solidRecords = family(
  every(solidsFormat),
  {
    'solid/unknown-shape': {
      severity: 'error',
      when: 'A solid is not a box, a sphere or a tube.',
      effect: 'The game crashes as the track loads.',
      evidence: 'engine',
      remedy: 'Remove it, or correct its tag.',
      blocks: true,
    },
    'solid/not-finite': {
      severity: 'error',
      when: "A solid's place, axes or size is infinite or not a number.",
      effect: 'The physics breaks down for a car that is tested against it.',
      evidence: 'derived',
      remedy: 'Remove it, or correct the number.',
      blocks: true,
    },
    'solid/bad-frame': {
      severity: 'error',
      when: "A solid's axes are not of unit length and at right angles, or its size is negative.",
      effect: 'Cars are thrown back where nothing stands, or drive through it.',
      evidence: 'derived',
      remedy: 'Correct the field, or build the track again.',
    },
    'solid/misshapen': {
      severity: 'warning',
      when: "A solid's stored bound, local centre or end caps contradict its size.",
      effect: 'Cars hit it in the wrong place, or pass through parts of it.',
      evidence: 'engine',
      remedy: 'Correct the field, or build the track again.',
    },
  },
  ({ content: { solids } }, report) => {
    solids.forEach((solid, index) => {
      const field = `solids[${index}]`;
      if (solid.kind === 'unknown')
        return report('solid/unknown-shape', `Its tag is ${JSON.stringify(solid.tag)}.`, { field });
      const extents = halfExtentsOf(solid);
      if (!isFinite(solid.centre) || !isFinite(extents) || !solid.axes.every(isFinite)) {
        return report('solid/not-finite', 'It holds a number that is not finite.', { field });
      }
      const at = { field, position: solid.centre };
      if (isSkewed(solid)) return report('solid/bad-frame', 'Its axes are skewed or scaled.', at);
      if (extents.some((extent) => extent < 0))
        return report('solid/bad-frame', 'It has a negative size.', at);
      const fault = shapeFault(solid);
      if (fault) report('solid/misshapen', fault, at);
    });
  },
);
