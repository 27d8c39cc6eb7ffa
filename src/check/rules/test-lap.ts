import { action, advice } from '../../base/advice.ts';
import { maxBy } from '../../base/collections.ts';
import { sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatNumber } from '../../base/words.ts';
import { isOnRoad, onGround } from '../../engine/ground-query.ts';
import type { IncidentKind } from '../../engine/race/incidents.ts';
import { type Lap, driveLap } from '../../engine/race/test-lap.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Line } from '../../formats/viper/line.ts';
import { type Vec3, planLength } from '../../geometry/vector.ts';
import { isError } from '../finding.ts';
import { footingAt, isInSolid } from '../footing.ts';
import { samplesAlong } from '../line-samples.ts';
import { type Rules, family } from '../rule.ts';
import { type Track, wholeTrack } from '../track.ts';
import { remakeLines, roadCodeRemedy } from './remedies.ts';

/** Half a car, half an obstacle, and room for a driver who strays. */
const OBSTACLE_METRES = 3;
/** Less than a car is wide, so that no wall is jumped. */
const PROBE_SPACING_METRES = 1.5;
/** What follows a mishap so soon comes of it, and is not reported. */
const AFTERMATH_SECONDS = 15;
const DIRECTION_SAMPLES = 7;

/** Whether most of a racing line points against the centre line beside it. */
function runsAgainst(centre: Line, { nodes }: Line): boolean {
  let against = 0;
  for (let i = 0; i < DIRECTION_SAMPLES; i++) {
    const { x, z, tangentX, tangentZ } = nodes[Math.floor((i * nodes.length) / DIRECTION_SAMPLES)];
    const beside = maxBy(centre.nodes, (node) => -planLength(node.x - x, node.z - z));
    if (beside.tangentX * tangentX + beside.tangentZ * tangentZ < 0) against++;
  }
  return against > DIRECTION_SAMPLES / 2;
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
    when: 'All four wheels leave surface 0.',
    effect: 'AI cars lose grip there, and slow ones spend 12 s recovering.',
    evidence: 'derived',
    remedy: 'Widen the road or ease the bend, give the racing surface code 0, or make the lines again.',
  },
  'lap/no-ground': {
    severity: 'warning',
    when: 'The car has no ground under it.',
    effect: 'AI cars fall off the track there.',
    evidence: 'derived',
    remedy: 'Add ground there, or make the lines again.',
  },
  'lap/hits-solid': {
    severity: 'warning',
    when: 'The car touches a wall, or knocks a post over.',
    effect: 'AI drivers do not steer round solids, so they crash there.',
    evidence: 'derived',
    remedy: 'Move the solid back, or make the lines again.',
  },
  'lap/loses-control': {
    severity: 'warning',
    when: 'The car spins, rolls or is reset.',
    effect: 'AI cars come to grief there on most laps.',
    evidence: 'derived',
    remedy: advice`${action('race')} gives the likely cause. ${remakeLines}`,
  },
  'lap/hits-obstacle': {
    severity: 'warning',
    when: `The car passes within ${OBSTACLE_METRES} m of an obstacle.`,
    effect: 'The stock game can crash when an AI car hits one.',
    evidence: 'reported',
    remedy: 'Move the obstacle off the racing line.',
  },
  'lap/unfinished': {
    severity: 'warning',
    when: 'The car gets no further for a minute.',
    effect: 'AI cars are unlikely to finish.',
    evidence: 'derived',
    remedy: remakeLines,
  },
} satisfies Rules;
type Code = keyof typeof rules;
type ReportAt = (code: Code, what: string, where: { metres: number; position: Vec3 }) => void;

const MISHAPS: Partial<Record<IncidentKind, [Code, string]>> = {
  'off-road': ['lap/off-road', 'leaves the road'],
  wall: ['lap/hits-solid', 'hits solid'],
  post: ['lap/hits-solid', 'knocks over solid'],
  spin: ['lap/loses-control', 'spins'],
  roll: ['lap/loses-control', 'rolls'],
  reset: ['lap/loses-control', 'is reset'],
};

