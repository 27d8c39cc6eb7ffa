import { expect, it } from 'vitest';
import { soundFormat } from '../../src/formats/viper/sound.ts';
import { decodeSound } from '../../src/media/sound-file.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { effectToSound, soundToEffect } from '../../src/assets/sound.ts';
import { errorFrom, expectSameBytes, raw } from '../support/bytes.js';
import { lacksShared, sampleBytes } from '../support/shared.js';

const buzz = { sampleRate: 22050, samples: Float32Array.of(0.5, 0, -0.5) };

it('repeats a short loop whole and follows it with its start', () => {
  const { samples, tail } = soundToEffect(buzz, { loops: true });
  expect(samples).toHaveLength(2049);
  expect(tail.subarray(0, 8)).toEqual(raw.u16(0x4000, 0, 0xc000, 0x4000));
});

it('resamples a one-shot and follows it with silence', () => {
  const { samples, tail } = soundToEffect({ sampleRate: 44100, samples: new Float32Array(1000).fill(0.25) });
  expect([samples.length, samples[250]]).toEqual([500, 0x2000]);
  expect(tail).toEqual(raw.zeros(4096));
});

it("exports at the mixer's rate, and keeps the label and the loop on the way back", () => {
  const like = { ...soundToEffect(buzz, { loops: true }), sampleRate: 44100, bytesPerSecond: 88200 };
  expect(effectToSound(like).sampleRate).toBe(22050);
  expect(soundToEffect(effectToSound(like), { like })).toEqual(like);
});

it('refuses a compressed effect', () => {
  expect(errorFrom(() => effectToSound({ ...soundToEffect(buzz), formatTag: 2 })).message).toMatch(/noise/);
});

it.skipIf(lacksShared)('agrees with vrmod both ways', async () => {
  const wav = sampleBytes('peer', 'sounds', 'sweep.wav');
  const effect = soundFormat.read(sampleBytes('peer', 'sounds', 'sweep.sfx')).content;
  expectSameBytes(encodeWav(effectToSound(effect)), wav);
  expectSameBytes(
    soundToEffect(await decodeSound({ name: 'sweep.wav', bytes: wav })).samples,
    effect.samples,
  );
});
