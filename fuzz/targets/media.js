// Pictures, sounds and models, converted to whatever they can become.
import { zlibSync } from 'fflate';
import { filledImage } from '../../src/media/draw.ts';
import { encodeImage } from '../../src/media/image-file.ts';
import { paintedImage } from '../../src/media/image.ts';
import { writeGlb, writeObj } from '../../src/media/model-file.ts';
import { newMaterial, newObject } from '../../src/media/parts.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { viewOf } from '../../src/base/bytes.ts';
import { raw } from '../../test/support/bytes.js';
import { SAILS } from '../../test/support/other-models.js';
import { textFile } from '../case.js';
import { pngChunk } from '../mutate/wrappers.js';
import { convert } from '../uses.js';

const { join, text, u8, u16, u32, zeros } = raw;

const pictures = [
  filledImage(8, 8, [200, 30, 30]),
  paintedImage(12, 5, (x, y) => [20 * x, 50 * y, 0, 60 * y]),
];
const encoded = (name) => Promise.all(pictures.map((image) => encodeImage(image, name)));

/** 4 by 2, with a palette of two colours, in runs. */
const pagedTga = join(
  u8(0, 1, 9),
  u16(0, 2),
  u8(24),
  u16(0, 0, 4, 2),
  u8(8, 0),
  zeros(6),
  u8(0x83, 1, 0x83, 0),
);
const pagedBmp = join(
  join(text('BM'), u32(70, 0, 62), u32(40, 4, 2), u16(1, 8), u32(0, 8, 0, 0, 2, 0)),
  join(u32(0xff0000, 0xff), u8(0, 1, 0, 1, 1, 0, 1, 0)),
);

/** 4 by 2, in runs: a repeat, the end of a row, a jump, three plain pixels, and the end. */
const runBmp = join(
  pagedBmp.subarray(0, 30),
  u32(1),
  pagedBmp.subarray(34, 62),
  u8(4, 1, 0, 0, 0, 2, 1, 0, 0, 3, 0, 1, 0, 0, 0, 1),
);
const maskedBmp = join(
  join(text('BM'), u32(74, 0, 66), u32(40, 2, -2), u16(1, 16), u32(3, 8, 0, 0, 0, 0)),
  u32(0xf800, 0x7e0, 0x1f, 0xf800, 0x7e0),
);

/** 8 by 8, with any chunks that come before the pixels. Every byte of those is 4, which is also the hardest filter. */
function png(depth, colourType, interlace, more = {}) {
  const chunks = {
    IHDR: u8(0, 0, 0, 8, 0, 0, 0, 8, depth, colourType, 0, 0, interlace),
    ...more,
    IDAT: zlibSync(zeros(600).fill(4)),
    IEND: zeros(0),
  };
  return join(
    text('\x89PNG\r\n\x1a\n'),
    ...Object.entries(chunks).map(([tag, data]) => pngChunk(text(tag), data)),
  );
}
const pngs = [
  png(2, 3, 1, { PLTE: zeros(12), tRNS: u8(0) }),
  png(16, 2, 0, { tRNS: zeros(6) }),
  png(8, 4, 1),
];

/** With the EXIF field that turns it, as from a phone. */
function turned(jpeg) {
  const exif = join(text('Exif\0\0II*\0'), u32(8), u16(1, 0x112, 3), u32(1, 6, 0));
  return join(jpeg.subarray(0, 2), u8(0xff, 0xe1, 0, exif.length + 2), exif, jpeg.subarray(2));
}

const hum = Float32Array.from({ length: 256 }, (_, at) => (at % 32) / 32 - 0.5);

/** With the format's code, its bits for a sample, its bytes for a block, and what follows in its header. */
function wav(code, channels, bits, block, ...more) {
  const header = join(u16(code, channels), u32(11_025, 11_025 * block), u16(block, bits), ...more);
  const chunks = join(
    text('WAVEfmt '),
    u32(header.length),
    header,
    text('data'),
    u32(8 * block),
    zeros(8 * block),
  );
  return join(text('RIFF'), u32(chunks.length), chunks);
}

const sounds = () => [
  encodeWav({ sampleRate: 22_050, samples: hum }),
  wav(1, 2, 24, 6),
  wav(3, 1, 32, 4),
  wav(7, 1, 8, 1),
  wav(0x11, 1, 4, 36, u16(2, 65)),
  wav(2, 1, 4, 32, u16(8, 52, 1, 256, 0)),
];

function smallScene() {
  const part = (material) => ({
    positions: Float32Array.of(-1, 1, 0, 1, 1, 0, 1, -1, 0, -1, -1, 1),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
    material,
  });
  const painted = newMaterial('paint', { texture: { name: 'paint', image: pictures[1] } });
  return { objects: [newObject('wall', [part(painted)]), newObject('post', [part(newMaterial('plain'))])] };
}

