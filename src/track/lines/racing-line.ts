import { type Steering, followLine } from '../../engine/follower.ts';
import { besideLine } from '../../engine/line-query.ts';
import type { Line } from '../../formats/viper/line.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { curvatureThrough, evenlyRound } from '../../geometry/smooth-loop.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { type Gate, leastCurvatureOffsets } from './least-curvature.ts';
import { NODE_SPACING_METRES, lineThrough } from './nodes.ts';
import type { Span } from './road.ts';

/** From the line to the edge of the road, before any allowance for cut corners. */
const EDGE_MARGIN_METRES = 1.5;
const NARROWEST_GATE_METRES = 0.1;
const REHEARSALS = 2;
/** How near the edge the middle of each kind of driver may come. The hard cutter may put two wheels off. */
const CLEARANCE_METRES: Record<Steering, number> = { pursuit: 0.9, direct: 0 };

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

/** Where a driver crosses each span, in metres to the right of the centre line. */
function crossings(spans: readonly Span[], line: Line, steering: Steering): number[] {
  const offsets = spans.map(() => NaN);
  let next = 1;
  for (const {
    position: [x, z],
  } of followLine(line, steering).poses) {
    for (; next <= spans.length; next++) {
      const { position, heading } = spans[next % spans.length];
      if ((x - position[0]) * heading[0] + (z - position[1]) * heading[1] < 0) break;
      offsets[next % spans.length] = (x - position[0]) * heading[1] - (z - position[1]) * heading[0];
    }
  }
  return offsets;
}

/** Narrows the gates by as much as each driver overruns the road. Tells whether any did. */
function allowForCuts(spans: readonly Span[], gates: Gate[], offsets: number[], line: Line): boolean {
  let isChanged = false;
  for (const steering of ['pursuit', 'direct'] as const) {
    crossings(spans, line, steering).forEach((driven, i) => {
      const clearance = CLEARANCE_METRES[steering];
      const overrun = driven - clamp(driven, spans[i].left + clearance, spans[i].right - clearance);
      if (!overrun) return;
      closeSide(gates[i], Math.sign(overrun), offsets[i] - 1.2 * overrun);
      isChanged = true;
    });
  }
  return isChanged;
}

/**
 * The path of least curvature along the road. The AI steers at a point 20 m or more ahead, so it cuts
 * corners: the path is rehearsed with `paced` speeds, and moved in wherever a driver leaves the road.
 */
export function racingPath(spans: readonly Span[], paced: (line: Line) => Line): Vec2[] {
  const gates = gatesOf(spans);
  for (let rehearsal = 0; ; rehearsal++) {
    const offsets = leastCurvatureOffsets(gates);
    const path = gates.map((gate, i) => besideLine(gate, offsets[i]));
    if (rehearsal === REHEARSALS) return path;
    const line = paced(lineThrough(evenlyRound(path, NODE_SPACING_METRES).map(({ position }) => position)));
    if (!allowForCuts(spans, gates, offsets, line)) return path;
  }
}
