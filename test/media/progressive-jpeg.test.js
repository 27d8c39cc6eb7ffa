import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ColorSpace, MagickImage } from '@imagemagick/magick-wasm';
import { describe, expect, it } from 'vitest';
import { decodeForGame, decodeImage, encodeImage } from '../../src/media/image-file.ts';
import { paintedImage } from '../../src/media/image.ts';
import { withFlatBlocks } from '../../src/media/jpeg/flat-blocks.ts';
import { hex, raw } from '../support/bytes.js';
import { ffmpeg, lacksFfmpeg, lacksLibjpeg, largestDifference, libjpeg, pixelAt } from '../support/media.js';
import { scratchFolder } from '../support/run.js';

const flatten = (bytes) => withFlatBlocks(bytes, { blocks: 0, side: 0 });
const saved = (name, content) => {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
};

/** Its sides end part of the way through a block, and through a unit. */
const picture = paintedImage(85, 37, (x, y) => [3 * x, (x * y) % 256, 255 * (((x >> 3) + (y >> 3)) % 2)]);
const ppm = raw.join(
  raw.text('P6 85 37 255\n'),
  picture.data.filter((_, at) => at % 4 < 3),
);
const progressive = (...options) => libjpeg('cjpeg', ['-progressive', ...options], ppm);
const eighth = (bytes) => decodeImage({ name: 'a.jpg', bytes }, 8);

describe.skipIf(lacksLibjpeg)('the means of a JPEG in several scans', () => {
  const apart = '0: 0 0 0 2; 2: 0 0 0 0; 1: 0 0 0 1; 0: 0 0 2 1; 0: 1 63 0 0; 0 1: 0 0 1 0;';
  const scans = (script) => ['-scans', saved('scans.txt', script)];

  it.each([
    ['4:2:0', () => []],
    ['4:4:4 at full quality', () => ['-sample', '1x1', '-quality', '100']],
    ['4:2:2 at low quality', () => ['-sample', '2x1', '-quality', '5']],
    ['grey', () => ['-grayscale']],
    ['grey that claims subsampling', () => ['-grayscale', '-sample', '2x2']],
    ['RGB', () => ['-rgb']],
    ['restart markers', () => ['-restart', '1B']],
    ['a scan for each component', () => scans(apart)],
    ['those with restart markers', () => [...scans(apart), '-restart', '1']],
    ['sequential scans', () => [...scans('0; 1; 2;'), '-quality', '100']],
    ['optimised ones with restart markers', () => [...scans('0; 1 2;'), '-optimize', '-restart', '1']],
  ])('are exactly those that jpegtran finds, with %s', (_, options) => {
    const file = progressive(...options());
    // With all but its DC scan dropped, so that finer chroma plays no part.
    const script = scans(options().includes('-grayscale') ? '0: 0 0 0 0;' : '0 1 2: 0 0 0 0;');
    const means = (bytes) => libjpeg('djpeg', ['-scale', '1/8'], libjpeg('jpegtran', script, bytes));
    expect(means(flatten(file))).toEqual(means(file));
  });

  it.skipIf(lacksFfmpeg)("are those of ffmpeg's picture", async () => {
    const file = progressive('-grayscale');
    const pixels = ffmpeg(['-i', saved('a.jpg', file), '-f', 'rawvideo', '-pix_fmt', 'gray', '-']);
    const image = await eighth(flatten(file));
    for (let block = 0; block < 40; block++) {
      const [x, y] = [block % 10, Math.floor(block / 10)];
      let sum = 0;
      for (let at = 0; at < 64; at++) sum += pixels[85 * (8 * y + (at >> 3)) + 8 * x + (at % 8)];
      expect(Math.abs(pixelAt(image, x, y)[0] - sum / 64)).toBeLessThan(1.5);
    }
  });

  it('keep their orientation, and their colours in CMYK', async () => {
    const png = await encodeImage(picture, '.png');
    await decodeImage({ name: 'a.png', bytes: png });
    const image = MagickImage.create(png);
    image.colorSpace = ColorSpace.CMYK;
    image.quality = 95;
    const cmyk = libjpeg(
      'jpegtran',
      ['-progressive'],
      image.write('JPEG', (bytes) => bytes.slice()),
    );
    const exif = hex('ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000');
    const file = raw.join(cmyk.subarray(0, 2), exif, cmyk.subarray(2));
    expect(Buffer.from(file).includes(hex('ffc2 0014'))).toBe(true);
    const [flat, whole] = [await eighth(flatten(file)), await eighth(file)];
    expect([flat.width, flat.height]).toEqual([5, 11]);
    expect(largestDifference(flat.data, whole.data)).toBe(0);
  });

  it('are all that is decoded of a huge one for the game', async () => {
    const [width, height] = [6001, 4300];
    const pixels = new Uint8Array(width * height).fill(200, width * 2000);
    const pgm = Buffer.concat([raw.text(`P5 ${width} ${height} 255\n`), pixels]);
    const bytes = libjpeg('cjpeg', ['-progressive'], pgm);
    const image = await decodeForGame({ name: 'a.jpg', bytes });
    expect(image).toMatchObject({ width: 751, height: 538, sizeInFile: { width, height } });
    expect([pixelAt(image, 750, 249)[0], pixelAt(image, 750, 250)[0]]).toEqual([0, 200]);
    await expect(decodeForGame({ name: 'a.jpg', bytes: bytes.subarray(0, -9) })).rejects.toThrow(
      'a.jpg: This JPEG cannot be read: it is cut short',
    );
  });

  it.each([
    [4096, 2048],
    [8192, 1024],
  ])('are not needed for a baseline one %i a side, which the game gets at %i', async (side, expected) => {
    const pgm = Buffer.concat([raw.text(`P5 ${side} ${side} 255\n`), new Uint8Array(side * side)]);
    const bytes = libjpeg('cjpeg', [], pgm);
    expect((await decodeForGame({ name: 'a.jpg', bytes })).width).toBe(expected);
  });

  it('are left to the library in a small one, or one of a single scan', () => {
    expect(withFlatBlocks(progressive('-arithmetic'))).toBeUndefined();
    expect(flatten(libjpeg('cjpeg', [], ppm))).toBeUndefined();
    expect(flatten(libjpeg('cjpeg', ['-arithmetic'], ppm))).toBeUndefined();
  });

  it('are refused with arithmetic coding', () => {
    expect(() => flatten(progressive('-arithmetic'))).toThrow(/arithmetic coding.*Save it smaller/);
  });

  it('take padding and a new table between scans, but not a changed table', async () => {
    const file = Buffer.from(progressive(...scans('0; 1; 2;')));
    const table = file.lastIndexOf(hex('ffdb 0043 01'));
    const between = file.indexOf(hex('ffc4'), file.indexOf(hex('ffda')));
    const [before, chroma] = [file.subarray(0, table), file.subarray(table, table + 69)];
    const rest = [file.subarray(table + 69, between), hex('0000'), chroma, file.subarray(between)];
    expect(await eighth(flatten(raw.join(before, ...rest)))).toEqual(await eighth(flatten(file)));
    expect(() => flatten(raw.join(before, chroma, ...rest))).toThrow('changes its tables');
  });
});

