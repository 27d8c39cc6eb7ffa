// What libraries decompress for us, with our own code before and after them.
import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import startSevenZip from '7z-wasm';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { openPack } from '../../src/packs/open.ts';
import { decoding } from '../../src/media/decoding.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { withFlatBlocks } from '../../src/media/jpeg/flat-blocks.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { rar5Of, rarOf } from '../../test/support/packs.js';
import { mesh, sheet } from '../../test/support/track-models.js';
import { textFile } from '../case.js';
import { convert } from '../uses.js';

const seedFile = (name) => ({
  name,
  bytes: new Uint8Array(readFileSync(new URL(`../seeds/${name}`, import.meta.url))),
});

async function compressedModel(Extension, encoders) {
  const io = new NodeIO().registerExtensions([Extension]).registerDependencies(encoders);
  const hill = mesh('hill', sheet([0, 0, 4, 4], Math.min, 4));
  const document = await io.readBinary(await writeGlb({ objects: [hill] }));
  document.createExtension(Extension).setRequired(true);
  return { name: 'model.glb', bytes: await io.writeBinary(document) };
}

const dracoModel = async () =>
  compressedModel(KHRDracoMeshCompression, { 'draco3d.encoder': await draco.createEncoderModule() });

const meshoptModel = () =>
  MeshoptEncoder.ready.then(() =>
    compressedModel(EXTMeshoptCompression, { 'meshopt.encoder': MeshoptEncoder }),
  );

const packed = [textFile('oval.tra', 'track '.repeat(100)), textFile('readme.txt', 'Oval')];

/** With no dates, so that a seed always gives the same bytes, and with a plain header, so that damage reaches it. */
async function sevenZipOf(...switches) {
  const program = await startSevenZip({ print() {} });
  for (const { name, bytes } of packed) program.FS.writeFile(`/${name}`, bytes);
  const paths = packed.map(({ name }) => `/${name}`);
  program.callMain(['a', '-mhc=off', '-mtm=off', ...switches, '/pack.7z', ...paths]);
  return { name: 'pack.7z', bytes: program.FS.readFile('/pack.7z') };
}

const target = (name, use, ...makers) => ({
  name,
  cost: 4,
  seeds: () => Promise.all(makers.map(async (make) => [await make()])),
  use,
});
const open = ([pack]) => openPack(pack);

/** As only a huge picture is otherwise read. */
async function flatten([{ name, bytes }]) {
  const flat = await decoding(name, 'JPEG', () => withFlatBlocks(bytes, { blocks: 0, side: 0 }));
  if (flat) await decodeImage({ name, bytes: flat }, 4);
}

export const targets = [
  // Made with `ffmpeg -f lavfi -i sine=220:r=22050:d=0.4 hum.mp3`, and the same for `.ogg`.
  target('sound/mp3', convert, () => seedFile('hum.mp3')),
  target('sound/ogg', convert, () => seedFile('hum.ogg')),
  // Made with `cjpeg -progressive -restart 2B`.
  target('picture/progressive', flatten, () => seedFile('progressive.jpg')),
  target('model/draco', convert, dracoModel),
  target('model/meshopt', convert, meshoptModel),
  target('pack/7z', open, sevenZipOf, () => sevenZipOf('-m0=Copy')),
  target('pack/rar', open, () => ({ name: 'pack.rar', bytes: rarOf(packed) })),
  target('pack/rar5', open, () => ({ name: 'pack.rar', bytes: rar5Of(packed) })),
];
