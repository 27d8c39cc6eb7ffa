import type { IncidentKind } from '../../engine/race/incidents.ts';
import type { Lap } from '../../engine/race/test-lap.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import type { Span } from './road.ts';

/** From the middle of the car to the road's edge: what is aimed for, also inside a bend, and the least that passes. */
const CLEARANCE_METRES = { wanted: 1, inside: 0.55, least: 0.2 };
/** The driver does not brake on three wheels, and is reset after 8 s on them. */
const MOST_LIFTED_SECONDS = 4;
/** Under this, a car that runs wide is in a hairpin, and has turned in too soon. */
const HAIRPIN_SPEED = 16;
const MISHAPS: readonly IncidentKind[] = ['wall', 'post', 'spin', 'roll', 'reset', 'retired'];

/** What a rehearsed lap asks for, at each span. */
export interface LapFaults {
  /** How far the line is too far to the right; negative is to the left. */
  overruns: number[];
  /** What the speed should be multiplied by. */
  slowings: number[];
  /** 0 for a clean lap. */
  score: number;
}

const overrunOf = ({ left, right }: Span, offset: number, clearance: number) =>
  offset - clamp(offset, left + clearance, right - clearance);

/** `spanAt` gives the span that lies so many metres along the centre line. */
export function faultsOf(
  { samples, incidents }: Lap,
  spans: readonly Span[],
  spanAt: (metres: number) => number,
): LapFaults {
  const overruns = spans.map(() => 0);
  const slowings = spans.map(() => 1);
  let score = 0;
  const between = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, i) => wrap(first + i, spans.length));
  const slowBefore = (span: number, factor: number) => {
    for (const i of between(span - 14, span + 2)) slowings[i] = Math.min(factor, slowings[i]);
  };
  const move = (first: number, last: number, overrun: number) => {
    for (const i of between(first, last))
      if (Math.abs(overrun) > Math.abs(overruns[i])) overruns[i] = overrun;
  };

  let lastOnFourWheels = samples[0];
  samples.forEach((sample, index) => {
    const { centreMetres, offset, heading, speed, seconds } = sample;
    if (sample.wheelsDown === 4) lastOnFourWheels = sample;
    // What follows a mishap says nothing about the line.
    if (sample.isRecovering && samples.at(index - 5)?.isRecovering) return;
    const span = spanAt(centreMetres);
    const overrun = overrunOf(spans[span], offset, CLEARANCE_METRES.wanted);
    const isLifted = seconds - lastOnFourWheels.seconds > MOST_LIFTED_SECONDS;
    if (overrun === 0 && !isLifted) return;

    const beyond = Math.abs(overrunOf(spans[span], offset, CLEARANCE_METRES.least));
    const earlier = samples.at(index - 10)?.heading ?? heading;
    const isWide = (heading[0] * earlier[1] - heading[1] * earlier[0]) * overrun < 0;
    score += beyond + (isLifted ? 0.1 : 0);
    if (isLifted || (isWide && beyond > 0)) {
      slowBefore(span, 0.9);
      slowBefore(spanAt(lastOnFourWheels.centreMetres), 0.9);
    }
    if (!isWide) move(span, span + 1, overrunOf(spans[span], offset, CLEARANCE_METRES.inside));
    else if (speed >= HAIRPIN_SPEED) move(span, span, overrun);
    else if (beyond > 0) move(span - 7, span - 4, -0.7 * overrun);
  });
  for (const { kind, metres } of incidents) {
    if (!MISHAPS.includes(kind)) continue;
    slowBefore(spanAt(metres), 0.85);
    score += 100;
  }
  return { overruns, slowings, score };
}