it.skipIf(lacksLibjpeg)('tells junk after a baseline scan from junk within it', async () => {
  const file = libjpeg('cjpeg', [], ppm);
  const junk = Uint8Array.from({ length: 300 }, (_, at) => (31 * at * at + 7) % 251);
  const withJunk = (at) =>
    decodeImage({ name: 'a.jpg', bytes: raw.join(file.subarray(0, at), junk, file.subarray(at)) });
  expect(await withJunk(-2)).toEqual(await decodeImage({ name: 'a.jpg', bytes: file }));
  await expect(withJunk(900)).rejects.toThrow('damaged');
});

it.skipIf(lacksLibjpeg).each([[[]], [['-progressive']]])(
  'takes any amount of padding before the end of a JPEG made with %j, but not as much unread picture',
  async (flags) => {
    const file = libjpeg('cjpeg', flags, ppm);
    const endingIn = (byte) =>
      decodeImage({
        name: 'a.jpg',
        bytes: raw.join(file.subarray(0, -2), new Uint8Array(16_000).fill(byte), file.subarray(-2)),
      });
    expect(await endingIn(0)).toEqual(await decodeImage({ name: 'a.jpg', bytes: file }));
    await expect(endingIn(0x5a)).rejects.toThrow('damaged');
  },
);

describe('a damaged progressive JPEG', () => {
  const file = readFileSync(new URL('../../fuzz/seeds/progressive.jpg', import.meta.url));

  it('is refused wherever it is cut', () => {
    for (let end = file.indexOf(hex('ffc4')); end < file.length; end++)
      expect(() => flatten(file.subarray(0, end))).toThrow('cut short');
  });

  it('is refused when a restart marker is wrong or some means are missing', () => {
    const restart = file.indexOf(hex('ffd0'));
    expect(flatten(file)).toBeDefined();
    expect(() => flatten(file.with(restart + 1, 0xd3))).toThrow('damaged');
    expect(() => flatten(raw.join(file.subarray(0, restart - 4), file.subarray(restart)))).toThrow('damaged');
  });

  it('is refused when it is small too', async () => {
    const bytes = file.with(file.indexOf(hex('ffd0')) + 1, 0xd3);
    await expect(decodeImage({ name: 'a.jpg', bytes })).rejects.toThrow('damaged');
  });
});
