import { action, advice } from '../../base/advice.ts';
import { figure } from '../../base/words.ts';
import { isOnRoad } from '../../engine/ground-query.ts';
import { type LapSample, driveLap } from '../../engine/test-lap.ts';
import type { Line, LineNode } from '../../formats/viper/line.ts';
import { planLength } from '../../geometry/vector.ts';
import { type Rules, family } from '../rule.ts';
import { type Track, wholeTrack } from '../track.ts';
import { remakeLines, roadCodeRemedy } from './remedies.ts';

/** Half a car, half an obstacle, and room for a driver who mismatches. */
const OBSTACLE_METRES = 3;
const DIRECTION_SAMPLES = 7;

function nodeNearest({ nodes }: Line, x: number, z: number): LineNode {
  let nearest = nodes[0];
  let least = Infinity;
  for (let i = 0; i < nodes.length; i++) {
    const gap = planLength(nodes[i].x - x, nodes[i].z - z);
    if (gap >= least) continue;
    nearest = nodes[i];
    least = gap;
  }
  return nearest;
}

/** Whether most of a racing line points against the centre line beside it. */
function runsAgainst(centre: Line, { nodes }: Line): boolean {
  let against = 0;
  for (let i = 0; i < DIRECTION_SAMPLES; i++) {
    const { x, z, tangentX, tangentZ } = nodes[Math.floor((i * nodes.length) / DIRECTION_SAMPLES)];
    const beside = nodeNearest(centre, x, z);
    if (beside.tangentX * tangentX + beside.tangentZ * tangentZ < 0) against++;
  }
  return against > DIRECTION_SAMPLES / 2;
}

/** The first sample of each unbroken run that `test` accepts. */
function onsets(samples: readonly LapSample[], test: (sample: LapSample) => boolean): LapSample[] {
  return samples.filter((sample, index) => test(sample) && !(index > 0 && test(samples[index - 1])));
}

const rules = {
  'ai/wrong-direction': {
    severity: 'error',
    when: 'A racing line runs against the direction of its race.',
    effect: 'AI cars turn round on the grid, and drive into the field.',
    evidence: 'derived',
    remedy: remakeLines,
  },
  'ai/line-off-road': {
    severity: 'error',
    when: 'Over a quarter of a racing line is off surface 0, as when it was made for another track.',
    effect: 'AI cars drive off the road, and never finish.',
    evidence: 'derived',
    remedy: advice`${remakeLines} ${roadCodeRemedy}`,
  },
  'ai/line-hits-solid': {
    severity: 'error',
    when: 'A car that is exactly on a racing line touches a wall or a fixed post.',
    effect: 'AI drivers do not steer round solids, so they crash there on every lap.',
    evidence: 'derived',
    remedy: advice`Move the solid back, or make the lines again with ${action('track lines')}.`,
  },
  'lap/off-road': {
    severity: 'warning',
    when: 'On the test lap, all four wheels leave surface 0.',
    effect: 'AI cars lose grip there, and slow ones spend 12 s recovering.',
    evidence: 'derived',
    remedy: 'Widen the road or ease the bend, give the racing surface code 0, or make the lines again.',
  },
  'lap/no-ground': {
    severity: 'warning',
    when: 'On the test lap, the car has no ground under it.',
    effect: 'AI cars fall off the track there.',
    evidence: 'derived',
    remedy: 'Add ground there, or make the lines again.',
  },
  'lap/hits-solid': {
    severity: 'warning',
    when: 'On the test lap, the car cuts a bend and touches a wall, or knocks a post over.',
    effect: 'AI drivers do not steer round solids, so they crash there.',
    evidence: 'derived',
    remedy: 'Move the solid back, or make the lines again.',
  },
  'lap/hits-obstacle': {
    severity: 'warning',
    when: `On the test lap, the car passes within ${OBSTACLE_METRES} m of an obstacle.`,
    effect: 'The stock game can crash when an AI car hits one.',
    evidence: 'reported',
    remedy: 'Move the obstacle off the racing line.',
  },
  'lap/unfinished': {
    severity: 'warning',
    when: 'On the test lap, the car loses the line or keeps circling.',
    effect: 'AI cars are unlikely to get past this place without a reset.',
    evidence: 'derived',
    remedy: remakeLines,
  },
} satisfies Rules;
type ReportRow = (code: keyof typeof rules, what: string, sample: LapSample) => void;

function findMishaps(samples: readonly LapSample[], reportRow: ReportRow): void {
  for (const sample of onsets(samples, ({ hasGround }) => !hasGround))
    reportRow('lap/no-ground', 'has no ground', sample);
  for (const sample of onsets(samples, ({ isOffRoad }) => isOffRoad)) {
    if (sample.hasGround) reportRow('lap/off-road', 'leaves the road', sample);
  }
  const blocks = onsets(samples, ({ solidOnLine }) => solidOnLine !== undefined);
  for (const sample of blocks) reportRow('ai/line-hits-solid', `hits solid ${sample.solidOnLine}`, sample);
  for (const sample of onsets(samples, ({ solid }) => solid !== undefined)) {
    if (blocks.some(({ solidOnLine }) => solidOnLine === sample.solid)) continue;
    reportRow('lap/hits-solid', `hits solid ${sample.solid}`, sample);
  }
}

function findObstacles(samples: readonly LapSample[], { objects = [] }: Track, reportRow: ReportRow): void {
  for (const obstacle of objects.filter((object) => object.kind === 'obstacle')) {
    const [x, z] = obstacle.position;
    const hit = samples.find(
      ({ position }) => planLength(position[0] - x, position[2] - z) < OBSTACLE_METRES,
    );
    if (hit) reportRow('lap/hits-obstacle', `passes within ${OBSTACLE_METRES} m of ${obstacle.model}`, hit);
  }
}

export const testLap = family(wholeTrack, rules, (track, report) => {
  const { ground } = track;
  for (const { when, centre, racing } of track.ways) {
    if (!racing) continue;
    const { line, member } = racing;
    if (runsAgainst(centre, line))
      report('ai/wrong-direction', `This line runs the wrong way${when}.`, { member });
    if (!ground) continue;
    const shareOffRoad = line.nodes.filter(({ x, z }) => !isOnRoad(ground, x, z)).length / line.nodes.length;
    if (shareOffRoad > 1 / 4) {
      report('ai/line-off-road', `${figure(100 * shareOffRoad)}% of this line is off the road.`, { member });
      continue;
    }

    const { samples, finished } = driveLap(line, { ...track, ground });
    const reportRow: ReportRow = (code, what, { metres, position }) =>
      report(code, `The test car ${what}, ${figure(metres)} m into the lap${when}.`, { member, position });
    findMishaps(samples, reportRow);
    findObstacles(samples, track, reportRow);
    const end = { member, position: samples.at(-1)?.position };
    if (!finished) report('lap/unfinished', `The test car does not get round${when}.`, end);
  }
});
