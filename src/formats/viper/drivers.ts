import {
  type Infer,
  array,
  bytes,
  described,
  f32,
  fixedString,
  i16,
  i32,
  struct,
  u8,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

/** The groups, in file order. */
export const STRENGTHS = ['Easy', 'Intermediate', 'Hard', ...[1, 2, 3, 4, 5].map((n) => `Career ${n}`)];

const OPEN = 'meaning open';
const threshold = (effect: string) => described(u8, `a roll of 0 to 254 above this ${effect}`);

const onTrack = struct({
  powerScale: described(f32, "multiplied by the driver's own"),
  gearingSpeed: described(f32, 'higher gives taller gears; roughly mph'),
  targetLapTime: described(f32, "the driver eases off when ahead of it; negative: the line's own", 's'),
  spoilerScale: described(f32, "multiplied by the driver's own"),
  steeringGain: f32,
  lapTimeSpread: described(f32, 'at random, either way', 's'),
});

const driver = struct({
  recoveryTime: described(f32, 'counts as stranded 6 s after this', 's'),
  decisionTicks: described(i32, 'between decisions'),
  brakeReleaseLag: f32,
  unknown0C: described(array(i16, 2), OPEN),
  tractionLossTime: described(f32, 'without traction control after a bump', 's'),
  aftershockTime: described(f32, 'after a crash', 's'),
  unknown18: described(f32, OPEN),
  throttleScale: f32,
  powerScale: f32,
  speedScale: described(f32, "multiplies the line's target speed"),
  lockToLockTime: described(f32, 'of the steering', 's'),
  mass: described(f32, "replaces the car's when above 100", 'lb'),
  gripScale: described(f32, "multiplies the car's when above 1"),
  overSpeedPedal: described(f32, 'base pedal level when over the target speed'),
  hotEntryThreshold: threshold('enters a corner too fast'),
  apexLiftThreshold: threshold('lifts at the apex'),
  unusedThreshold: u8,
  padding: u8,
  bumpImpulse: described(f32, 'a bump is an impulse above 1,500 times this'),
  crashImpulse: described(f32, 'a crash is an impulse above 5,000 times this'),
  unknown44: described(array(f32, 7), OPEN),
  rivalDecay: described(f32, 'per tick, of a level kept for each rival'),
  unknown64: described(array(f32, 2), OPEN),
  spoilerScale: f32,
  car: described(fixedString(32), 'used when notes are made; it does not choose the race car'),
  tracks: described(array(onTrack, 16), 'by row of `tracks.tab`: eight forward, then eight reversed'),
  namePointer: described(u32, 'replaced on load'),
  unused: bytes(12),
});
export type Driver = Infer<typeof driver>;

const group = struct({
  drivers: array(driver, 16),
  driverCount: described(i32, 'how many of them are used, from 1 to 16'),
});

const layout = struct({
  groups: described(array(group, STRENGTHS.length), 'Easy, Intermediate, Hard, then Career 1 to 5'),
  trailing: bytes(),
});

/** `aidriver.adr`: how each AI driver drives at each strength. */
export type Drivers = Infer<typeof layout>;

/** `.adr`: the AI drivers. */
export const driversFormat = resourceFormat({
  id: 'viper/drivers',
  name: 'Viper Racing AI drivers',
  extensions: ['.adr'],
  tag: 'rDIA',
  version: 2,
  layout,
  summarise: ({ groups }) => ({
    groups: groups.map(({ driverCount }, index) => ({ strength: STRENGTHS[index], drivers: driverCount })),
  }),
});
