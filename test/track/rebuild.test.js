import { expect, it } from 'vitest';
import { sameBytes } from '../../src/base/bytes.ts';
import { Cache } from '../../src/base/cache.ts';
import { silent } from '../../src/base/reporter.ts';
import { findMember } from '../../src/formats/viper/archive.ts';
import { buildProject } from '../../src/jobs/build-track.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodePng } from '../../src/media/png.ts';

const points = [
  { x: 0, z: 0 },
  { x: 200, z: 0 },
  { x: 180, z: 120 },
  { x: -20, z: 90 },
];

function build({ kerb = [255, 0, 0], ...fields }, cache) {
  const project = { formatVersion: 1, points, trees: 0, textures: { kerb: 'kerb.png' }, ...fields };
  return buildProject(project, async () => encodePng(filledImage(8, 8, kerb)), silent, cache);
}

it('reuses textures in a rebuild, and gives the bytes of a fresh build whatever has changed', async () => {
  const cache = new Cache();
  const roadOf = ({ archive }) => findMember(archive, 'pdroad.tex');
  const first = await build({}, cache);
  expect(roadOf(await build({ width: 14 }, cache))).toBe(roadOf(first));

  for (const change of [{ kerb: [0, 0, 255] }, { title: 'Other' }, { title: 'Other', theme: 'desert' }]) {
    const { bytes } = await build(change, cache);
    expect(sameBytes(bytes, (await build(change)).bytes)).toBe(true);
    expect(sameBytes(bytes, first.bytes)).toBe(false);
  }
});
