import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { resampled } from '../../src/media/resample.ts';
import { decodeSound } from '../../src/media/sound-file.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { hex, raw } from '../support/bytes.js';
import { expectSurvivesDamage, ffmpeg, lacksFfmpeg, largestDifference } from '../support/media.js';
import { bytesAt, scratchFolder } from '../support/run.js';
import { lacksShared, samplePath } from '../support/shared.js';

const decode = (bytes) => decodeSound({ name: 'sound.dat', bytes });

const tone = (hertz, sampleRate, length) => ({
  sampleRate,
  samples: Float32Array.from({ length }, (_, at) => 0.5 * Math.sin((2 * Math.PI * hertz * at) / sampleRate)),
});

/** ffmpeg pads to the end of a compressed block, where Paddock stops at the stated length. */
async function expectAsFfmpegHears(path) {
  const { samples } = await decode(bytesAt(path));
  const heard = new Float32Array(
    ffmpeg(['-i', path, '-rematrix_maxval', '1', '-ac', '1', '-f', 'f32le', '-']).buffer,
  );
  expect(Math.abs(heard.length - samples.length), path).toBeLessThan(2048);
  const common = Math.min(heard.length, samples.length);
  expect
    .soft(largestDifference(samples.subarray(0, common), heard.subarray(0, common)), path)
    .toBeLessThan(1e-4);
}

describe('sound files', () => {
  it('writes a plain WAV, holding loud samples to 16 bits', () => {
    expect(encodeWav({ sampleRate: 22050, samples: Float32Array.of(0.5, -1, 2) })).toEqual(
      raw.join(
        raw.text('RIFF'),
        raw.u32(42),
        raw.text('WAVEfmt '),
        hex('10000000 0100 0100 22560000 44ac0000 0200 1000'),
        raw.text('data'),
        hex('06000000 0040 0080 ff7f'),
      ),
    );
  });

  it.skipIf(lacksFfmpeg).each([
    ['pcm_alaw', 'wav'],
    ['pcm_f32le', 'wav'],
    ['adpcm_ima_wav', 'wav'],
    ['adpcm_ms', 'wav'],
    ['libmp3lame', 'mp3'],
    ['libmp3lame', 'wav'],
    ['libvorbis', 'ogg'],
  ])('reads stereo %s in .%s as ffmpeg does', async (codec, extension) => {
    const path = join(scratchFolder(), `two tones.${extension}`);
    ffmpeg([
      '-f',
      'lavfi',
      '-i',
      'aevalsrc=0.5*sin(2000*t*t)|0.3*sin(5000*t):d=3',
      '-c:a',
      codec,
      ...(codec.startsWith('lib') ? ['-b:a', '256k'] : []),
      path,
    ]);
    await expectAsFfmpegHears(path);
  });

  it.skipIf(lacksFfmpeg || lacksShared)('reads every sample WAV as ffmpeg does', async () => {
    const names = readdirSync(samplePath('wav')).filter((name) => name.endsWith('.wav'));
    expect(names).toHaveLength(15);
    for (const name of names) await expectAsFfmpegHears(samplePath('wav', name));
  });

  it('reads a recording whose sizes were never filled in', async () => {
    const wav = encodeWav({ sampleRate: 8000, samples: Float32Array.of(0.5, -1) });
    expect([...(await decode(wav.with(4, 36).with(40, 0))).samples]).toEqual([0.5, -1]);
  });

  it('names the cause when it refuses', async () => {
    const wav = encodeWav(tone(440, 8000, 20));
    await expect(decode(raw.text('fLaC', 40))).rejects.toThrow(/sound\.dat: This is not a WAV/);
    await expect(decode(wav.with(20, 0x31))).rejects.toThrow(/format 0x31/);
    await expect(decode(wav.with(27, 0x80))).rejects.toThrow(/its rate is damaged/);
    await expect(decode(wav.slice(0, 44))).rejects.toThrow(/holds no sound/);
    await expect(decode(raw.text('ID3', 400))).rejects.toThrow(/holds no sound/);
  });

  it('survives damage', async () => {
    const wav = encodeWav(tone(440, 8000, 8));
    const damage = fc.tuple(fc.nat(), fc.nat(255), fc.boolean());
    await fc.assert(
      fc.asyncProperty(damage, (how) => expectSurvivesDamage(wav, how, decode)),
      { numRuns: 300 },
    );
  });
});

describe('resampling', () => {
  it.each([8000, 48000])('keeps the pitch of a loop at %i Hz, right to its ends', (rate) => {
    const { samples } = resampled(tone(1000, rate, rate / 10), 22050, { loops: true });
    expect(largestDifference(samples, tone(1000, 22050, 2205).samples)).toBeLessThan(1e-3);
  });

  it('removes what the new rate cannot hold', () => {
    const { samples } = resampled(tone(13000, 44100, 4410), 22050);
    expect(Math.max(...samples.subarray(50, -50).map(Math.abs))).toBeLessThan(1e-3);
  });
});
