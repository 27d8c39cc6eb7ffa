import { describe, expect, it } from 'vitest';
import { decodeForScreen } from '../../src/assets/screen-picture.ts';
import { inputAmong } from '../../src/base/files.ts';
import { collectRemarks } from '../../src/base/reporter.ts';
import { stampFormat } from '../../src/formats/viper/stamp.ts';
import { convertFile } from '../../src/jobs/convert/convert.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { encodePng } from '../../src/media/png.ts';
import { raw } from '../support/bytes.js';
import { lacksLibjpeg, libjpeg, pixelAt, quarters } from '../support/media.js';

/** A grey JPEG, whose pixels `paint` fills. */
function photo(width, height, paint = () => {}) {
  const pixels = new Uint8Array(width * height);
  paint(pixels);
  const pgm = Buffer.concat([raw.text(`P5 ${width} ${height} 255\n`), pixels]);
  return { name: 'photo.jpg', bytes: libjpeg('cjpeg', [], pgm) };
}

describe.skipIf(lacksLibjpeg)('a picture far larger than any screen', () => {
  const vast = () => photo(4400, 4000, (pixels) => pixels.fill(200, 4400 * 2000));

  it('becomes a stamp that fits the menus, the width asked for, or the stamp that it replaces', async () => {
    const input = inputAmong(vast());
    async function stampWith(options) {
      const remarks = { notes: [], warnings: [] };
      const [file] = await convertFile(input, 'a.stp', options, collectRemarks(remarks));
      const { width, height } = stampFormat.read(file.bytes).content;
      return { file, found: [width, height, ...remarks.notes.map(({ code }) => code)] };
    }
    expect((await stampWith({})).found).toEqual([528, 480, 'image/larger-than-screen']);
    const small = await stampWith({ size: 110 });
    expect(small.found).toEqual([110, 100]);
    expect((await stampWith({ like: small.file })).found).toEqual([110, 100, 'image/larger-than-screen']);
  });

  it('keeps its frames apart', async () => {
    const image = await decodeForScreen(vast(), { frameCount: 2 });
    expect([image.width, image.height]).toEqual([640, 582]);
    expect([pixelAt(image, 9, 290)[0], pixelAt(image, 9, 291)[0]]).toEqual([0, 200]);
  });

  it('is not a long strip', async () => {
    expect(await decodeForScreen(photo(400, 5000), {})).toMatchObject({ width: 400, height: 5000 });
  });
});

it('gives a picture file the width that is asked for', async () => {
  const input = inputAmong({ name: 'a.png', bytes: encodePng(quarters(40, 20)) });
  const [file] = await convertFile(input, 'b.tga', { size: 10 });
  expect(await decodeImage(file)).toMatchObject({ width: 10, height: 5 });
});
