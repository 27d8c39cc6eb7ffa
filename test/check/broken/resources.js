import { newMember } from '../../../src/formats/viper/archive.ts';
import { blankCanvas, canvasFormat } from '../../../src/formats/viper/canvas.ts';
import { careerFormat } from '../../../src/formats/viper/career.ts';
import { languageFormat } from '../../../src/formats/viper/language.ts';
import { newTable, tableFormat } from '../../../src/formats/viper/table.ts';
import { levelPlace, textureFormat } from '../../../src/formats/viper/texture.ts';
import { enveloped, raw } from '../../support/bytes.js';
import { body, car, texture, track } from '../good.js';

const lawn = (...settings) => track().put('lawn.tex', texture(...settings));
const keyed = (paint) =>
  track()
    .put('lawn.tex', texture(16, { format: 1, colourKey: 0x526a }))
    .edit('lawn.tex', ({ texels }) => paint(texels));
const top = levelPlace(4).start;
const coneMaterial = (fields) =>
  track().edit('cone.mod', ({ materials }) => Object.assign(materials[0], fields));
const text = (name, content) => ({ name, bytes: raw.text(content) });
const table = (name, rows) => ({
  name,
  bytes: tableFormat.toFile(
    newTable(
      rows[0].map(() => 9),
      rows,
    ),
  ),
});
const language = (...entries) => ({
  name: 'english.lng',
  bytes: languageFormat.toFile({ name: 'English', entries: entries.map(([key, text]) => ({ key, text })) }),
});

function career(change) {
  const blank = raw.join(raw.text('FNIC'), raw.u32(2, 0x674, 0), raw.zeros(0x674).fill(0xa4));
  const value = careerFormat.read(blank);
  change(value);
  return { name: 'career0.dat', bytes: careerFormat.write(value) };
}

const drivers = (firstCount) => ({
  name: 'aidriver.adr',
  bytes: enveloped(
    'rDIA',
    2,
    ...[firstCount, 7, 7, 7, 7, 7, 7, 7].flatMap((count) => [raw.zeros(0x2200), raw.u32(count)]),
  ),
});

