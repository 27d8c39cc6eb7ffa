// One best lap, which the game replays as a ghost car (docs/formats/viper-replays.md).
import { hasMarker } from '../../base/bytes.ts';
import { type Infer, bytes, described, f32, fixedString, i32, struct, u32, u8 } from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';
import { entrant } from './replay.ts';

const layout = struct({
  version: described(u32, 'fixed for each slot; values open'),
  mostPackets: described(i32, '2,400'),
  mostBytes: described(i32, '144,460'),
  realism: i32,
  track: fixedString(13),
  reversed: u8,
  padding: bytes(2),
  car: entrant,
  lapSeconds: described(f32, 'from line to line', 's'),
  junk: bytes(0xd4),
  ticks: described(i32, 'in the lap'),
  firstTick: described(i32, 'of the first packet'),
  packetCount: i32,
  packets: described(bytes(), '60 bytes each, 6 ticks apart'),
});

export type Ghost = Infer<typeof layout>;

/** `.gcf`: a ghost car's lap. */
export const ghostFormat = layoutFormat({
  id: 'viper/ghost',
  name: 'Viper Racing ghost',
  extensions: ['.gcf'],
  layout,
  detect: (data) => hasMarker(data, '\x60\x09\0\0\x4c\x34\x02\0', 4),
  summarise: ({ track, reversed, car: { driver, car }, lapSeconds }) => ({
    track,
    reversed: reversed !== 0,
    driver,
    car,
    lapSeconds,
  }),
});
