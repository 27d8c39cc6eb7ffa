import {
  bytes,
  columns,
  countOf,
  described,
  f32,
  fixedString,
  i32,
  struct,
  u16,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const layout = struct({
  innerVersion: described(i32, '7'),
  headerSize: described(i32, '64', 'bytes'),
  track: described(i32, 'row of `tracks.tab`, plus 8 when reversed'),
  driver: i32,
  strength: i32,
  car: fixedString(32),
  driverChecksum: described(u16, "CRC-16 of the driver's record; the polynomial is open"),
  lineChecksum: described(u16, 'CRC-16 of 8 bytes of the line'),
  nodeCount: countOf('notes', i32),
  notesSize: described(i32, '8 for each node', 'bytes'),
  notes: columns({
    speed: described(f32, 'a correction; its scale is open'),
    shift: described(f32, 'of the target, to the right'),
  }),
  trailing: bytes(),
});

/** `.dnt`: what one AI driver learned about one racing line. */
export const driverNotesFormat = resourceFormat({
  id: 'viper/driver-notes',
  name: 'Viper Racing driver notes',
  extensions: ['.dnt'],
  tag: 'TNDA',
  version: 7,
  layout,
  summarise: ({ track, driver, strength, car, notes }) => ({
    track,
    driver,
    strength,
    car,
    nodes: notes.speed.length,
  }),
});
