import { describe, expect, it } from 'vitest';
import { drawLine, fillCircle, fillPolygon, filledImage } from '../../src/media/draw.ts';
import { blankImage, paintedImage, transparencyOf } from '../../src/media/image.ts';
import { drawText } from '../../src/media/lettering.ts';
import { resizeImage, resizeToCover } from '../../src/media/resize.ts';
import { GLYPH_PATHS } from '../../src/media/stroke-font.ts';
import { BLUE, GREEN, RED, WHITE, pixelAt } from '../support/media.js';

const inkOf = ({ data }) => data.reduce((sum, byte, at) => sum + (at % 4 === 3 ? byte / 255 : 0), 0);

function drawn(draw, width = 40, height = 40) {
  const image = blankImage(width, height);
  draw(image);
  return image;
}

describe('resizing', () => {
  it('averages fine detail and does not alias it', () => {
    const stripes = paintedImage(300, 3, (x) => (x % 2 ? WHITE : [0, 0, 0]));
    const greys = resizeImage(stripes, 32, 1, { wrapX: true }).data.filter((_, at) => at % 4 === 0);
    expect(greys.every((grey) => Math.abs(grey - 127.5) < 2)).toBe(true);
  });

  it('keeps hidden colours out of the edges', () => {
    const halves = paintedImage(8, 1, (x) => (x < 4 ? RED : [0, 255, 0, 0]));
    expect(pixelAt(resizeImage(halves, 1, 1), 0, 0).slice(0, 3)).toEqual([255, 0, 0]);
  });

  it('turns a tall thin picture into a wide one without a vast step between', () => {
    expect(resizeImage(filledImage(1, 100_000, RED), 1000, 1)).toEqual(filledImage(1000, 1, RED));
  });

  it('crops to cover a new shape', () => {
    const flag = paintedImage(90, 10, (x) => [RED, GREEN, BLUE][Math.floor(x / 30)]);
    expect(resizeToCover(flag, 4, 4)).toEqual(filledImage(4, 4, GREEN));
  });
});

it.each([
  ['opaque', () => 255],
  ['keyed', (x) => (x < 16 ? 0 : x === 16 ? 100 : 255)],
  ['alpha', (x) => 8 * x],
  ['alpha', (x) => (x < 2 ? 128 : 255)],
])('finds a picture to be %s', (expected, alphaAt) => {
  expect(transparencyOf(paintedImage(32, 4, (x) => [9, 9, 9, alphaAt(x)]))).toBe(expected);
});

describe('shapes', () => {
  it('cover their true area', () => {
    expect(inkOf(drawn((image) => fillCircle(image, [20, 20], 10, RED)))).toBeCloseTo(100 * Math.PI, -0.5);
    expect(
      inkOf(
        drawn((image) =>
          fillPolygon(
            image,
            [
              [1.5, 2],
              [31.5, 2],
              [7, 22],
            ],
            RED,
          ),
        ),
      ),
    ).toBeCloseTo(300, 0);
  });

  it('lay a see-through colour once where a line crosses itself, and may leave the picture', () => {
    const image = drawn((target) =>
      drawLine(
        target,
        [
          [-20, 20],
          [60, 20],
          [20, -20],
          [20, 60],
        ],
        4,
        [255, 0, 0, 100],
      ),
    );
    expect(pixelAt(image, 20, 20)).toEqual([255, 0, 0, 100]);
  });
});

describe('lettering', () => {
  const written = (text, style) =>
    drawn((image) => drawText(image, text, [50, 20], { size: 20, align: 'centre', ...style }), 100);

  it('draws every character differently', () => {
    const pictures = Object.keys(GLYPH_PATHS).map((character) => written(character));
    expect(pictures.every((picture) => inkOf(picture) > 4)).toBe(true);
    expect(new Set(pictures.map(({ data }) => data.join())).size).toBe(pictures.length);
  });

  it('is upright and reads from the left', () => {
    const image = written('L');
    const alphaAt = (x, y) => pixelAt(image, x, y)[3];
    expect([alphaAt(45, 12), alphaAt(54, 12), alphaAt(54, 28)]).toEqual([255, 0, 255]);
  });

  it('folds accents', () => expect(written('Süß ø')).toEqual(written('Suss o')));

  it('shrinks text to fit', () => {
    const { data } = written('Nordschleife', { mostWidth: 60 });
    const columns = [...data.keys()]
      .filter((at) => at % 4 === 3 && data[at] > 64)
      .map((at) => (at >> 2) % 100);
    expect([Math.min(...columns), Math.max(...columns)]).toEqual([20, 79]);
  });
});

it('refuses to resize a picture with no rows, however wide it claims to be', () => {
  const image = { width: 2 ** 31 - 1, height: 0, data: new Uint8Array() };
  expect(() => resizeImage(image, 256, 256)).toThrow('This picture has no pixels.');
});