export const brokenResources = {
  'file/unreadable': () =>
    track().set('lawn.tex', { payload: track().member('lawn.tex').payload.subarray(0, 100) }),
  'file/unknown': () => ({ name: 'oval.tra', bytes: track().bytes.fill(0, 0, 4) }),

  'archive/preload-past-end': () => track().header({ preloadSlack: 1e7 }),
  'archive/preload-short': () => track().header({ preloadSlack: -40 }),
  'archive/read-only-member': () => track().header({ preloadCount: 0 }),
  'archive/back-pointer': () => track().set('lawn.tex', { backPointer: 0x401000 }),
  'archive/reference-count': () => track().set('lawn.tex', { referenceCount: 2 }),
  'member/name-too-long': () => track().add(textureFormat.toMember('sixteenchars.tex', texture())),
  'member/duplicate': () => track().add(textureFormat.toMember('LAWN.tex', texture())),
  'member/wrong-type': () => track().set('track.sol', { tag: 'BLOS' }),
  'member/wrong-version': () => track().set('track.bpp', { version: 3 }),
  'member/passed-over': () => track().set('aidef.ccs', { payload: raw.zeros(136) }),
  'ground/node-count': () => {
    const mod = track();
    mod.member('track.bpp').payload.fill(0, 4, 8);
    return mod;
  },

  'texture/format': () => lawn(16, { format: 5 }),
  'texture/dual': () => lawn(16, { format: 3 }),
  'texture/lone-half': () => lawn(16, { format: 4 }),
  'texture/needs-alpha-card': () => lawn(16, { format: 2 }),
  'texture/wrap': () => lawn(16, { wrap: 4 }),
  'texture/too-large': () => lawn(512),
  'texture/very-small': () => lawn(8),
  'texture/sky-alpha': () => track().put('sky1.tex', texture(128, { format: 2 })),
  'texture/black-texels': () => track().edit('lawn.tex', ({ texels }) => texels.set([0, 0x20], top)),
  'texture/key-unused': () => keyed((texels) => texels.fill(0, top, top + 100)),
  'texture/key-lost-in-distance': () => keyed((texels) => texels.fill(0x526a, top, top + 100)),
  'texture/near-key': () => keyed((texels) => texels.set([0x524a], top)),

  'stamp/frame-count': () =>
    track().edit('Trackmap.stp', { height: 1, frameCount: 257, rowOffsets: new Uint32Array(257) }),
  'paint/template': () => track().add({ ...track().member('Trackmap.stp'), name: 'templt1.stp' }),
  'stamp/empty': () => track().edit('Trackmap.stp', { frameCount: 0, rowOffsets: new Uint32Array() }),
  'stamp/row-overrun': () => track().edit('Trackmap.stp', (map) => (map.runs = map.runs.subarray(0, -1))),
  'canvas/header': () => ({
    name: 'decals0.cvs',
    bytes: canvasFormat.toFile({ ...blankCanvas(4, 4), clip: [0, 0, 8, 4] }),
  }),
  'sound/encoding': () => car().edit('cometi.sfx', { formatTag: 2, bitsPerSample: 4 }),
  'sound/short-tail': () => car().edit('cometi.sfx', (sound) => (sound.tail = sound.tail.subarray(0, 10))),
  'sound/old-version': () => car().set('cometi.sfx', { version: 0 }),
  'sound/rate': () => car().edit('comet1.sfx', { sampleRate: 44_100, bytesPerSecond: 88_200 }),
  'table/unterminated-cell': () => track().edit('camera.tab', ({ rows }) => (rows[1][4] = '0.8000000')),

  'table/tracks': () => table('tracks.tab', new Array(9).fill(['limbo', 'a', 'b'])),
  'table/decals': () =>
    table('decals.tab', [
      ['4', 'Flags'],
      ['0', 'Digits'],
    ]),
  'career/long-season': () => ({
    name: 'season0.ssn',
    bytes: enveloped('SAES', 0, raw.u32(33), raw.zeros(32 + 33 * 88)),
  }),

  'language/unsorted': () => language(['UI:Ok', 'OK'], ['UI:Back', 'Back']),
  'language/text-too-long': () => language(['Tracks:Limbo:Name', 'x'.repeat(31)]),
  'options/defaults-version': () => text('options.def', '[GX]\r\nfog yes\r\n'),
  'options/version': () => text('options.cfg', '[GX]\r\nfog yes\r\n'),
  'options/overrun': () => text('options.cfg', `version 1\r\nplayer_name ${'x'.repeat(64)}\r\n`),
  'options/line-ending': () => text('options.cfg', 'version 1\r\nfog yes\n'),
  'options/line-ignored': () => text('options.cfg', 'version 1\r\nfog\tyes\r\n'),
  'career/out-of-range': () => career(({ body }) => (body.careerClass = 4)),
  'career/checksum': () => career((value) => (value.checksumError = 3)),
  'career/upgrade-offset': () => ({
    name: 'viper.ugs',
    bytes: enveloped('SGPU', 1, raw.u32(1), raw.zeros(1024), raw.text('Turbo', 108), raw.u32(1, 0x228, 0)),
  }),
  'ai/driver-overrun': () => drivers(17),
  'ai/no-drivers': () => drivers(0),
  'physics/tyre-width': () => car().add(newMember('cometf.tir', 'ERIT', 0, raw.zeros(120))),

  'file/wrong-kind': () => ({
    name: 'limbo.csu',
    bytes: enveloped('0SCC', 2, track().member('aidef.ccs').payload),
  }),
  'setup/size': () => ({ name: 'limbo.csu', bytes: raw.zeros(200) }),
  'setup/wheel-lock': () => track().set('aidef.ccs', { payload: raw.zeros(140) }),
  'setup/not-finite': () => track().edit('aidef.ccs', { frontSprings: NaN }),
  'setup/no-drive': () => track().edit('aidef.ccs', ({ gears }) => (gears[0] = 0)),

  'mesh/too-many-vertices': () => car().put('comet0.mod', body('comet.tex', 32)),
  'mesh/material-range': () => coneMaterial({ faceEnd: 99 }),
  'mesh/stray-index': () => coneMaterial({ vertexStart: 1 }),
  'mesh/not-finite': () => car().edit('comet2.mod', ({ vertices }) => (vertices.positions[4] = NaN)),
  'mesh/no-material': () => car().edit('comet3.mod', { materials: [] }),
  'mesh/shading': () => coneMaterial({ shading: 3 }),
  'mesh/long-normal': () => car().edit('comet0.mod', ({ vertices }) => (vertices.normals[1] = 2)),
  'mesh/late-shiny-material': () =>
    car().edit('comet1.mod', ({ materials }) =>
      materials.push(...new Array(10).fill({ ...materials[0], shading: 1 })),
    ),
  'car/texture-missing': () => car().put('comet1.mod', body('stripes.tex')),
  'track/texture-missing': () => track().remove('lawn.tex'),
  'mesh/texture-name-too-long': () => coneMaterial({ texture: 'sixteenchars.tex' }),
  'mesh/texture-borrowed': () => car().put('cometw.mod', body('Viperw.tex')),
  'mesh/texture-extension': () => coneMaterial({ texture: 'tarmac.Tex' }),
};
