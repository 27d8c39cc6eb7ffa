// Each limit, tried through the command with a small heap: a refusal that comes too late runs out of memory.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inputLimits } from '../src/base/limits.ts';
import { formatNumber } from '../src/base/words.ts';
import { StreetMap } from '../src/track/place/street-map.ts';
import { raw } from './support/bytes.js';
import { paddock, scratchFolder } from './support/run.js';

const { join: bytes, text, u8, u16, u32, zeros } = raw;

const over = (limit) => inputLimits[limit].most + 1;
const refusal = (limit) => `${formatNumber(inputLimits[limit].most)} ${inputLimits[limit].what}`;
const gltf = (fields) => JSON.stringify({ asset: { version: '2.0' }, ...fields });
const nested = (open, close, depth) => open.repeat(depth) + close.repeat(depth);

/** Over an hour at a low rate, which is too many samples at the game's. */
const slowWav = () =>
  bytes(
    bytes(text('RIFF'), u32(44_136), text('WAVEfmt '), u32(16), u16(1, 1), u32(1000, 1000), u16(1, 8)),
    bytes(text('data'), u32(4_000_000), zeros(4_000_000)),
  );

const roadAnd = (name, lines) => `o road\nv 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\no ${name}\n${lines}`;

const projectWith = (props) =>
  JSON.stringify({
    formatVersion: 1,
    points: [
      { x: 0, z: 0 },
      { x: 200, z: 0 },
      { x: 200, z: 150 },
      { x: 0, z: 150 },
    ],
    props,
  });

const convertTo = (output) => (file) => ['convert', file, output];
const buildTrack = (file) => ['track', 'build', file, '-o', 'out.tra'];

/** The limit, a file's name, its content or else its size, and the command. */
// prettier-ignore
const CASES = [
  ['fileBytes', 'a.res', () => over('fileBytes'), (file) => ['info', file]],
  ['textBytes', 'a.json', () => over('textBytes'), convertTo('a.cf')],
  ['textLines', 'a.obj', () => `v 0 0 0${'\n'.repeat(over('textLines'))}`, convertTo('a.mod')],
  ['jsonValues', 'a.json', () => `[${'[],'.repeat(over('jsonValues') / 2 + 1)}]`, convertTo('a.cf')],
  ['xmlElements', 'a.gpx', () => `<gpx>${'<a/>'.repeat(over('xmlElements'))}</gpx>`, buildTrack],
  ['nesting', 'a.json', () => nested('[', ']', over('nesting')), convertTo('a.cf')],
  ['nesting', 'a.geojson', () => nested('{"a":', '}', 1e6), buildTrack],
  ['nesting', 'a.gltf', () => gltf({ extras: 0 }).replace('0}', `${nested('[', ']', 1e5)}}`), convertTo('a.obj')],
  ['nesting', 'a.kml', () => `<kml><Placemark>${nested('<MultiGeometry>', '</MultiGeometry>', 2e4)}</Placemark></kml>`, buildTrack],
  ['imagePixels', 'a.tga', () => bytes(u8(0, 0, 10), zeros(9), u16(60_000, 60_000), u8(24, 0), zeros(99)), convertTo('a.tex')],
  ['soundSamples', 'a.wav', slowWav, convertTo('a.sfx')],
  ['triangles', 'a.gltf', () => gltf({ accessors: [{ count: 3 * over('triangles') }] }), convertTo('a.mod')],
  ['modelBytes', 'a.gltf', () => gltf({ accessors: Array(20).fill({ count: 9e6, type: 'VEC4', componentType: 5126 }) }), convertTo('a.mod')],
  ['groundTriangles', 'a.obj', () => `v 0 0 0\nv 1 0 0\nv 0 0 1\n${'f 1 2 3\n'.repeat(over('groundTriangles'))}`, convertTo('a.bpp')],
  ['groundMetres', 'a.obj', () => `v 0 0 0\nv 1 0 0\nv 0 0 ${over('groundMetres')}\nf 1 2 3\n`, convertTo('a.bpp')],
  ['sceneObjects', 'a.obj', () => `v 0 0 0\n${'o a\n'.repeat(over('sceneObjects'))}`, convertTo('a.mod')],
  ['outlinePoints', 'a.csv', () => '1,2\n'.repeat(over('outlinePoints')), buildTrack],
  ['outlinePoints', 'a.gpx', () => `<gpx><rte>${'<rtept lat="1" lon="2"/>'.repeat(over('outlinePoints'))}</rte></gpx>`, buildTrack],
  ['outlinePieces', 'a.svg', () => `<svg><path d="${'M0 0h1'.repeat(over('outlinePieces'))}"/></svg>`, buildTrack],
  ['packedMapBytes', 'a.osm.pbf', () => over('packedMapBytes'), buildTrack],
  ['mapBytes', 'a.osm', () => over('mapBytes'), buildTrack],
  ['lapMetres', 'a.csv', () => 'x,y\n0,0\n9e4,0\n9e4,9e4\n0,9e4\n0,0', buildTrack],
  ['sceneMetres', 'a.obj', () => roadAnd('hut', 'v 0 0 0\nv 0 1 0\nv 2e6 0 0\nf -1 -2 -3\n'), buildTrack],
  ['edgeMetres', 'a.obj', () => roadAnd('wall', Array.from({ length: 300 }, (_, z) => `v 0 0 ${z}\nv 0 2 ${z}\nv 4e3 0 ${z}\nf -1 -2 -3\n`).join('')), buildTrack],
  ['props', 'track.jsonc', () => projectWith({ cameras: Array(over('props')).fill({ at: [0, 0] }) }), buildTrack],
  ['packFiles', 'a.res', () => bytes(text('0TSR'), u32(over('packFiles')), zeros(8 + 44 * over('packFiles'))), (file) => ['unpack', file]],
];

test.each(CASES)('%s: refuses %s in little memory', (limit, name, make, command) => {
  const [cwd, content] = [scratchFolder(), make()];
  const isSize = typeof content === 'number';
  writeFileSync(join(cwd, name), isSize ? '' : content);
  if (isSize) truncateSync(join(cwd, name), content);
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=200' };
  const { status, stderr } = paddock(command(name), { cwd, env, timeout: 120_000 });
  truncateSync(join(cwd, name));
  expect(stderr).toContain(limit === 'lapMetres' ? 'up to 100,000 m' : refusal(limit));
  expect(status).toBe(1);
});

// A file with so many takes too long to make.
test.each([
  ['mapNodes', (map, id) => map.addNode(id, 7, 43)],
  ['mapWays', (map, id) => map.addWay(id, {})],
])('%s: refuses one more', (limit, add) => {
  const map = new StreetMap();
  expect(() => {
    for (let id = 1; id <= over(limit); id++) add(map, id);
  }).toThrow(refusal(limit));
});

test('raceLaps: refuses one more', () => {
  const { status, stderr } = paddock(['race', 'a.tra', '--laps', String(over('raceLaps'))]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`to ${inputLimits.raceLaps.most}.`)]);
});

test('every limit is tried here, or in install/pack-limits.test.js', () => {
  const tried = new Set([
    ...CASES.map(([limit]) => limit),
    'mapNodes',
    'mapWays',
    'raceLaps',
    'packBytes',
    'packMods',
  ]);
  expect([...tried].sort()).toEqual(Object.keys(inputLimits).sort());
});
