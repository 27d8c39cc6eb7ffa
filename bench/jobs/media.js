import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../../src/base/words.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { encodeImage } from '../../src/media/image-file.ts';
import { paintedImage } from '../../src/media/image.ts';
import { writeObj } from '../../src/media/model-file.ts';
import { newMaterial, newObject } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { renderTrack } from '../../src/render/track.ts';
import { gridMesh } from '../../src/assets/shapes.ts';
import { imageToStamp } from '../../src/assets/stamp.ts';
import { imageToTexture, textureToImage } from '../../src/assets/texture.ts';
import { silent } from '../../src/base/reporter.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { beanLoop, ribbonScene } from '../../test/support/ribbon-scene.js';
import { commandRow, scratch, timeCall } from '../timing.js';

const TIMES_FASTER = 20;
const REPEATS = 41;

const pattern = (x, y) => [x % 256, y % 256, (x * y) % 251];

/** Rolling ground under the track, of two triangles for each cell. */
function terrain(cells) {
  const [positions, uvs, indices] = [[], [], []];
  for (let row = 0, at = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++, at++) {
      positions.push(7 * column - 450, Math.sin(column / 5) * Math.cos(row / 7) - 6, 7 * row - 500);
      uvs.push(column, row);
      if (row > 0 && column > 0)
        indices.push(at, at - cells - 1, at - 1, at - 1, at - cells - 1, at - cells - 2);
    }
  }
  return { texture: 'lawn.tex', positions, uvs, indices };
}

/** Whole conversions of the files that users bring, at a usual size and at ten times that. */
async function* conversions(times) {
  const side = Math.round(1024 * Math.sqrt(times));
  const cells = Math.round(100 * Math.sqrt(times));
  const hills = gridMesh([cells, cells], newMaterial('hills'), (u, v) => [u, Math.sin(20 * u * v) / 20, -v]);
  const [obj] = await writeObj({ objects: [newObject('hills', [hills])] }, 'hills.obj');
  const samples = new Float32Array(44_100 * 5 * times).map((_, at) => Math.sin(at / 9) / 2);
  const rows = [
    [`A PNG of ${side} x ${side} to a texture`, 'png', 'tex', encodePng(paintedImage(side, side, pattern))],
    [`A WAV of ${5 * times} s to a sound`, 'wav', 'sfx', encodeWav({ sampleRate: 44_100, samples })],
    [`An OBJ of ${formatNumber(2 * cells * cells)} triangles to a picture`, 'obj', 'png', obj.bytes],
  ];
  for (const [job, from, to, bytes] of rows) {
    const input = join(scratch, `media.${from}`);
    writeFileSync(input, bytes);
    yield commandRow(job, ['convert', input, join(scratch, `converted.${to}`)]);
  }
}

export async function* measure({ scale }) {
  const againstPeer = (peerSeconds) => ({ peerSeconds, targetSeconds: (peerSeconds * scale) / TIMES_FASTER });
  const picture = paintedImage(256, 256, pattern);
  const encode = () => textureFormat.toFile(imageToTexture(picture));
  const file = encode();
  yield {
    job: 'Encode a 256 x 256 texture with mips',
    seconds: await timeCall(encode, REPEATS),
    ...againstPeer(0.058),
  };
  yield {
    job: 'Decode its largest level',
    seconds: await timeCall(() => textureToImage(textureFormat.read(file).content), REPEATS),
    ...againstPeer(0.027),
  };

  const scene = ribbonScene(beanLoop());
  const { archive } = compileTrack({ ...scene, visuals: [...scene.visuals, terrain(140)] }, silent);
  const view = { kind: 'driver', width: 360, height: 240 };
  yield {
    job: 'Draw a 360 x 240 view of a 40,000-triangle track',
    seconds: await timeCall(() => renderTrack(archive, view)),
    targetSeconds: 0.1 * scale,
  };
  const menuPicture = renderTrack(archive);
  yield { job: 'Make a stamp of a menu picture', seconds: await timeCall(() => imageToStamp(menuPicture)) };
  yield* conversions(1);
  yield* conversions(10);

  const photo = join(scratch, 'photo.jpg');
  writeFileSync(
    photo,
    await encodeImage(
      paintedImage(8192, 8192, (x, y) => pattern(x >> 4, y >> 4)),
      photo,
    ),
  );
  yield commandRow('A JPEG of 8192 x 8192 to a texture', ['convert', photo, join(scratch, 'photo.tex')]);
  yield commandRow('The same, to a stamp', ['convert', photo, join(scratch, 'photo.stp')]);
  const scans = join(scratch, 'scans.txt');
  writeFileSync(scans, '0; 1; 2;');
  const recoded = join(scratch, 'recoded.jpg');
  for (const [kind, ...options] of [
    ['progressive', '-progressive'],
    ['with a scan for each colour', '-scans', scans],
  ]) {
    if (spawnSync('jpegtran', [...options, '-outfile', recoded, photo]).status === 0)
      yield commandRow(`The same to a texture, ${kind}`, ['convert', recoded, join(scratch, 'photo.tex')]);
  }
  yield commandRow('The same, to a PNG of its full size', ['convert', photo, join(scratch, 'photo.png')]);
}
