// The laps in a replay or a ghost.
import { maxBy } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import { type Packet, ghostPackets, replayPackets } from '../../engine/replay-packets.ts';
import { openTrack } from '../../engine/track-file.ts';
import { ghostFormat } from '../../formats/viper/ghost.ts';
import { replayFormat } from '../../formats/viper/replay.ts';
import { loopDistances, planDistance } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { dot, subtract } from '../../geometry/vector.ts';

/** How far to the side of the player a car may cross the line. */
const LINE_REACH_METRES = 30;
/** A car that spins across the line has not done a lap. */
const SHORTEST_LAP_SECONDS = 5;

/** `seconds` and `metres` are from the line. */
export type LapSample = Packet & { metres: number };

export interface RecordedLap {
  /** On the clock of the car's packets. */
  start: number;
  seconds: number;
  samples: LapSample[];
}

export interface RecordedCar {
  driver: string;
  car: string;
  isPlayer: boolean;
  packets: Packet[];
  /** The whole ones, from line to line. */
  laps: RecordedLap[];
}

export interface Recording {
  file: string;
  /** The slot, as in `bemidji`. */
  track: string;
  isReversed: boolean;
  cars: RecordedCar[];
}

function lapOf(packets: readonly Packet[], start: number, seconds: number): RecordedLap {
  const distances = loopDistances(packets.map(({ position }) => position));
  const lead = (packets[0].seconds - start) * packets[0].speed;
  const samples = packets.map((packet, i) => ({
    ...packet,
    seconds: packet.seconds - start,
    metres: lead + distances[i],
  }));
  return { start, seconds, samples };
}

/** A replay counts only the player's laps, so the line is where that count first rises. */
function lapsThrough(packets: readonly Packet[], line: Packet): RecordedLap[] {
  const ahead = ({ position }: Packet) => dot(subtract(position, line.position), line.forward);
  const crossings: { index: number; seconds: number }[] = [];
  packets.forEach((packet, index) => {
    const before = packets[Math.max(0, index - 1)];
    const isCrossing = ahead(before) < 0 && ahead(packet) >= 0;
    if (!isCrossing || planDistance(packet.position, line.position) > LINE_REACH_METRES) return;
    const seconds = mix(before.seconds, packet.seconds, ahead(before) / (ahead(before) - ahead(packet)));
    if (seconds - (crossings.at(-1)?.seconds ?? -Infinity) > SHORTEST_LAP_SECONDS)
      crossings.push({ index, seconds });
  });
  return crossings.slice(1).map((end, i) => {
    const start = crossings[i];
    return lapOf(packets.slice(start.index, end.index), start.seconds, end.seconds - start.seconds);
  });
}

function carsOfReplay(bytes: Uint8Array, track?: NamedFile): Omit<Recording, 'file'> {
  const replay = replayFormat.read(bytes);
  const rows = track && within({ file: track.name }, () => openTrack(track).need('objects'));
  const { cars, playerLaps } = replayPackets(replay, rows);
  const player = cars.find((_, car) => replay.cars[car].control === 0) ?? cars.at(0);
  const line = player?.find((_, frame) => playerLaps[frame] > playerLaps[frame - 1]);
  return {
    track: replay.track,
    isReversed: replay.reversed !== 0,
    cars: cars.map((packets, index) => {
      const { driver, car } = replay.cars[index];
      const laps = line ? lapsThrough(packets, line) : [];
      return { driver, car, isPlayer: packets === player, packets, laps };
    }),
  };
}

export const isRecording = ({ name, bytes }: NamedFile): boolean =>
  ghostFormat.detect(bytes, name) || replayFormat.detect(bytes, name);

/** A replay's cars and laps, or a ghost's one. A replay with obstacles needs its `track`. */
export function readRecording({ name, bytes }: NamedFile, track?: NamedFile): Recording {
  return within({ file: name }, () => {
    if (replayFormat.detect(bytes, name)) return { file: name, ...carsOfReplay(bytes, track) };
    if (!ghostFormat.detect(bytes, name)) {
      throw new PaddockError('This is neither a replay nor a ghost.', {
        code: 'file/wrong-format',
        remedy: 'Give an .rpl, or a .gcf from the ghostcar folder.',
      });
    }
    const ghost = ghostFormat.read(bytes);
    const packets = ghostPackets(ghost);
    // Of a long lap only the end is kept.
    const start = Math.min(0, (packets.at(-1)?.seconds ?? 0) - ghost.lapSeconds + 1);
    const laps = packets.length > 1 ? [lapOf(packets, start, ghost.lapSeconds)] : [];
    const { driver, car } = ghost.car;
    return {
      file: name,
      track: ghost.track,
      isReversed: ghost.reversed !== 0,
      cars: [{ driver, car, isPlayer: true, packets, laps }],
    };
  });
}

export interface LapChoice {
  /** Counted from 1; the player when absent. */
  car?: number;
  /** Counted from 1; the best when absent. */
  lap?: number;
}

export type ChosenLap = RecordedLap & { title: string };

/** One lap of a recording: the player's best, unless `choice` says otherwise. */
export function chooseLap({ file, cars }: Recording, choice: LapChoice = {}): ChosenLap {
  const refuse = (problem: string) => new PaddockError(problem, { code: 'replay/no-such-lap', file });
  const car = choice.car ? cars.at(choice.car - 1) : cars.find(({ isPlayer }) => isPlayer);
  if (!car) throw refuse(`This has ${formatCount(cars.length, 'car')}.`);
  const { driver, laps } = car;
  if (laps.length < (choice.lap ?? 1))
    throw refuse(`${driver} drove ${formatCount(laps.length, 'whole lap')} in this.`);
  const lap = choice.lap ? laps[choice.lap - 1] : maxBy(laps, ({ seconds }) => -seconds);
  return { ...lap, title: `${driver}, lap ${laps.indexOf(lap) + 1} of ${file}` };
}
