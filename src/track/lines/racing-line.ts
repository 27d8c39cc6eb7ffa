import { type Steering, followLine } from '../../engine/follower.ts';
import { metresRightOf, pointOnLine } from '../../engine/line-query.ts';
import type { Line } from '../../formats/viper/line.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { evenlyRound } from '../../geometry/spline.ts';
import { type Vec2, curvatureThrough } from '../../geometry/vector.ts';
import { type Gate, leastCurvatureOffsets, pathThrough } from './least-curvature.ts';
import { FINE_SPACING_METRES, lineThrough } from './nodes.ts';
import type { Span } from './road.ts';

/** From the line to the edge of the road, before any allowance for cut corners. */
const EDGE_MARGIN_METRES = 1.25;
const NARROWEST_GATE_METRES = 0.1;
const REHEARSALS = 2;
/** How near the edge the middle of each kind of driver may come. The hard cutter may put two wheels off. */
const CLEARANCE_METRES: Record<Steering, number> = { pursuit: 0.9, direct: 0 };

/** Gives a line its target speeds. */
type Pacer = (line: Line) => Line;

function gatesOf(spans: readonly Span[]): Gate[] {
  const positionAt = (index: number) => spans[wrap(index, spans.length)].position;
  return spans.map(({ position, heading, left, right }, i) => {
    const margin = Math.min(EDGE_MARGIN_METRES, (right - left - NARROWEST_GATE_METRES) / 2);
    const gate = { position, heading, least: left + margin, most: right - margin };
    // Beyond the centre of a hairpin the gates cross, and the path would run backwards.
    const bend = curvatureThrough(positionAt(i - 1), position, positionAt(i + 1));
    if (bend !== 0) closeSide(gate, Math.sign(bend), 0.7 / bend);
    return gate;
  });
}

/** Brings a gate's right (1) or left (-1) side in to `limit`, as far as its other side allows. */
function closeSide(gate: Gate, side: number, limit: number): void {
  if (side > 0) gate.most = clamp(limit, gate.least + NARROWEST_GATE_METRES, gate.most);
  else gate.least = clamp(limit, gate.least, gate.most - NARROWEST_GATE_METRES);
}

/** How far to the right of the line a driver strays, on each segment. */
function strayings(line: Line, steering: Steering): number[] {
  const metresRight = line.nodes.map(() => 0);
  for (const { position, place } of followLine(line, steering).poses) {
    const stray = metresRightOf(pointOnLine(line, place), position);
    if (Math.abs(stray) > Math.abs(metresRight[place.segment])) metresRight[place.segment] = stray;
  }
  return metresRight;
}

/** Narrows the gates by as much as each driver overruns the road. Tells whether any did. */
function allowForCuts(spans: readonly Span[], gates: Gate[], offsets: Float64Array, paced: Pacer): boolean {
  const samples = evenlyRound(pathThrough(gates, offsets), FINE_SPACING_METRES);
  const line = paced(lineThrough(samples.map(({ position }) => position)));
  let isChanged = false;
  for (const steering of ['pursuit', 'direct'] as const) {
    const strays = strayings(line, steering);
    const clearance = CLEARANCE_METRES[steering];
    let segment = 0;
    spans.forEach(({ left, right }, i) => {
      while (samples[segment + 1]?.from < i) segment++;
      const driven = offsets[i] + strays[segment];
      const overrun = driven - clamp(driven, left + clearance, right - clearance);
      if (overrun === 0) return;
      closeSide(gates[i], Math.sign(overrun), offsets[i] - 1.1 * overrun);
      isChanged = true;
    });
  }
  return isChanged;
}

/**
 * The path of least curvature along the road. The AI steers at a point 20 m or more ahead, so it cuts
 * corners: the path is rehearsed with `paced` speeds, and moved in wherever a driver leaves the road.
 */
export function racingPath(spans: readonly Span[], paced: Pacer): Vec2[] {
  const gates = gatesOf(spans);
  let offsets = leastCurvatureOffsets(gates);
  for (let done = 0; done < REHEARSALS && allowForCuts(spans, gates, offsets, paced); done++) {
    offsets = leastCurvatureOffsets(gates);
  }
  return pathThrough(gates, offsets);
}
