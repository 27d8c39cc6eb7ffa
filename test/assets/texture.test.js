import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { levelPlace, sideOf, textureFormat } from '../../src/formats/viper/texture.ts';
import { filledImage } from '../../src/media/draw.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { paintedImage } from '../../src/media/image.ts';
import { skyToStrip, stripToSky } from '../../src/assets/sky.ts';
import { from565, to565 } from '../../src/assets/texels.ts';
import { imageToTexture, textureToImage } from '../../src/assets/texture.ts';
import { expectSameBytes, hex, raw } from '../support/bytes.js';
import { GREEN, RED, pictureDifference, pixelAt, quarters } from '../support/media.js';
import { listener } from '../support/reporter.js';
import { lacksShared, sampleBytes } from '../support/shared.js';

const CLEAR = [255, 0, 255, 0];
const cutOut = paintedImage(64, 64, (x) => (x < 21 ? CLEAR : GREEN));

function texelsOfLevel({ texels }, level) {
  const { start, side, pitch } = levelPlace(level);
  return Array.from(
    { length: side * side },
    (_, at) => texels[start + pitch * Math.floor(at / side) + (at % side)],
  );
}

describe('16-bit colours', () => {
  it('come back as they were', () => {
    expect([...Array(0x10000).keys()].filter((texel) => to565(from565(texel)) !== texel)).toEqual([]);
  });

  it('keep dark greys grey', () => {
    for (let grey = 0; grey < 76; grey++) {
      const pixel = from565(to565(grey * 0x010101));
      expect(Math.abs((pixel & 255) - ((pixel >> 8) & 255))).toBeLessThanOrEqual(2);
      expect(Math.abs((pixel & 255) - grey)).toBeLessThanOrEqual(4);
    }
  });
});

describe('imageToTexture', () => {
  it('lays the levels out as the game reads them', () => {
    const { payload } = textureFormat.toMember(
      'a.tex',
      imageToTexture(quarters(2), { side: 2, clampV: true }),
    );
    const expected = [
      hex('00 01 01 00 0000 0000 02000000'),
      raw.u16(0x8410),
      raw.zeros(30),
      raw.u16(0xf800, 0x07e0, 0, 0, 0x001f, 0xffff),
      raw.zeros(20),
    ];
    expectSameBytes(payload, raw.join(...expected));
  });

  it.each([
    [3, 3, 16],
    [100, 40, 128],
    [700, 300, 256],
  ])('resizes %i x %i to %i and says so', (width, height, side) => {
    const reporter = listener();
    expect(sideOf(imageToTexture(quarters(width, height), { reporter }))).toBe(side);
    expect(reporter.heard).toEqual([`Resized from ${width} x ${height} to ${side} x ${side} pixels.`]);
  });

  it('lifts black on every level', () => {
    const texture = imageToTexture(paintedImage(16, 16, (x) => [0, x < 8 ? 0 : 4, 0]));
    expect(new Set([0, 1, 2, 3, 4].flatMap((level) => texelsOfLevel(texture, level)))).toEqual(
      new Set([0x40]),
    );
  });

  it('gives the small levels of a cut-out only the key and the visible colour', () => {
    const texture = imageToTexture(cutOut);
    expect(texture.format).toBe(1);
    for (const level of [2, 3, 4, 5, 6])
      expect(new Set(texelsOfLevel(texture, level))).toEqual(new Set([texture.colourKey, 0x07e0]));
  });

  it('keeps a thin fence visible in the distance', () => {
    const texture = imageToTexture(paintedImage(64, 64, (x) => (x % 16 === 0 ? RED : CLEAR)));
    expect(texelsOfLevel(texture, 4)).toContain(0xf800);
  });

  it('never lets a visible texel pass for the key, even on a 555 card', () => {
    fc.assert(
      fc.property(fc.nat(0xffff), (colourKey) => {
        const like = { ...imageToTexture(filledImage(16, 16, CLEAR)), colourKey };
        like.texels.fill(colourKey);
        const inKeyColour = textureToImage({ ...like, format: 0 });
        const texels = texelsOfLevel(imageToTexture(inKeyColour, { like }), 4);
        expect(texels.some((texel) => (texel | 0x20) === (colourKey | 0x20) || (texel | 0x20) === 0x20)).toBe(
          false,
        );
      }),
      { examples: [[0], [1], [0x40], [0xffff]] },
    );
  });

  it('writes a dual texture as two equal halves, and spreads colour under its clear texels', () => {
    const texture = imageToTexture(cutOut, { dual: true });
    const { payload } = textureFormat.toMember('a.tex', texture);
    expect([payload.length, payload[0], payload[10_988]]).toEqual([2 * 10_988, 3, 4]);
    expect(pixelAt(textureToImage(texture), 20, 0)).toEqual([0, 255, 0, 0]);
    expect(imageToTexture(quarters(16), { like: texture }).alphaHalf.format).toBe(4);
  });

  it('keeps the format and flags of the texture it replaces, and warns of what that costs', () => {
    const flags = { format: 0, useMipmaps: 0, wrap: 2, shrinkPriority: 1 };
    const reporter = listener();
    expect(
      imageToTexture(cutOut, { like: { ...imageToTexture(quarters(16)), ...flags }, reporter }),
    ).toMatchObject(flags);
    expect(reporter.heard).toEqual([expect.stringMatching(/is opaque and stays so/)]);
  });

  describe('replacing a cut-out with a picture that has lost its transparency', () => {
    const like = imageToTexture(paintedImage(16, 16, (x) => [0, 255, 0, x < 8 ? 0 : 255]));
    const alphasOf = (colourAt) => {
      const image = textureToImage(imageToTexture(paintedImage(16, 16, colourAt), { like }));
      return [0, 7, 8].map((x) => pixelAt(image, x, 0)[3]);
    };

    it('keeps the holes that were laid over white, but not those painted in', () => {
      expect(alphasOf((x) => (x < 7 ? [255, 255, 255] : [255, 0, 0]))).toEqual([0, 255, 255]);
    });

    it('keeps the holes that still have their hidden colour', () => {
      const old = textureToImage(like);
      expect(alphasOf((x, y) => (x < 8 ? pixelAt(old, x, y).slice(0, 3) : [255, 0, 0]))).toEqual([0, 0, 255]);
    });

    it('cuts none in a new picture', () => {
      expect(alphasOf(() => [255, 0, 0])).toEqual([255, 255, 255]);
      expect(alphasOf((x, y) => [16 * x, 16 * y, 99])).toEqual([255, 255, 255]);
    });
  });

  it.each(['opaque', 'keyed', 'alpha'])(
    'loses nothing more when an %s texture is saved again',
    (transparency) => {
      fc.assert(
        fc.property(fc.uint8Array({ minLength: 1024, maxLength: 1024 }), (data) => {
          const like = imageToTexture({ width: 16, height: 16, data }, { transparency });
          const shown = textureToImage(like);
          expect(pictureDifference(textureToImage(imageToTexture(shown, { like })), shown)).toBe(0);
        }),
        { numRuns: 10 },
      );
    },
  );
});

