import { advice } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { GRID_ZONE, gridSlotMetres, gridSlots, recoveryOffset, resetOffset } from '../../engine/grid.ts';
import { onGround } from '../../engine/ground-query.ts';
import { claims, hasWidth, placeAtDistance } from '../../engine/line-query.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { footingAt, footingWords } from '../footing.ts';
import { type LineSample, samplesAlong } from '../line-samples.ts';
import { type Report, type Rules, family } from '../rule.ts';
import { type Track, type Way, wholeTrack } from '../track.ts';
import { remakeLines, roadCodeRemedy } from './remedies.ts';

const member = trackMembers.centre;

const rules = {
  'grid/blocked': {
    severity: 'error',
    when: 'A place on the grid, in either direction, has no ground, is on water or is in a solid.',
    effect: 'The car that starts there falls, floats or is stuck.',
    evidence: 'derived',
    remedy: 'Keep the road clear and 10 m wide for 253 m on both sides of the start line, or move the line.',
  },
  'grid/off-road': {
    severity: 'error',
    when: 'A place on the grid is not on surface 0.',
    effect: 'An AI car there counts as off the road, and starts with a recovery of 12 s.',
    evidence: 'derived',
    remedy: advice`Make the road 10 m wide for 253 m on both sides of the start line. ${roadCodeRemedy}`,
  },
  'grid/outside-last-sector': {
    severity: 'warning',
    when: 'A place on the grid is not in the last sector.',
    effect: 'That car records a split before it starts, and may have its laps miscounted.',
    evidence: 'derived',
    remedy:
      'Race with fewer cars, or make the first and last sectors 253 m long, which takes a lap of 510 m.',
  },
  'grid/short-stage': {
    severity: 'note',
    when: 'A track laid out as a stage, with two sectors on a lap long enough for three, has a first sector too short for the grid of a reversed race.',
    effect: 'That car would record a split before it starts. A forward race is not affected.',
    evidence: 'derived',
    remedy: 'Race it forward, or reversed with fewer cars.',
  },
  'grid/unclaimed': {
    severity: 'error',
    when: "No segment of the AI's line has a grid place or reset point beside it.",
    effect: 'The game crashes when an AI car is put there.',
    evidence: 'engine',
    remedy: remakeLines,
  },
  'reset/blocked': {
    severity: 'error',
    when: 'A reset car is put down, or a recovering AI car aims, where there is no ground, water or a solid.',
    effect: 'The car falls or is stuck, is reset to the same place, and so on.',
    evidence: 'derived',
    remedy: "Make the centre line's width that of the road, or clear the place.",
  },
  'reset/off-road': {
    severity: 'error',
    when: 'A reset car is put down, or a recovering AI car aims, off surface 0.',
    effect: 'An AI car there counts as off the road, so it goes from one recovery into the next.',
    evidence: 'derived',
    remedy: advice`Make the centre line's width that of the road. ${roadCodeRemedy}`,
  },
} satisfies Rules;
type Code = keyof typeof rules;

/** Tells whether a line claims a point. Points come in order, so the search starts at the last answer. */
function claimTest(line: Line): (x: number, z: number) => boolean {
  const count = line.nodes.length;
  let segment = 0;
  return (x, z) => {
    for (let tried = 0; tried < count; tried++, segment = (segment + 1) % count) {
      if (claims(line, segment, x, z)) return true;
    }
    return false;
  };
}

/** No file says that it is a stage, but a circuit this long is given three sectors. */
const isStage = (centre: Line): boolean =>
  centre.nodes.every(({ sector }) => sector <= 2) && lapLength(centre) > 3 * GRID_ZONE.lengthMetres;

function inspectGrid(track: Track, { when, centre, racing }: Way, report: Report<Code>): void {
  const isStageReversed = centre !== track.centre && isStage(centre);
  const isClaimed = racing && claimTest(racing.line);
  const lastSector = centre.nodes[centre.nodes.length - 1].sector;
  gridSlots(centre).forEach(({ position }, car) => {
    const at = { member, position: onGround(track.ground, position) };
    const slot = `Grid place ${car + 1}${when}`;
    const footing = footingAt(track, ...position);
    if (footing !== 'road') {
      report(
        footing === 'off-road' ? 'grid/off-road' : 'grid/blocked',
        `${slot} ${footingWords[footing]}.`,
        at,
      );
    }
    if (isClaimed?.(...position) === false)
      report('grid/unclaimed', `${slot} is not claimed.`, { ...at, member: racing?.member });
    const behind = gridSlotMetres(car);
    if (
      behind >= lapLength(centre) ||
      centre.nodes[placeAtDistance(centre, -behind).segment].sector !== lastSector
    ) {
      report(
        isStageReversed ? 'grid/short-stage' : 'grid/outside-last-sector',
        `${slot} is ${behind} m behind the line, before the last sector starts.`,
        at,
      );
    }
  });
}

/** A car may be reset anywhere, and no wall fits between two bodies this far apart. */
const RESET_SPACING_METRES = 1.5;

function inspectResets(track: Track, { when, centre, racing }: Way, report: Report<Code>): void {
  const isClaimed = racing && claimTest(racing.line);
  function hasFooting(name: 'reset' | 'recovery', sample: LineSample, metresRight: number): boolean {
    const x = sample.x + metresRight * sample.rightX;
    const z = sample.z + metresRight * sample.rightZ;
    const footing = footingAt(track, x, z);
    const isUnclaimed = name === 'reset' && isClaimed?.(x, z) === false;
    if (footing === 'road' && !isUnclaimed) return true;

    const subject = `The ${name} point ${formatNumber(sample.metres)} m into the lap${when}`;
    const position = onGround(track.ground, [x, z]);
    if (isUnclaimed)
      report('grid/unclaimed', `${subject} is not claimed.`, { member: racing?.member, position });
    if (footing === 'road') return true;
    const code = footing === 'off-road' ? 'reset/off-road' : 'reset/blocked';
    report(code, `${subject} ${footingWords[footing]}.`, { member, position });
    return false;
  }

  samplesAlong(centre, RESET_SPACING_METRES).forEach((sample) => {
    const node = centre.nodes[sample.segment];
    // A width of 0 or less has a rule of its own.
    if (!hasWidth(node) || !hasFooting('reset', sample, resetOffset(node))) return;
    if (hasFooting('recovery', sample, -recoveryOffset(node)))
      hasFooting('recovery', sample, recoveryOffset(node));
  });
}

export const startingPlaces = family(wholeTrack, rules, (track, report) => {
  for (const way of track.ways) {
    inspectGrid(track, way, report);
    inspectResets(track, way, report);
  }
});
