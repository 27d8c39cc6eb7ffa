import { clamp, mix, wrap } from '../../geometry/scalar.ts';
import { windowMeans } from '../../geometry/series.ts';
import { type Vec2, curvatureThrough } from '../../geometry/vector.ts';
import { type Gate, leastCurvatureOffsets, pathThrough } from './least-curvature.ts';
import { HAIRPIN_METRES } from './road-limits.ts';
import type { Span } from './road.ts';

/** From the line to the edge of the road, before any allowance for cut corners. */
const EDGE_MARGIN_METRES = 1.05;
/** How many spans past a bend its exit lies, and the metres left free there for each unit of its curvature. */
const EXIT_SPANS = [3, 4, 5, 6, 7];
const EXIT_ROOM = 26;
const NARROWEST_GATE_METRES = 0.1;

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

/** The path of least curvature along the road, which can be moved in wherever a driver would leave it. */
export class RacingPath {
  /** From the centre line, at each span. */
  offsets: Float64Array;
  readonly #gates: Gate[];

  constructor(spans: readonly Span[]) {
    this.#gates = gatesOf(spans);
    this.offsets = leastCurvatureOffsets(this.#gates);
  }

  /** One for each span. */
  get points(): Vec2[] {
    return pathThrough(this.#gates, this.offsets);
  }

  /** Cars leave a tight bend at full throttle and run wide, so the path gets a later apex and keeps off that edge. */
  delayApexes(): void {
    const { points } = this;
    const at = (index: number) => points[wrap(index, points.length)];
    const bends = points.map((point, i) => curvatureThrough(at(i - 1), point, at(i + 1)));
    const sustained = windowMeans(bends, 3);
    this.#gates.forEach((gate, i) => {
      const side = Math.sign(sustained[i]);
      // A hairpin is taken away from its inner edge, which gives the car a wider turn.
      if (Math.abs(sustained[i]) > 1 / HAIRPIN_METRES)
        return closeSide(gate, side, mix(gate.least, gate.most, 0.5 + 0.1 * side));
      const before = EXIT_SPANS.map((back) => bends[wrap(i - back, bends.length)]);
      const bend = before.reduce((a, b) => (Math.abs(a) > Math.abs(b) ? a : b));
      const room = Math.min(EXIT_ROOM * Math.abs(bend), 0.3 * (gate.most - gate.least));
      closeSide(gate, -Math.sign(bend), bend > 0 ? gate.least + room : gate.most - room);
    });
    this.offsets = leastCurvatureOffsets(this.#gates);
  }

  /** `overruns` say by how much the driver is too far to the right at each span; negative is to the left. */
  moveIn(overruns: readonly number[]): void {
    if (overruns.every((overrun) => overrun === 0)) return;
    overruns.forEach((overrun, i) => {
      if (overrun !== 0) closeSide(this.#gates[i], Math.sign(overrun), this.offsets[i] - 1.1 * overrun);
    });
    this.offsets = leastCurvatureOffsets(this.#gates);
  }
}
