import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PixelFormat, blankCanvas, canvasFormat } from '../../src/formats/viper/canvas.ts';
import { looseStampFormat, stampFormat } from '../../src/formats/viper/stamp.ts';
import { filledImage } from '../../src/media/draw.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { paintedImage } from '../../src/media/image.ts';
import { canvasToImage, imageToCanvas } from '../../src/assets/canvas.ts';
import { imageToStamp, stampToImage } from '../../src/assets/stamp.ts';
import { errorFrom, hex } from '../support/bytes.js';
import { BLUE, RED, pictureDifference, pixelAt, quarters } from '../support/media.js';
import { lacksShared, sampleBytes, sampleJson } from '../support/shared.js';

describe('stamps', () => {
  const rows = ['.78..', '.....', '12345'];
  const palette565 = new Uint16Array(256).map((_, index) => (index & 31) << 11);
  const example = {
    ...imageToStamp(quarters(5, 3)),
    palette565,
    rowOffsets: Uint32Array.of(0, 5, 6),
    runs: hex('01 82 07 08 02 05 85 01 02 03 04 05'),
  };
  const picture = paintedImage(5, 3, (x, y) =>
    rows[y][x] === '.' ? [0, 0, 0, 0] : [Math.floor(8.25 * rows[y][x]), 0, 0],
  );

  it('reads and writes runs, keeping the indices of a palette that still fits', () => {
    expect(stampToImage(example)).toEqual(picture);
    expect(imageToStamp(picture, { like: example })).toMatchObject({
      runs: example.runs,
      rowOffsets: example.rowOffsets,
    });
  });

  it('gives a menu picture the size of the shipped ones, with colours close to its own', () => {
    const image = paintedImage(180, 120, (x, y) => [x, 2 * y, 255 - x]);
    const stamp = imageToStamp(image);
    expect(stampFormat.toMember('a.stp', stamp).payload).toHaveLength(24_396);
    expect(pictureDifference(stampToImage(stamp), image)).toBeLessThan(20);
  });

  it('fills both palettes', () => {
    const { palette555, palette565 } = imageToStamp(filledImage(1, 1, [255, 255, 0]));
    expect([palette555[0], palette565[0]]).toEqual([0x7fe0, 0xffe0]);
  });

  it('is exact for any picture of up to 256 colours', () => {
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 800, maxLength: 800 }), (data) => {
        const shown = stampToImage(imageToStamp({ width: 200, height: 1, data }));
        expect(
          pictureDifference(shown, {
            data: data.map((byte, at) => (at % 4 < 3 ? byte : byte < 128 ? 0 : 255)),
          }),
        ).toBeLessThan(6);
      }),
      { numRuns: 10 },
    );
  });

  it('keeps the frames, hot spot and glyph metrics of a font', () => {
    const font = imageToStamp(filledImage(2, 6, RED), { hotSpot: [0, 2], frameCount: 2 });
    font.frameWords[1] = 0x01040041;
    const edited = imageToStamp(quarters(2, 6), { like: font });
    expect(edited).toMatchObject({ height: 3, frameCount: 2, hotSpot: [0, 2], frameWords: font.frameWords });
    expect([0, 3].map((top) => pixelAt(stampToImage(edited), 0, top))).toEqual([RED, BLUE]);
    expect(errorFrom(() => imageToStamp(quarters(2, 5), { like: font })).message).toMatch(
      /does not divide into 2 frames/,
    );
  });

  it('names a row that runs out of data', () => {
    expect(
      errorFrom(() => stampToImage({ ...example, runs: example.runs.subarray(0, 11) })).place.field,
    ).toBe('rowOffsets[2]');
  });

  it.skipIf(lacksShared).each(['wide', 'frames', 'loose'])(
    "decodes vrmod's %s.stp as vrmod does",
    async (name) => {
      const bytes = sampleBytes('peer', 'stamps', `${name}.stp`);
      const stamp = name === 'loose' ? looseStampFormat.read(bytes) : stampFormat.read(bytes).content;
      const expected = await decodeImage({
        name,
        bytes: sampleBytes('peer', 'stamps', `${name}.decoded.png`),
      });
      expect(pictureDifference(stampToImage(stamp), expected)).toBeLessThan(8);
      expect(stamp.frameCount).toBe(sampleJson('peer', 'expected.json').stamps[`stamps/${name}.stp`].frames);
    },
  );
});

describe('canvases', () => {
  it('makes a painting that the Paint Kit accepts', () => {
    const { payload } = canvasFormat.toMember('a.cvs', imageToCanvas(filledImage(9, 9, [10, 20, 30, 40])));
    expect([payload.length, ...payload.subarray(36, 40)]).toEqual([262_180, 30, 20, 10, 40]);
  });

  it.each([
    ['argb4444', '00ff f0f0'],
    ['argb1555', '00fc e083'],
    ['rgb555', '007c e003'],
    ['rgb565', '00f8 e007'],
  ])('keeps the format %s', (format, firstRow) => {
    const canvas = imageToCanvas(quarters(2), { like: blankCanvas(2, 2, PixelFormat[format]) });
    expect(canvas.pixels.subarray(0, 4)).toEqual(hex(firstRow));
    expect(canvasToImage(canvas)).toEqual(quarters(2));
  });
});
