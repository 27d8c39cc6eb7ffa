import { describe, expect, it } from 'vitest';
import { aviFormat } from '../../src/formats/common/avi.ts';
import { errorFrom, raw } from '../support/bytes.js';
import { lacks, run } from '../support/run.js';
import { lacksShared, sampleBytes, samplePath } from '../support/shared.js';
import { video } from './small-files.js';

const total = ({ bytes }) => Object.values(bytes).reduce((a, b) => a + b);

it('accounts for pad bytes and trailing ones', () => {
  const bytes = raw.join(video(), raw.text('tail'));
  const avi = aviFormat.read(bytes);
  expect(avi).toMatchObject({
    width: 280,
    height: 180,
    frames: 2,
    bytes: { padding: 1, afterChunks: 4 },
    streams: [{ codec: 'IV41', perSecond: 29.97 }],
  });
  expect(total(avi)).toBe(bytes.length);
});

it('accounts for every byte wherever the frames are cut', () => {
  for (let missingBytes = 1; missingBytes < 48; missingBytes++) {
    const bytes = video().subarray(0, -missingBytes);
    const avi = aviFormat.read(bytes);
    expect([total(avi), avi.cut]).toMatchObject([bytes.length, { offset: bytes.length, missingBytes }]);
  }
});

it('refuses a chunk that outgrows its list', () => {
  const bytes = video();
  bytes.set(raw.u32(17), bytes.length - 20);
  expect(errorFrom(() => aviFormat.read(bytes)).place.offset).toBe(bytes.length - 24);
});

describe.skipIf(lacksShared)("other programs' videos", () => {
  it.skipIf(lacks('ffprobe', ['-version']))('agrees with ffprobe', () => {
    const path = ['avi', 'msmpeg4-adpcm.avi'];
    const { streams, format } = JSON.parse(
      run('ffprobe', ['-of', 'json', '-show_streams', '-show_format', samplePath(...path)]).stdout,
    );
    const [picture, sound] = streams;
    const avi = aviFormat.read(sampleBytes(...path));
    expect(avi).toMatchObject({
      width: picture.width,
      height: picture.height,
      frames: Number(picture.nb_frames),
      cut: undefined,
    });
    expect(avi.streams).toMatchObject([
      {
        codec: picture.codec_tag_string,
        perSecond: expect.closeTo(picture.r_frame_rate.split('/').reduce((a, b) => a / b)),
      },
      { codec: sound.codec_tag, channels: sound.channels, sampleRate: Number(sound.sample_rate) },
    ]);
    expect(total(avi)).toBe(Number(format.size));
  });

  it('says where a cut one ends', () => {
    const bytes = sampleBytes('avi', 'tree-cinepak-cut-short.avi');
    const avi = aviFormat.read(bytes);
    expect(avi).toMatchObject({ frames: 451, cut: { offset: bytes.length, missingBytes: 23_096 } });
    expect(total(avi)).toBe(bytes.length);
  });
});
