import { type Infer, array, bytes, countOf, described, f32, i32, struct } from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

/** An eighth band corrupts the game's memory. */
export const MOST_BANDS = 7;

const SHIPPED_SLOTS = 8;

const band = struct({
  referenceRpm: described(f32, 'what the sample sounds like when played at 22,050 Hz', 'rpm'),
  lowVolume: described(f32, 'at `rpmFull`'),
  highVolume: described(f32, 'at `rpmPeak`'),
  rpmOn: described(f32, 'silent below this', 'rpm'),
  rpmFull: described(f32, 'the fade-in ends', 'rpm'),
  rpmPeak: described(f32, 'the fade-out starts', 'rpm'),
  rpmOff: described(f32, 'silent from here up', 'rpm'),
});
export type EngineBand = Infer<typeof band>;

const layout = struct({
  bandCount: countOf('bands', i32),
  bands: described(array(band), 'band n plays `<car>n.sfx`: 0 on other cars, the rest on the viewed car'),
  trailing: described(bytes(), 'the unused ones of eight slots; junk in shipped files'),
});

/** Which engine sample is heard, and how loudly, at each engine speed. */
export type EngineSound = Infer<typeof layout>;

/** These bands, padded to the size of shipped files. */
export function newEngineSound(bands: EngineBand[]): EngineSound {
  return { bands, trailing: new Uint8Array(Math.max(0, SHIPPED_SLOTS - bands.length) * band.leastSize) };
}

/** `.ens`: which engine sample plays at which revs. */
export const engineSoundFormat = resourceFormat({
  id: 'viper/engine-sound',
  name: 'Viper Racing engine sound bands',
  extensions: ['.ens'],
  tag: 'XFSE',
  version: 1,
  layout,
  summarise: ({ bands }) => ({ bands }),
});
