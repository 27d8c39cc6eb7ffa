// Telling the shake of a GPS receiver or a hand from the shape of the road, and removing it.
import {
  blend,
  fairedLoop,
  loopLength,
  loopTurns,
  pathLength,
  planDirection,
  planDistance,
  resampledLoop,
  sizeOf,
  turnBetween,
} from '../../geometry/polyline.ts';
import { smoothStep, wrap } from '../../geometry/scalar.ts';
import { blurred, dilated, median } from '../../geometry/series.ts';
import { SPACING_METRES } from './dimensions.ts';
import { type OutlinePoint, type Points, stepsOf, withoutRepeats } from './drawing.ts';

/** Fewer points than this are a sketch, in which every zigzag is meant. */
const LEAST_NOISY_POINTS = 100;

const LEAST_JITTER_METRES = 0.03;
const LONGEST_WANDER_METRES = 25;

/** About 115 degrees, as `turnBetween` measures. */
const REVERSAL_TURN = 1.7;

/** A road keeps turning one way for many points; noise changes side at most of them. */
function zigzags(allTurns: readonly number[]): boolean {
  // Rounded coordinates step along a grid, with exact straights between the steps.
  const turns = allTurns.filter((turn) => Math.abs(turn) > 1e-6);
  const changes = turns.filter((turn, i) => turn * turns[i - 1] < 0).length;
  return turns.length >= LEAST_NOISY_POINTS && changes > 0.4 * turns.length;
}

/** Whether the points leap to and fro across the circuit, as when a table has been sorted. */
export function isJumbled(points: Points): boolean {
  const reversals = loopTurns(points).filter((turn) => Math.abs(turn) > REVERSAL_TURN).length;
  return (
    reversals > Math.max(10, points.length / 5) && pathLength(points) / points.length > sizeOf(points) / 20
  );
}

/** Drops lone fixes that jump away and back. Unlike at a hairpin, the line then carries on as it was. */
function withoutSpikes(points: Points): Points {
  if (points.length < LEAST_NOISY_POINTS) return points;
  const steps = points.slice(1).map((point, i) => planDirection(points[i], point));
  const turn = (from: number, to: number) => Math.abs(turnBetween(steps[from], steps[to]));
  const widestBase = 5 * median(stepsOf(points));
  const isSpike = (i: number) =>
    turn(i - 1, i) > REVERSAL_TURN &&
    turn(i - 2, i + 1) < 1.2 &&
    planDistance(points[i - 1], points[i + 1]) < widestBase;
  return points.filter((_, i) => i < 2 || i >= points.length - 2 || !isSpike(i));
}

/** Replaces each cluster of points, as where the car stood still, with its middle. */
function mergeClusters(points: Points, radius: number): Points {
  const middles = [points[0]];
  let members = 1;
  for (const point of points.slice(1)) {
    const last = middles.length - 1;
    if (planDistance(middles[last], point) < radius)
      middles[last] = blend(middles[last], point, 1 / ++members);
    else [middles[last + 1], members] = [point, 1];
  }
  return middles;
}

/** Thins a trace until its points advance further than they shake, so that lengths and headings mean something. */
export function decimatedTrace(trace: Points): OutlinePoint[] {
  let points: Points = withoutRepeats(trace);

  for (let turns = loopTurns(points); zigzags(turns); turns = loopTurns(points)) {
    const step = median(stepsOf(points));
    const isWild = median(turns.map(Math.abs)) > 0.35;
    const fewer = mergeClusters(withoutSpikes(points), isWild ? 1.5 * step : 0.6 * step);
    const isDone = !isWild || fewer.length === points.length;
    points = withoutRepeats(fewer);
    if (isDone) break;
  }
  return withoutRepeats(withoutSpikes(points));
}

/** How far each point typically lies from a smooth line through its neighbours; 0 when they do not zigzag. */
function noiseMetresOf(loop: Points): number {
  const turns = loopTurns(loop);
  if (!zigzags(turns)) return 0;
  const at = (i: number) => turns[wrap(i, turns.length)];
  const kinks = turns.map((turn, i) => Math.abs(turn - (at(i - 1) + at(i + 1)) / 2));
  // For random errors, the median kink over one step is 2.8 standard deviations.
  return (median(kinks) * median(stepsOf(loop))) / 2.8;
}

interface Jitter {
  /** How far the points typically stray sideways from the road. */
  metres: number;
  /** How far apart two points are whose errors have nothing to do with each other. */
  stepMetres: number;
}

/** A receiver's error wanders, so neighbouring fixes share most of it, and it shows only over longer steps. */
export function jitterOf(loop: Points): Jitter | undefined {
  const step = loopLength(loop) / loop.length;
  let jitter = { metres: noiseMetresOf(loop), stepMetres: step };
  if (jitter.metres < LEAST_JITTER_METRES) return undefined;
  for (let stride = 2; stride * step <= LONGEST_WANDER_METRES; stride *= 2) {
    const metres = noiseMetresOf(loop.filter((_, i) => i % stride === 0));
    // A steeper rise than a random walk's is the shape of the road.
    if (metres > 1.15 * jitter.metres && metres < 2 * jitter.metres)
      jitter = { metres, stepMetres: stride * step };
    else break;
  }
  return jitter;
}

/** Smooths widely where that moves the line no further than the jitter did, and narrowly in real corners. */
export function withoutJitter(loop: Points, { metres: jitter, stepMetres }: Jitter): OutlinePoint[] {
  // Wide enough to leave wiggles with a radius of about a kilometre.
  const spread = Math.min(40, Math.fround((900 * jitter * Math.sqrt(stepMetres)) ** 0.4)) / SPACING_METRES;
  const even = resampledLoop(loop, SPACING_METRES);
  const [narrow, wide] = [fairedLoop(even, spread / 2.2), fairedLoop(even, spread)];
  const isCorner = wide.map((point, i) =>
    smoothStep(0.9 * jitter, 1.8 * jitter, planDistance(point, narrow[i])),
  );
  const shares = blurred(dilated(isCorner, Math.round(spread)), spread / 2);
  return wide.map((point, i) => blend(point, narrow[i], shares[i]));
}