/** Tells whether a car that is exactly on the line would touch any. */
function findSolidsOnLine(line: Line, track: Track, reportAt: ReportAt): boolean {
  const samples = samplesAlong(line, PROBE_SPACING_METRES);
  const isBlocked = samples.map(({ x, z }) => {
    const footing = footingAt(track, x, z);
    return footing === 'no-ground' ? isInSolid(track, x, 0, z) : footing === 'solid';
  });
  if (!isBlocked.includes(true)) return false;
  samples.forEach(({ x, z, metres }, i) => {
    if (!isBlocked[i] || isBlocked[i - 1]) return;
    const position = onGround(track.ground, [x, z]);
    reportAt('ai/line-hits-solid', 'The line runs into a solid', { metres, position });
  });
  return true;
}

function findMishaps(
  { incidents, samples, finished }: Lap,
  { objects = [] }: Track,
  reportAt: ReportAt,
): void {
  const mishaps = incidents.filter(({ kind }) => kind in MISHAPS);
  mishaps.forEach((incident, i) => {
    const { kind, cause, index, seconds } = incident;
    const mishap = MISHAPS[kind];
    if (!mishap || (i > 0 && seconds - mishaps[i - 1].seconds < AFTERMATH_SECONDS)) return;
    if (cause === 'no-ground') reportAt('lap/no-ground', 'The test car has no ground', incident);
    else reportAt(mishap[0], ['The test car', mishap[1], index ?? []].flat().join(' '), incident);
  });
  const end = incidents.at(-1) ?? samples.at(-1);
  if (!finished && end) reportAt('lap/unfinished', 'The test car gets no further', end);

  // After a mishap the car is not where a driver would be.
  if (mishaps.length > 0) return;
  for (const obstacle of objects.filter((object) => object.kind === 'obstacle')) {
    const [x, z] = obstacle.position;
    const hit = samples.find(
      ({ position }) => planLength(position[0] - x, position[2] - z) < OBSTACLE_METRES,
    );
    if (hit)
      reportAt(
        'lap/hits-obstacle',
        `The test car passes within ${OBSTACLE_METRES} m of ${obstacle.model}`,
        hit,
      );
  }
}

export const testLap = family(wholeTrack, rules, (track, report, { options, findings }) => {
  const { ground, solids } = track;
  // A set-up with a fault of its own would say nothing about the line.
  const isSetupBroken = findings.all().some(({ member = '' }) => sameName(member, trackMembers.aiSetup));
  const aiSetup = isSetupBroken ? undefined : track.aiSetup;
  const isRoadBroken = findings.all().some((finding) => isError(finding) && finding.code.startsWith('road/'));
  track.ways.forEach(({ when, centre, racing }, way) => {
    if (!racing) return;
    const { line, member } = racing;
    if (runsAgainst(centre, line))
      return report('ai/wrong-direction', `This line runs the wrong way${when}.`, { member });
    if (!ground) return;
    const shareOffRoad = line.nodes.filter(({ x, z }) => !isOnRoad(ground, x, z)).length / line.nodes.length;
    if (shareOffRoad > 1 / 4)
      return report(
        'ai/line-off-road',
        `${formatNumber(100 * shareOffRoad)}% of this line is off the road.`,
        {
          member,
        },
      );

    const reportAt: ReportAt = (code, what, { metres, position }) =>
      report(code, `${what}, ${formatNumber(metres)} m into the lap${when}.`, { member, position });
    if (findSolidsOnLine(line, track, reportAt) || isRoadBroken) return;
    // A line that the simulator refuses has a finding of its own.
    const lap =
      options.testLaps?.[way] ?? unlessRefused(() => driveLap(line, { ground, solids, centre, aiSetup }));
    if (lap) findMishaps(lap, track, reportAt);
  });
});
