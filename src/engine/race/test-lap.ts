// One flying lap of a racing line by the game's default driver, alone: the builder's rehearsal and the checker's test.
import type { Line } from '../../formats/viper/line.ts';
import type { Setup } from '../../formats/viper/setup.ts';
import type { Solids } from '../../formats/viper/solids.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest } from '../../geometry/series.ts';
import { type Vec2, type Vec3, planLength } from '../../geometry/vector.ts';
import { type LinePlace, fieldAt, placeAtDistance } from '../line-query.ts';
import type { TrackObject } from '../objects.ts';
import type { Course } from '../physics/course.ts';
import { standInParts, standInViper } from '../physics/stand-ins.ts';
import type { AiDriver } from './ai-driver.ts';
import { DEFAULT_DRIVER } from './driver-profile.ts';
import type { Incident } from './incidents.ts';
import { assertFollowable } from './race-track.ts';
import { Race } from './race.ts';

const RUN_UP_METRES = 100;
const TICKS_PER_SAMPLE = 3;
const ASSUMED_WIDTH_METRES = 10;

export interface LapSample {
  /** Of the car, at the height of its tyres' feet. */
  position: Vec3;
  heading: Vec2;
  /** In m/s. */
  speed: number;
  /** Both from node 0 of the racing line. */
  seconds: number;
  metres: number;
  /** Of the front axle: how far along the centre line, and how far to its right. */
  centreMetres: number;
  offset: number;
  /** With all four wheels. To the AI, every surface but 0 is off the road. */
  isOffRoad: boolean;
  hasGround: boolean;
  wheelsDown: number;
  /** It is on its way back from a mishap. */
  isRecovering: boolean;
}

export interface Lap {
  /** In the order of the lap, if it was finished. */
  samples: LapSample[];
  incidents: Incident[];
  seconds: number;
  finished: boolean;
}

/** Posts fall over as they would in a race. Obstacles are left out. */
const wobbleRows = (solids?: Solids) =>
  (solids?.solids ?? [])
    .map(({ wobbleId }): TrackObject => ({ kind: 'wobble', shape: 'pole', id: wobbleId }))
    .filter((row) => row.kind === 'wobble' && row.id >= 0);

function sampleOf({ racer, place, trouble }: AiDriver, seconds: number): LapSample {
  const { car, centre, wheelsOffRoad } = racer;
  const { position, forward } = car.body;
  const size = planLength(forward.x, forward.z) || 1;
  return {
    position: [position.x, position.y - car.model.centreOfMass.y - car.model.rideHeight, position.z],
    heading: [forward.x / size, forward.z / size],
    speed: car.speed,
    seconds,
    metres: place.metres,
    centreMetres: centre.metres,
    offset: centre.metresRight,
    isOffRoad: wheelsOffRoad === 4,
    hasGround: car.wheels.some(({ surface }) => surface >= 0),
    wheelsDown: car.wheelsDown,
    isRecovering: seconds < trouble.recoveryEnds,
  };
}

/** The same samples, begun at node 0. */
function fromNodeZero(samples: LapSample[], lapSeconds: number): LapSample[] {
  const drops = samples.map(({ metres }, i) => (samples.at(i - 1)?.metres ?? 0) - metres);
  const first = Math.max(0, drops.indexOf(largest(drops)));
  const { seconds, metres, speed } = samples[first];
  const atNodeZero = seconds - metres / Math.max(1, speed);
  for (const sample of samples) sample.seconds = wrap(sample.seconds - atNodeZero, lapSeconds);
  return [...samples.slice(first), ...samples.slice(0, first)];
}

/** Before the hardest braking, since a car that is still braking at the end of its run-up has forgotten its start. */
function runUpStart(line: Line): LinePlace {
  const speedAt = (metres: number) => fieldAt(line, placeAtDistance(line, metres), 'speed');
  const drops = line.nodes.map(({ distance, speed }) => speed - speedAt(distance + 1.5 * RUN_UP_METRES));
  return { segment: Math.max(0, drops.indexOf(largest(drops))), t: 0 };
}

/** Without a `centre` line, the racing line stands for it. `aiSetup` is the track's `aidef.ccs`. */
type LapLayout = Pick<Course, 'ground' | 'solids'> & { centre?: Line; aiSetup?: Setup };

/** One car, at the start of its run-up. */
export function startLap(line: Line, { ground, solids, centre, aiSetup }: LapLayout): Race {
  const { nodes } = assertFollowable(line);
  const track = {
    course: { ground, solids, objects: wobbleRows(solids) },
    centre: centre
      ? assertFollowable(centre)
      : { ...line, nodes: nodes.map((node) => ({ ...node, width: ASSUMED_WIDTH_METRES })) },
    racing: line,
  };
  const flyingStart = runUpStart(line);
  const parts = standInParts(standInViper().physics, aiSetup);
  return new Race(track, [{ parts, driver: DEFAULT_DRIVER }], { laps: Infinity, flyingStart });
}

export function finishLap(race: Race): Lap {
  const [driver] = race.drivers as AiDriver[];
  const { place, racer } = driver;

  const samples: LapSample[] = [];
  let travelled = -RUN_UP_METRES;
  let startedAt = 0;
  // Also by the centre line, for a car that goes round without its place on the racing line.
  const furthest = racer.metres + RUN_UP_METRES + 2 * racer.centre.lapMetres;
  while (travelled < place.lapMetres && racer.isRunning && racer.metres < furthest) {
    const before = place.metres;
    race.step();
    travelled += place.metresSince(before);
    if (travelled < 0 && samples.length === 0) startedAt = race.seconds;
    else if (race.world.ticks % TICKS_PER_SAMPLE === 0) samples.push(sampleOf(driver, race.seconds));
  }
  const finished = travelled >= place.lapMetres && samples.length > 0;
  const seconds = race.seconds - startedAt;
  return {
    samples: finished ? fromNodeZero(samples, seconds) : samples,
    // What happens in the run-up comes again at the end of the lap.
    incidents: race.incidents.filter((incident) => !finished || incident.seconds > startedAt),
    seconds,
    finished,
  };
}

/** Drives one flying lap of a racing line. */
export const driveLap = (line: Line, layout: LapLayout): Lap => finishLap(startLap(line, layout));
