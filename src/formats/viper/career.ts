import { hasMarker } from '../../base/bytes.ts';
import {
  type Infer,
  type Layout,
  Reader,
  array,
  bytes,
  constant,
  described,
  f32,
  fixedString,
  i32,
  magic,
  numbers,
  struct,
  u8,
  u32,
  written,
} from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';

const MASK = 0xa4;

const standing = struct({ rank: i32, points: i32, places: described(array(i32, 32), 'in each event') });

const body = struct({
  playerName: fixedString(16),
  realism: i32,
  damage: described(u8, '1 for on'),
  afterDamage: bytes(3),
  funds: described(i32, 'in hand', 'dollars'),
  upgradesOwned: described(numbers(u8, 256), 'by index in `viper.ugs`'),
  seasons: i32,
  week: i32,
  careerClass: described(i32, 'from 0 to 3; not checked'),
  nextEvent: described(i32, 'from 0; not checked'),
  qualified: u8,
  afterQualified: bytes(3),
  qualifyingTimes: array(f32, 8),
  driverMap: described(array(i32, 8), '7 is the player'),
  standings: array(standing, 8),
  awards: described(array(array(i32, 8), 4), 'by class'),
  secondsRaced: described(bytes(4), 'its type is open'),
  unknown: described(bytes(64), 'meaning open'),
});

const headerFields = {
  magic: magic('FNIC'),
  version: described(i32, '2'),
  bodySize: constant(i32, body.leastSize),
  checksum: described(u32, "the sum of the body's bytes before they are masked"),
};
const header = struct(headerFields);

/** A saved career. Its checksum follows any edit. */
export interface Career {
  version: number;
  /** How far the stored checksum is from the true one; 0 in a sound file. */
  checksumError: number;
  body: Infer<typeof body>;
  trailing: Uint8Array;
}

const masked = (data: Uint8Array) => data.map((byte) => byte ^ MASK);
const sumOf = (data: Uint8Array) => data.reduce((sum, byte) => sum + byte, 0);

const layout: Layout<Career> = {
  leastSize: header.leastSize + body.leastSize,
  shape: struct({ ...headerFields, body: described(body, 'each byte is XORed with 0xA4') }).shape,
  read(reader) {
    const { version, checksum } = header.read(reader);
    const plain = masked(reader.inside('body', () => reader.take(body.leastSize)));
    return {
      version,
      checksumError: (checksum - sumOf(plain)) | 0,
      body: body.read(new Reader(plain)),
      trailing: reader.take(reader.remaining),
    };
  },
  write(writer, career) {
    const { version, checksumError, trailing } = writer.expectObject(career);
    const plain = written((unmasked) => unmasked.writeField('body', body, career.body));
    if (!i32.holds(checksumError)) writer.refuseField('checksumError', checksumError, i32.range);
    header.write(writer, { version, checksum: (sumOf(plain) + checksumError) >>> 0 });
    writer.put(masked(plain));
    writer.writeField('trailing', bytes(), trailing);
  },
};

/** `.dat`: a saved career. */
export const careerFormat = layoutFormat({
  id: 'viper/career',
  name: 'Viper Racing saved career',
  extensions: ['.dat'],
  layout,
  detect: (data) => hasMarker(data, 'FNIC'),
  summarise: ({ body: career, checksumError }) => ({
    player: career.playerName,
    funds: career.funds,
    careerClass: career.careerClass,
    nextEvent: career.nextEvent,
    upgradesOwned: career.upgradesOwned.filter((owned) => owned !== 0).length,
    checksum: checksumError === 0 ? 'right' : 'wrong',
  }),
});
