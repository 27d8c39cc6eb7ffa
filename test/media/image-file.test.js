import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeForGame, decodeImage, encodeImage } from '../../src/media/image-file.ts';

import { hex, raw } from '../support/bytes.js';
import {
  BLUE,
  GREEN,
  RED,
  WHITE,
  expectSurvivesDamage,
  ffmpeg,
  lacksFfmpeg,
  largestDifference,
  pictureDifference,
  pixelAt,
  quarters,
} from '../support/media.js';
import { scratchFolder } from '../support/run.js';
import { lacksShared, sampleBytes, samplePath } from '../support/shared.js';

const decode = (bytes) => decodeImage({ name: 'picture.dat', bytes });
const EXTENSIONS = ['.png', '.tga', '.bmp', '.jpg'];

describe('writing pictures', () => {
  it.skipIf(lacksFfmpeg).each(['.png', '.TGA', '.bmp'])(
    'writes a %s that ffmpeg and Paddock read exactly',
    async (extension) => {
      const image = quarters(5, 3);
      const bytes = await encodeImage(image, `a${extension}`);
      const path = join(scratchFolder(), `a${extension}`);
      writeFileSync(path, bytes);
      const args = ['-i', path, '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
      expect(ffmpeg(args)).toEqual(image.data);
      expect(await decode(bytes)).toEqual(image);
    },
  );
});

describe('pictures from game engines', () => {
  it('reads an SGI, whose channels lie apart and whose rows run upward', async () => {
    const header = hex('01da 0001 0003 0002 0002 0003 00000000 000000ff');
    const planes = hex('00ff ff00  00ff 00ff  ffff 0000');
    expect(await decode(raw.join(header, raw.zeros(512 - header.length), planes))).toEqual(quarters(2));
  });

  it('refuses a packed SGI whose last row is cut off', async () => {
    const header = hex('01da 0101 0002 0002 0002 0001');
    const rows = hex('00000210 00000213 00000003 00000003  026300 026300');
    const whole = raw.join(header, raw.zeros(512 - header.length), rows);
    expect(pixelAt(await decode(whole), 0, 0)).toEqual([99, 99, 99, 255]);
    await expect(decode(whole.subarray(0, -3))).rejects.toThrow('it is cut short');
  });

  it('does not call an SGI in 16-bit grey damaged', async () => {
    const header = hex('01da 0002 0002 0001 0001 0001');
    await expect(decode(raw.join(header, raw.zeros(514 - header.length)))).rejects.toThrow('16-bit grey');
  });

  it('reads a DXT1 block of a DDS', async () => {
    const header = [
      raw.text('DDS '),
      raw.u32(124, 0x81007, 4, 4, 8),
      raw.zeros(52),
      raw.u32(32, 4),
      raw.text('DXT1'),
    ];
    const file = raw.join(
      ...header,
      raw.zeros(20),
      raw.u32(0x1000),
      raw.zeros(16),
      hex('00f8 1f00 00005555'),
    );
    const image = await decode(file);
    expect([pixelAt(image, 0, 0), pixelAt(image, 3, 3)]).toEqual([RED, BLUE]);
    await expect(decode(file.subarray(0, 130))).rejects.toThrow(/cut short/);
  });

  it.skipIf(lacksFfmpeg)("reads ffmpeg's WebP", async () => {
    const path = join(scratchFolder(), 'a.png');
    writeFileSync(path, await encodeImage(quarters(6, 4), path));
    expect(
      await decode(ffmpeg(['-i', path, '-lossless', '1', '-pix_fmt', 'bgra', '-f', 'webp', '-'])),
    ).toEqual(quarters(6, 4));
  });

  it('decodes a large JPEG no larger than is needed, and only when asked', async () => {
    const file = { name: 'a.jpg', bytes: await encodeImage(quarters(256), '.jpg') };
    expect([(await decodeImage(file, 64)).width, (await decodeImage(file)).width]).toEqual([64, 256]);
    expect((await decodeImage(file, 64)).sizeInFile).toEqual({ width: 256, height: 256 });
  });

  it('keeps the rows of a long strip, such as a sky', async () => {
    const bytes = await encodeImage(quarters(8192, 16), '.jpg');
    expect((await decodeForGame({ name: 'a.jpg', bytes })).height).toBe(16);
  });
});

describe('JPEG orientation', () => {
  it.each([
    [1, RED, GREEN],
    [2, GREEN, RED],
    [3, WHITE, BLUE],
    [4, BLUE, WHITE],
    [5, RED, BLUE],
    [6, BLUE, RED],
    [7, WHITE, GREEN],
    [8, GREEN, WHITE],
  ])('turns orientation %i upright', async (orientation, topLeft, topRight) => {
    const plain = await encodeImage(quarters(32, 16), '.jpg');
    const exif = hex(
      `ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 000${orientation}0000 00000000`,
    );
    const image = await decode(raw.join(plain.subarray(0, 2), exif, plain.subarray(2)));
    expect(image.width).toBe(orientation < 5 ? 32 : 16);
    const corners = [...pixelAt(image, 2, 2), ...pixelAt(image, image.width - 3, 2)];
    expect(largestDifference(corners, [...topLeft, ...topRight])).toBeLessThan(8);
  });
});

describe('BMP', () => {
  const bmp = (height, bits, compression, palette, pixels) =>
    raw.join(
      raw.text('BM'),
      raw.u32(0, 0, 54 + palette.length, 40, 2, height),
      raw.u16(1, bits),
      raw.u32(compression, 0, 0, 0, bits <= 8 ? palette.length / 4 : 0, 0),
      palette,
      hex(pixels),
    );
  const palette = hex('0000ff00 00ff0000 ff000000 ffffff00');
  const none = raw.zeros(0);

  it.each([
    ['4 bits with a palette', bmp(2, 4, 0, palette, '23000000 01000000')],
    ['8-bit runs', bmp(2, 8, 1, palette, '0102 0103 0000 0100 0101 0001')],
    ['4-bit runs', bmp(2, 4, 2, palette, '0223 0000 0201 0001')],
    ['16 bits', bmp(2, 16, 0, none, '1f00 ff7f 007c e003')],
    ['565 masks', bmp(2, 16, 3, raw.u32(0xf800, 0x7e0, 0x1f), '1f00 ffff 00f8 e007')],
    ['32 bits from the top, with no alpha', bmp(-2, 32, 0, none, '0000ff00 00ff0000 ff000000 ffffff00')],
  ])('reads %s', async (_, bytes) => expect(await decode(bytes)).toEqual(quarters(2)));
});

describe('bad pictures', () => {
  it('names the file that is not a picture', async () => {
    await expect(decode(raw.text('GIF89a', 40))).rejects.toThrow(/picture\.dat: This is not a PNG, JPEG/);
  });

  it.each(EXTENSIONS)('refuses a %s that is cut short', async (extension) => {
    const bytes = await encodeImage(quarters(64), extension);
    await expect(decode(bytes.slice(0, 0.8 * bytes.length))).rejects.toThrow(
      /picture\.dat: This \w+ cannot be read/,
    );
  });

  it.each([
    ['TGA', hex('0000 0200 00000000 00000000 ffff ffff 1800')],
    [
      'JPEG',
      raw.join(
        hex('ffd8 ffdb 0043 00'),
        raw.zeros(64).fill(1),
        hex('ffc0 000b 08 2328 2328 01 011100 ffda 0008 01 0100 003f00'),
        raw.zeros(2 ** 21),
      ),
    ],
    ['BMP', raw.join(raw.text('BM'), raw.u32(0, 0, 54, 40, 60000, 60000), raw.u16(1, 24), raw.zeros(24))],
  ])('refuses a huge %s from its header', async (_, bytes) => {
    await expect(decode(bytes)).rejects.toThrow(/at most 67,108,864 pixels/);
  });

  it.each(EXTENSIONS)('survives damage to a %s', async (extension) => {
    const bytes = await encodeImage(quarters(4), extension);
    const damage = fc.tuple(fc.nat(), fc.nat(255), fc.boolean());
    await fc.assert(fc.asyncProperty(damage, (how) => expectSurvivesDamage(bytes, how, decode)));
  });
});

describe.skipIf(lacksShared)("other programs' pictures", () => {
  it.each(
    Object.entries({
      bw: ['ubw8'],
      color: ['ucm8', 'ccm8', 'utc16', 'utc24', 'utc32', 'ctc24'],
      monochrome8: ['monochrome8_bottom_left_rle'],
      monochrome16: ['monochrome16_top_left'],
      'rgb24.0': ['rgb24_top_left'],
      'rgb24.1': ['rgb24_top_left_colormap'],
      'rgb32.0': ['rgb32_bottom_left', 'rgb32_top_left_rle'],
    }),
  )('reads the TGA files that show %s.png', async (picture, names) => {
    const expected = await decode(sampleBytes('tga', 'expected', `${picture}.png`));
    for (const name of names)
      expect(pictureDifference(await decode(sampleBytes('tga', `${name}.tga`)), expected), name).toBe(0);
  });

  it.skipIf(lacksFfmpeg)('reads every PngSuite picture as ffmpeg does', async () => {
    const names = readdirSync(samplePath('png')).filter((name) => name.endsWith('.png'));
    const folder = scratchFolder();
    ffmpeg([
      ...names.flatMap((name) => ['-i', samplePath('png', name)]),
      ...names.flatMap((name, index) => [
        '-map',
        `${index}`,
        '-f',
        'rawvideo',
        '-pix_fmt',
        'rgba',
        join(folder, name),
      ]),
    ]);
    expect(names.length).toBeGreaterThan(100);
    for (const name of names) {
      const expected = { data: new Uint8Array(readFileSync(join(folder, name))) };
      // ffmpeg dithers 16 bits down to 8.
      expect
        .soft(pictureDifference(await decode(sampleBytes('png', name)), expected), name)
        .toBeLessThanOrEqual(name.endsWith('16.png') ? 1 : 0);
    }
  });
});