describe('the sky', () => {
  it('overlaps its tiles by what the game leaves out, also round the join', () => {
    const marked = paintedImage(1024, 256, (x) => (x >= 1020 ? RED : GREEN));
    const tiles = stripToSky(marked);
    expect(tiles.map((tile) => [sideOf(tile), tile.format, tile.useMipmaps, tile.wrap])).toEqual(
      Array(4).fill([256, 0, 0, 0]),
    );
    expect([pixelAt(textureToImage(tiles[0]), 0, 9), pixelAt(textureToImage(tiles[0]), 4, 9)]).toEqual([
      RED,
      GREEN,
    ]);
  });

  it('comes back as the strip it was', () => {
    const smooth = paintedImage(512, 128, (x, y) => [Math.abs(((8 * x) % 256) - 128), 2 * y, 200]);
    expect(pictureDifference(skyToStrip(stripToSky(smooth)), smooth)).toBeLessThan(8);
  });
});

// vrmod drops green's lowest bit and widens channels with zeros, so only the top bits can agree.
describe.skipIf(lacksShared)("vrmod's textures", () => {
  const picture = (name) => decodeImage({ name, bytes: sampleBytes('peer', 'textures', name) });
  const stored = (name) => textureFormat.read(sampleBytes('peer', 'textures', `${name}.tex`)).content;

  it.each(['opaque', 'tiny', 'nomips', 'keyed', 'alpha'])(
    'decodes %s.tex as vrmod does, and picks its format',
    async (name) => {
      const mask = name === 'alpha' ? 0xf0 : 0xf8;
      const topBits = ({ data }) => ({ data: data.map((byte) => byte & mask) });
      expect(
        pictureDifference(
          topBits(textureToImage(stored(name))),
          topBits(await picture(`${name}.decoded.png`)),
        ),
      ).toBe(0);
      expect(imageToTexture(await picture(`${name}.source.png`)).format).toBe(stored(name).format);
    },
  );

  it('takes only the key as transparent, where vrmod also takes black', () => {
    const texture = stored('keyedfg');
    const clear = textureToImage(texture).data.filter((byte, at) => at % 4 === 3 && byte === 0);
    expect(clear).toHaveLength(texelsOfLevel(texture, 6).filter((texel) => texel === 31565).length);
    expect(clear.length).toBeLessThan(481);
  });
});