/** The same model as text beside its buffer, with what other programs add: a parent, a transform, a sparse edit, a skin. */
function asGltf(glb) {
  const end = 20 + viewOf(glb).getUint32(12, true);
  const json = JSON.parse(Buffer.from(glb.subarray(20, end)));
  json.buffers[0].uri = 'model.bin';
  const parent = { children: json.scenes[0].nodes, scale: [1, 2, -1], rotation: [0, 1, 0, 0] };
  json.scenes[0].nodes = [json.nodes.push(parent) - 1];
  const [primitive] = json.meshes[0].primitives;
  const [places, indices] = [primitive.attributes.POSITION, primitive.indices].map(
    (at) => json.accessors[at],
  );
  primitive.mode = 5;
  const fourEach = (componentType) =>
    json.accessors.push({ count: places.count, type: 'VEC4', componentType }) - 1;
  Object.assign(primitive.attributes, { JOINTS_0: fourEach(5121), WEIGHTS_0: fourEach(5126) });
  json.accessors.at(-1).bufferView = json.bufferViews.push({ buffer: 0, byteLength: 16 * places.count }) - 1;
  json.skins = [{ joints: json.scenes[0].nodes }];
  json.nodes.find(({ mesh }) => mesh === 0).skin = 0;
  places.sparse = {
    count: 1,
    indices: { bufferView: indices.bufferView, componentType: indices.componentType },
    values: { bufferView: places.bufferView },
  };
  return [
    { name: 'model.gltf', bytes: Buffer.from(JSON.stringify(json)) },
    { name: 'model.bin', bytes: glb.subarray(end + 8) },
  ];
}

/** With what Paddock's own writer never uses. */
const typedObj = async () => [
  textFile(
    'model.obj',
    [
      'mtllib a.mtl',
      'v 0 0 0 1 0 0',
      'v 2 0 0 0 1 0',
      'v 2,5 2 0',
      'v 1 1 0',
      'v 0 2 \\',
      '1',
      'vt 0 1',
      'vn 0 0 1',
    ],
    ['g wall', 'usemtl a', 's 1', 'f 1/1/1 2/1/1 3/1/1 -2/1/1 -1/1/1', 'o line', 'l 1 2', 'l 2 3 4'],
  ),
  textFile('a.mtl', 'newmtl a', 'Kd 1 0.5 0', 'd 0.5', 'map_Kd -s 2 2 1 -clamp on a b.png', 'map_d a b.png'),
  { name: 'a b.png', bytes: (await encoded('.png'))[1] },
];

/** 4 by 4, as one block of DXT1. */
const dds = join(
  text('DDS |\0\0\0'),
  u32(0x81007, 4, 4, 8, 0, 0),
  zeros(44),
  u32(32, 4),
  text('DXT1'),
  zeros(20),
  u32(0x1000),
  zeros(16),
  u32(0x001ff800, 0xe4e4e4e4),
);
/** 2 by 1 in grey, plain and in runs. */
const sgi = (isPacked, ...rows) =>
  join(u8(1, 0xda, isPacked, 1, 0, 2, 0, 2, 0, 1, 0, 1), zeros(500), u8(...rows));
/** One pixel, lossless. */
const webp = join(
  text('RIFF'),
  u32(26),
  text('WEBPVP8L'),
  u32(13),
  u8(0x2f, 0, 0, 0, 0x10, 7, 0x10, 0x11, 0x11, 0x88, 0x88, 0xfe, 7, 0),
);

const target = (name, seeds) => ({ name, cost: 2, seeds, use: convert });
const single = (group, extension, contents) =>
  target(`${group}/${extension}`, async () =>
    (await contents(`.${extension}`)).map((bytes) => [{ name: `sample.${extension}`, bytes }]),
  );

export const targets = [
  single('picture', 'png', async (name) => [...(await encoded(name)), ...pngs]),
  single('picture', 'jpg', async (name) => (await encoded(name)).map(turned)),
  single('picture', 'tga', async (name) => [...(await encoded(name)), pagedTga]),
  single('picture', 'bmp', async (name) => [...(await encoded(name)), pagedBmp, runBmp, maskedBmp]),
  single('picture', 'dds', () => [dds]),
  single('picture', 'rgb', () => [sgi(0, 9, 99), sgi(1, 0, 0, 2, 8, 0, 0, 0, 3, 2, 99, 0)]),
  single('picture', 'webp', () => [webp]),
  ...['fbx', 'dae', '3ds', 'x'].map((kind) => single('model', kind, () => [Buffer.from(SAILS[`a.${kind}`])])),
  single('sound', 'wav', sounds),
  single('model', 'glb', async () => [await writeGlb(smallScene())]),
  target('model/gltf', async () => [asGltf(await writeGlb(smallScene()))]),
  target('model/obj', async () => [await writeObj(smallScene(), 'model.obj'), await typedObj()]),
];
