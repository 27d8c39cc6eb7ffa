import type { NamedFile } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import type { CarParts } from '../../engine/physics/car-parts.ts';
import type { Incident } from '../../engine/race/incidents.ts';
import { type Pose, recordPoses } from '../../engine/race/recording.ts';
import { brakingFault } from '../../engine/trials/handling.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { tenths } from '../../geometry/scalar.ts';
import type { Game } from '../../install/game.ts';
import { readGameData } from './game-data.ts';
import { type IncidentGroup, groupByPlace } from './places.ts';
import { type PreparedRace, type RaceSettings, type StandIn, prepareRace } from './prepare.ts';

export interface RaceOptions extends RaceSettings {
  /** Its tyre, Viper, set-up and drivers are used, and the lap times of the slot that the track is named after. */
  game?: Game;
  /** Keeps every car's poses, for a chart or for playback. */
  record?: boolean;
}

export interface CarResult {
  /** From 1 for the winner. */
  place: number;
  finished: boolean;
  /** The first includes the run from the grid. */
  lapSeconds: number[];
  /** With all four wheels off surface 0. */
  offRoadMetres: number;
  /** With one or more, kerbs included. */
  wheelOffMetres: number;
  wallHits: number;
  resets: number;
}

export interface RaceResult {
  laps: number;
  lapMetres: number;
  strength: PreparedRace['strength'];
  standIns: StandIn[];
  /** Show this with the times. */
  caveat: string;
  /** In the order of the grid. */
  cars: CarResult[];
  incidents: IncidentGroup[];
}

export interface RaceRecording {
  /** In the race's direction. */
  centre: Line;
  /** By car, about ten to a second. */
  poses: Pose[][];
}

function caveatFor(standIns: readonly StandIn[]): string {
  const lacking = standIns.length > 0 ? ` with stand-ins for the game's ${formatList(standIns)}` : '';
  return `Times are simulated${lacking}, and have not been compared with the running game.`;
}

/** From the track alone, a car that cannot stop looks like a line that is too fast. */
function withBrakesBlamed(incidents: Incident[], parts: CarParts): Incident[] {
  const isFromSpeed = ({ cause }: Incident) => cause === 'too-fast' || cause === 'pacing';
  if (!incidents.some(isFromSpeed) || brakingFault(parts)?.kind !== 'cannot-stop') return incidents;
  return incidents.map((each) => (isFromSpeed(each) ? { ...each, cause: 'weak-brakes' } : each));
}

/** The results of a race so far. */
export function resultOf({ race, parts, laps, strength, standIns }: PreparedRace): RaceResult {
  const { standings, logs } = race;
  const incidents = withBrakesBlamed(race.incidents, parts);
  const lapMetres = lapLength(race.track.centre);
  const cars = race.racers.map((racer, car) => ({
    place: standings.indexOf(racer) + 1,
    finished: racer.finishedAt !== undefined,
    lapSeconds: racer.lapSeconds.map((seconds) => Number(seconds.toFixed(3))),
    offRoadMetres: tenths(logs[car].offRoadMetres),
    wheelOffMetres: tenths(logs[car].wheelOffMetres),
    wallHits: incidents.filter((incident) => incident.car === car && incident.kind === 'wall').length,
    resets: incidents.filter((incident) => incident.car === car && incident.kind === 'reset').length,
  }));
  const caveat = caveatFor(standIns);
  return { laps, lapMetres, strength, standIns, caveat, cars, incidents: groupByPlace(incidents, lapMetres) };
}

/** From the grid to the finish. */
export function runRace(
  prepared: PreparedRace,
  { record, onStep }: Pick<RaceOptions, 'record'> & { onStep?: () => void },
  reporter: Reporter = silent,
): RaceResult & { recording?: RaceRecording } {
  const { race, laps } = prepared;
  const poses: Pose[][] = [];
  let lapShown = 0;
  while (!race.isOver) {
    race.step();
    onStep?.();
    if (record) recordPoses(race, poses);
    if (lapShown < laps && race.racers.some(({ lap }) => lap > lapShown))
      reporter.step(`Racing lap ${++lapShown} of ${laps}`);
  }
  return { ...resultOf(prepared), ...(record && { recording: { centre: race.track.centre, poses } }) };
}

/** Races AI cars round a track, by the game's own laws. The same seed gives the same race. */
export async function raceTrack(
  track: NamedFile,
  options: RaceOptions = {},
  reporter: Reporter = silent,
): Promise<RaceResult & { recording?: RaceRecording }> {
  const game = options.game && (await readGameData(options.game, track.name));
  return runRace(prepareRace(track, options, game), options, reporter);
}
