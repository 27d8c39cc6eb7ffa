// How the game mixes a car's engine loops (docs/formats/viper-cars.md).
import type { EngineBand } from '../formats/viper/engine-sound.ts';
import { clamp, mix } from '../geometry/scalar.ts';

export interface Voice {
  volume: number;
  /** Multiplies the mixer's rate. */
  pitch: number;
}

function bandVolume(band: EngineBand, rpm: number): number {
  const { rpmOn, rpmFull, rpmPeak, rpmOff, lowVolume, highVolume } = band;
  if (rpm < rpmOn || rpm >= rpmOff) return 0;
  if (rpm < rpmFull) return (lowVolume * (rpm - rpmOn)) / (rpmFull - rpmOn);
  if (rpm < rpmPeak) return mix(lowVolume, highVolume, (rpm - rpmFull) / (rpmPeak - rpmFull));
  return (highVolume * (rpmOff - rpm)) / (rpmOff - rpmPeak);
}

/** A voice for each band, and then one for the idle loop. */
export function engineMix(
  bands: readonly EngineBand[],
  { rpm, throttle }: { rpm: number; throttle: number },
  isViewed: boolean,
): Voice[] {
  const loudness = 1.32 * (0.09375 + 0.15625 * throttle) * (isViewed ? 2.667 : 1);
  const voices = bands.map((band, index) => ({
    volume: index > 0 === isViewed ? loudness * bandVolume(band, rpm) : 0,
    pitch: clamp(rpm / band.referenceRpm, 0.02, 16),
  }));
  const isIdling = bands.length > 0 && rpm < 1600 && throttle < 0.1;
  return [...voices, { volume: isIdling ? 0.25 : 0, pitch: 1 }];
}
