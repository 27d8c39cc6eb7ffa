// The lap of a TORCS track, from the straights and arcs in its XML (docs/formats/torcs.md).
import { sumBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type ParamSection, sectionIn } from '../../media/torcs-params.ts';

const SPACING_METRES = 3;
const MOST_STEPS = 1000;

interface Arc {
  metres: number;
  /** Radians to the left. */
  turn: number;
}

/** A bend whose radius changes is a row of equally long arcs. */
function arcsOf({ strings, numbers }: ParamSection, usualStepMetres = 0): Arc[] {
  if (strings.type === 'str') return [{ metres: numbers.lg ?? 0, turn: 0 }];
  if (strings.type !== 'lft' && strings.type !== 'rgt') return [];
  const { radius = 0, arc = 0, 'end radius': endRadius = radius } = numbers;
  const [side, metres] = [strings.type === 'lft' ? 1 : -1, (arc * (radius + endRadius)) / 2];
  const { 'profil steps': stated = 1, 'profil steps length': stepMetres = usualStepMetres } = numbers;
  const steps = Math.min(
    MOST_STEPS,
    Math.floor(stated === 1 && stepMetres > 0 ? metres / stepMetres + 1 : stated),
  );
  if (endRadius === radius || strings.profil === 'linear' || steps < 2)
    return [{ metres, turn: (side * metres) / radius }];
  const radii = Array.from(
    { length: steps },
    (_, step) => radius + ((endRadius - radius) * step) / (steps - 1),
  );
  const each = arc / sumBy(radii, (own) => 1 / own);
  return radii.map((own) => ({ metres: each, turn: (side * each) / own }));
}

/** The middle of the road in plan view. It starts at the origin, heading along +x. */
export function torcsCentreline(track: ParamSection): Vec3[] {
  const main = sectionIn(track, 'Main Track');
  const arcs = (sectionIn(main, 'Track Segments', 'segments')?.sections ?? [])
    .flatMap((segment) => arcsOf(segment, main?.numbers['profil steps length']))
    .filter(({ metres, turn }) => metres > 0 && Number.isFinite(turn));
  enforceLimit(
    'lapMetres',
    sumBy(arcs, ({ metres }) => metres),
  );
  const points: Vec3[] = [];
  let [x, z, heading] = [0, 0, 0];
  for (const { metres, turn } of arcs) {
    const steps = Math.ceil(metres / SPACING_METRES);
    const half = turn / steps / 2;
    const chord = (metres / steps) * (Math.sin(half) / half || 1);
    for (let step = 0; step < steps; step++, heading += 2 * half) {
      points.push([x, 0, z]);
      x += chord * Math.cos(heading + half);
      z += chord * Math.sin(heading + half);
    }
  }
  // Authors close the lap by eye, so the last straight may overshoot the start.
  while (points.length > 1 && points[points.length - 1][0] > -1) points.pop();
  return points;
}
