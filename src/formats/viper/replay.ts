import { hasMarker } from '../../base/bytes.ts';
import {
  type Infer,
  array,
  bytes,
  constant,
  countOf,
  described,
  fixedString,
  i32,
  magic,
  numbers,
  struct,
  u8,
} from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';
import { setupFields } from './setup.ts';

const RACE_SIZE = 0xcd4;

export const entrant = struct({
  control: described(i32, '0 player, 1 AI, 2 network, 3 ghost'),
  driver: fixedString(13),
  car: fixedString(35),
  setup: struct(setupFields),
  driverOrPaint: described(i32, 'the AI driver, or -1 minus the paint job'),
  hornBall: u8,
  padding: bytes(3),
});

const layout = struct({
  raceVersion: described(i32, '3'),
  raceSize: constant(i32, RACE_SIZE),
  track: fixedString(32),
  cars: array(entrant, 16),
  carCount: described(i32, 'how many of them raced'),
  realism: i32,
  unknownCB0: described(bytes(16), 'time of day, reflections, kind of field, race type'),
  laps: i32,
  unknownCC4: described(bytes(8), 'event, kind of ghost'),
  aiStrength: i32,
  damage: u8,
  reversed: u8,
  padding: bytes(2),
  magic: magic('LPER'),
  version: described(i32, '6'),
  position: described(i32, 'the tick of the first frame'),
  frames: i32,
  packetSize: described(i32, 'of one frame, without its events', 'bytes'),
  tableLength: countOf('table', i32),
  packetsLength: countOf('packets', i32),
  table: described(numbers(i32), "a ring of the frames' offsets; -1 is unused"),
  packets: described(bytes(), 'the frames; 2 MiB at most'),
  trailing: bytes(),
});

/** A recorded race. `engine/replay-packets.ts` reads its frames. */
export type Replay = Infer<typeof layout>;

/** `.rpl`: a replay. */
export const replayFormat = layoutFormat({
  id: 'viper/replay',
  name: 'Viper Racing replay',
  extensions: ['.rpl'],
  layout,
  detect: (data) => hasMarker(data, '\x03\0\0\0\xd4\x0c\0\0') || hasMarker(data, 'LPER', RACE_SIZE),
  summarise: ({ track, laps, reversed, frames, cars, carCount }) => ({
    track,
    laps,
    reversed: reversed !== 0,
    frames,
    cars: cars.slice(0, Math.max(0, carCount)).map(({ driver, car }) => ({ driver, car })),
  }),
});
