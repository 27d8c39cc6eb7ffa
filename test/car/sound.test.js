import { expect, it } from 'vitest';
import { cleanLoop } from '../../src/car/sound/loop.ts';
import { soundMembers } from '../../src/car/sound/sounds.ts';
import { synthesiseEngine } from '../../src/car/sound/synthesis.ts';
import { silent } from '../../src/base/reporter.ts';
import { engineSoundFormat } from '../../src/formats/viper/engine-sound.ts';
import { encodeWav } from '../../src/media/wav.ts';

const RATE = 22_050;

/** How much of one frequency the sound holds. */
function strengthAt(samples, hertz) {
  const part = (wave) =>
    samples.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / RATE), 0);
  return Math.hypot(part(Math.sin), part(Math.cos));
}

const steps = (samples) => Array.from(samples, (sample, at) => Math.abs(sample - samples.at(at - 1)));

it.each([4, 6, 8])(
  'synthesises %i cylinders at their firing rate, with no click at the join',
  (cylinders) => {
    const loop = synthesiseEngine(cylinders, 3000);
    const harmonics = Array.from({ length: 10 }, (_, index) => 25 * (index + 1));
    const strongest = harmonics.reduce((a, b) => (strengthAt(loop, b) > strengthAt(loop, a) ? b : a));
    expect(strongest).toBe((cylinders * 3000) / 120);
    const [join, ...others] = steps(loop);
    expect(join).toBeLessThanOrEqual(Math.max(...others));
  },
);

it('makes a recording with silence, an offset and a ragged end into an even loop', () => {
  const recording = Float32Array.from(
    { length: 30_000 },
    (_, at) => 0.2 + (at > 4000 && at < 25_037 ? 0.3 * Math.sin(at / 17) : 0),
  );
  const loop = cleanLoop(recording);
  // A sine of this height and pitch never moves further in one sample.
  expect(Math.max(...steps(loop))).toBeLessThan(0.92 / 17);
  for (let start = 0; start + 110 < loop.length; start += 110)
    expect(Math.max(...loop.subarray(start, start + 110))).toBeGreaterThan(0.85);
});

it('refuses silence', () => expect(() => cleanLoop(new Float32Array(5000))).toThrow(/silent/));

it('hands over from band to band with no gap, up to past the redline', async () => {
  const specification = { cylinders: 4, idleRpm: 900, redline: 7000 };
  const wav = encodeWav({ sampleRate: RATE, samples: synthesiseEngine(4, 6000).slice(0, 2000) });
  const engine = [1500, 4000, 6500].map((rpm) => ({ file: 'a.wav', rpm }));
  const [table] = await soundMembers(
    { engine },
    { car: 'a', specification, beside: async () => wav, reporter: silent },
  );
  const bands = engineSoundFormat.fromMember(table).bands.slice(1, 4);
  for (const { rpmOn, rpmFull, rpmPeak, rpmOff } of bands)
    expect(rpmOn < rpmFull && rpmFull < rpmPeak && rpmPeak < rpmOff).toBe(true);
  expect(bands.slice(1).map(({ rpmOn, rpmFull }) => [rpmOn, rpmFull])).toEqual(
    bands.slice(0, -1).map(({ rpmPeak, rpmOff }) => [rpmPeak, rpmOff]),
  );
  expect(bands[2].rpmPeak).toBeGreaterThan(7000);
});
