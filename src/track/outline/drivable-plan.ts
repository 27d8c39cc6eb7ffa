// The lap in plan view, changed by what it takes to have room for cars in its corners and for the land between its legs.
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { planDistance } from '../../geometry/polyline.ts';
import { largest } from '../../geometry/series.ts';
import type { Points } from '../centreline/drawing.ts';
import { TERRACINGS, type Terracing } from './levelling.ts';
import { type Neighbours, findNeighbours } from './neighbours.ts';
import { needsWalls, separateLegs } from './parting.ts';
import type { OutlineSettings } from './settings.ts';
import { styles } from './styles.ts';
import { noteTightCorners, withRoomInCorners, withSlopingCornersEased } from './tight-corners.ts';

interface Plan {
  loop: Points;
  neighbours: Neighbours[];
}

/** Easing a hairpin takes it towards the next leg, and parting legs may tighten it, so the two are done in turn. */
const PASSES = 2;

const reshaped = (plan: Plan, loop: Points): Plan =>
  loop === plan.loop ? plan : { loop, neighbours: findNeighbours(loop) };

function noteMove(before: Points, after: Points, reporter: Reporter): void {
  const index = indexPoints(before);
  const metres = largest(after.map((point) => planDistance(point, before[index.nearest(point) ?? 0])));
  reporter.note(
    `Moved the road sideways by up to ${formatNumber(metres, 1)} m, where two parts of the lap would be too close or a corner too tight for its slope.`,
    { code: 'outline/legs-parted' },
  );
}

export function drivablePlan(
  given: Plan,
  { style, corners }: Pick<OutlineSettings, 'style' | 'corners'>,
  reporter: Reporter,
): Plan & { terracing: Terracing } {
  const isKept = corners === 'keep';
  if (isKept) noteTightCorners(given.loop, reporter);
  const widened = isKept ? given : reshaped(given, withRoomInCorners(given.loop, reporter));
  const { isMountain } = styles[style];
  const terracing =
    TERRACINGS[isMountain ? 'mountain' : needsWalls(widened.loop, widened.neighbours) ? 'walls' : 'banks'];
  let plan = isKept ? given : reshaped(widened, withSlopingCornersEased(widened.loop));
  for (let pass = 0; pass < PASSES; pass++) {
    const parted = separateLegs(plan.loop, plan.neighbours, terracing);
    if (parted === plan.loop) break;
    plan = reshaped(plan, withSlopingCornersEased(parted));
  }
  if (plan !== widened) noteMove(widened.loop, plan.loop, reporter);
  return { ...plan, terracing };
}
