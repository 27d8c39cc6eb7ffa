import { unzipSync } from 'fflate';
import { beforeAll, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { findMember, readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { looseStampFormat } from '../../src/formats/viper/stamp.ts';
import { release } from '../../src/jobs/release.ts';
import { filledImage } from '../../src/media/draw.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { imageToStamp } from '../../src/assets/stamp.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { built, estate, objFiles } from '../car/models.js';
import { expectSameBytes } from '../support/bytes.js';
import { listener } from '../support/reporter.js';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';

const readmeIn = ({ files }) => new TextDecoder().decode(files.at(-1).bytes);

let track;
beforeAll(async () => {
  track = { name: 'bean.tra', bytes: (await compileTrack(ribbonScene(beanLoop()), listener())).bytes };
});

it('packs a track with its picture, its loose menu picture and its credits', async () => {
  const result = await release(inputAmong(track), {
    title: 'Bean\nPark',
    author: 'A',
    credits: ['Sky: B'],
    notes: 'One\nTwo',
  });
  const files = unzipSync(result.zip);
  expect(Object.keys(files)).toEqual(['bean.tra', 'bean.jpg', 'bean.stp', 'bean-readme.txt']);
  expectSameBytes(files['bean.tra'], track.bytes);
  expect(await decodeImage({ name: 'bean.jpg', bytes: files['bean.jpg'] })).toMatchObject({
    width: 640,
    height: 480,
  });
  // The size that track managers expect of an opaque 180 x 120 picture.
  expect([new TextDecoder().decode(files['bean.stp'].subarray(0, 4)), files['bean.stp'].length]).toEqual([
    '!IGM',
    24_400,
  ]);
  expect(readmeIn(result)).toMatch(
    /^Name: Bean Park\r\n.*Length: 1,\d{3} m.*One\r\nTwo.*Made by A\.\r\nSky: B/s,
  );
});

it("keeps the author's own menu picture", async () => {
  const own = {
    name: 'bean.stp',
    bytes: looseStampFormat.write(imageToStamp(filledImage(180, 120, [9, 99, 199]))),
  };
  expectSameBytes((await release(inputAmong(track, [own]))).files[2].bytes, own.bytes);
});

it('says what a car replaces for others, and asks for an author', async () => {
  const { file } = await built(objFiles(estate()), { wheels: { own: true } });
  const reporter = listener();
  expect(readmeIn(await release(inputAmong(file), {}, reporter))).toMatch(
    /Replaces, for every car in its races: the road wheels/,
  );
  expect(reporter.warnings).toContainEqual(expect.stringMatching(/--author/));
});

it('refuses a mod that would crash the game, and a file that is no mod', async () => {
  const archive = readArchive(track.bytes);
  findMember(archive, 'track.obt').name = 'other.obt';
  await expect(release(inputAmong({ ...track, bytes: writeArchive(archive) }))).rejects.toThrow(/track\.obt/);
  await expect(release(inputAmong({ name: 'a.car', bytes: new Uint8Array(9) }))).rejects.toThrow(
    /neither a car nor a track/,
  );
});
