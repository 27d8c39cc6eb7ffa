// What the packets of a replay or a ghost say of each car (docs/formats/viper-replays.md).
import { viewOf } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { advice, option } from '../base/advice.ts';
import type { Ghost } from '../formats/viper/ghost.ts';
import type { Replay } from '../formats/viper/replay.ts';
import { rotatedAbout } from '../geometry/rotation.ts';
import { type Vec3, UP, length, normalised } from '../geometry/vector.ts';
import type { ObjectRow } from './objects.ts';
import { TICK } from './physics/constants.ts';
import { TICKS_PER_POSE } from './race/recording.ts';

const FRAME_HEADER = 11;
/** By the kind of entrant: player, AI, network, ghost. */
const CAR_BYTES = [60, 72, 60, 61];
const BODY_BYTES = 30;
const JUST_RESET = 0x200;
/** The game itself deletes a ghost that jumps further. */
const FURTHEST_METRES = 100_000;

export interface Packet {
  /** From the first packet. */
  seconds: number;
  /** Of the centre of mass. */
  position: Vec3;
  forward: Vec3;
  up: Vec3;
  /** In m/s. */
  speed: number;
  rpm: number;
  steering: number;
  throttle: number;
  brake: number;
  /** 0 is neutral, and -1 reverse. */
  gear: number;
  isJustReset: boolean;
}

const damaged = (problem: string) =>
  new PaddockError(problem, { code: 'replay/damaged', remedy: 'Save it again in the game.' });

function packetAt(view: DataView, at: number, index: number): Packet {
  const triple = (read: (step: number) => number): Vec3 => [read(0), read(1), read(2)];
  const floats = (from: number) => triple((step) => view.getFloat32(at + from + 4 * step, true));
  const rotation = triple((step) => 2 * Math.PI * (view.getUint16(at + 2 * step, true) / 16_384 - 1));
  const [position, speed] = [floats(0x06), length(floats(0x12))];
  if (!(length(position) + speed < FURTHEST_METRES)) throw damaged(`Packet ${index + 1} puts a car nowhere.`);
  return {
    seconds: index * TICKS_PER_POSE * TICK,
    position,
    forward: rotatedAbout([0, 0, 1], normalised(rotation), length(rotation)),
    up: rotatedAbout(UP, normalised(rotation), length(rotation)),
    speed,
    rpm: (view.getUint16(at + 0x1e, true) * 14_000) / 32_768 - 2000,
    steering: (view.getUint8(at + 0x20) * 2.4) / 128 - 1.2,
    throttle: view.getUint8(at + 0x21) / 128,
    brake: view.getUint8(at + 0x22) / 128,
    gear: view.getInt8(at + 0x23),
    isJustReset: (view.getUint16(at + 0x38, true) & JUST_RESET) !== 0,
  };
}

export function ghostPackets({ packets, packetCount }: Ghost): Packet[] {
  const [size] = CAR_BYTES;
  if (!(packetCount >= 0 && packetCount * size <= packets.length)) throw damaged('This ghost is cut short.');
  const view = viewOf(packets);
  return Array.from({ length: packetCount }, (_, index) => packetAt(view, index * size, index));
}

/** Where each car's packet lies in a frame. Obstacles lie among them, in the order of the track's rows. */
function carOffsets({ cars, carCount, packetSize }: Replay, rows?: readonly ObjectRow[]): number[] {
  const waiting = cars.slice(0, Math.max(0, carCount));
  const offsets: number[] = [];
  let at = FRAME_HEADER;
  function addCar(): void {
    const car = waiting.shift();
    if (!car) return;
    offsets.push((at += car.hornBall ? BODY_BYTES : 0));
    at += CAR_BYTES[car.control];
  }
  for (const { kind } of rows ?? []) {
    if (kind === 'car') addCar();
    if (kind === 'obstacle') at += BODY_BYTES;
  }
  while (waiting.length > 0) addCar();
  if (at === packetSize) return offsets;
  if ((packetSize - at) % BODY_BYTES !== 0) throw damaged('Its frames do not fit its cars.');
  throw new PaddockError(
    rows
      ? 'This replay has another number of obstacles than that track.'
      : "This replay holds obstacles, and only its track says which packets are the cars'.",
    {
      code: 'replay/needs-track',
      remedy: advice`Give the track that it was raced on with ${option('track')}.`,
    },
  );
}

/** The packets of each car, and the player's lap in each frame. `rows` are those of the track's `track.obt`. */
export function replayPackets(
  replay: Replay,
  rows?: readonly ObjectRow[],
): { cars: Packet[][]; playerLaps: number[] } {
  const { table, packets, position: firstTick, frames, packetSize } = replay;
  const offsets = carOffsets(replay, rows);
  // The table is a ring, and a long race has lost its first frames.
  const count = Math.max(0, Math.min(frames, table.length));
  const first = Math.floor(firstTick / TICKS_PER_POSE);
  const starts = Array.from({ length: count }, (_, frame) => table[(first + frame) % table.length]).filter(
    (start) => start !== -1,
  );
  if (!starts.every((start) => start >= 0 && start + packetSize <= packets.length))
    throw damaged('A frame lies outside its data.');
  const view = viewOf(packets);
  return {
    cars: offsets.map((offset) => starts.map((start, index) => packetAt(view, start + offset, index))),
    playerLaps: starts.map((start) => packets[start + 4]),
  };
}
