// A slot's best laps and top tens (docs/formats/viper-replays.md).
import { hasMarker } from '../../base/bytes.ts';
import {
  type Infer,
  array,
  bytes,
  constant,
  described,
  f32,
  fixedString,
  i16,
  struct,
  u16,
  u32,
  u8,
} from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';

const IN_USE = 1;

const record = struct({
  year: u16,
  day: u8,
  month: u8,
  lapSeconds: described(f32, "a race's best lap", 's'),
  topSpeed: described(f32, 'the highest speed', 'm/s'),
  raceSeconds: described(f32, '-1 if unfinished', 's'),
  driver: fixedString(13),
  car: fixedString(33),
  scratch: i16,
  flags: described(u8, '1 in use, 0x10 human, 0x20 an unconfirmed network result'),
  carNumber: u8,
  sector: u8,
  lap: described(u8, '0xFA for none'),
  raceType: u8,
  padding: bytes(3),
});

const layout = struct({
  size: constant(u32, 0x114c8),
  version: described(u32, '4; the game clears a file with any other'),
  blocks: described(
    array(
      struct({
        bestSpeed: record,
        bestLap: record,
        topTens: described(array(array(record, 10), 8), 'by race type, the worst first'),
      }),
      12,
    ),
    'number 2 x (realism + 3 if reversed), + 1 for race types from 4',
  ),
  trailing: bytes(),
});

export type RaceRecord = Infer<typeof record>;

export const isInUse = ({ flags }: RaceRecord): boolean => (flags & IN_USE) !== 0;

/** `.sco`: a slot's best laps and top tens. */
export const recordsFormat = layoutFormat({
  id: 'viper/records',
  name: 'Viper Racing records',
  extensions: ['.sco'],
  layout,
  detect: (data) => hasMarker(data, '\xc8\x14\x01\0\x04\0\0\0'),
  summarise: ({ blocks }) => ({
    results: blocks.flatMap(({ topTens }) => topTens.flat()).filter(isInUse).length,
  }),
});
