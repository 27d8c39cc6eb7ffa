import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { column } from '../../../src/geometry/polyline.ts';
import { differences, largest, rangeOf } from '../../../src/geometry/series.ts';
import { planeAt } from '../../../src/track/centreline/projection.ts';
import { readElevation } from '../../../src/track/place/elevation.ts';
import { readHeightFile } from '../../../src/track/place/height-files.ts';
import { projectLoop } from '../../../src/track/project/loops.ts';
import {
  CENTRE,
  OVAL,
  elementsOf,
  geoTiffFile,
  metresOf,
  ovalWays,
  overpassFile,
  srtmFile,
  terrainTile,
} from '../../support/places.js';
import { listener } from '../../support/reporter.js';
import { lacksShared, sampleBytes } from '../../support/shared.js';

const lap = OVAL.map(([x, z]) => [x, 0, z]);
const inMetres = (heightAt) => (lon, lat) => heightAt(...metresOf(lon, lat));
const slope = (east, north) => 500 + 0.05 * east - 0.02 * north;
const near = (heightAt) =>
  inMetres((east, north) => (Math.abs(east) + Math.abs(north) < 3000 ? heightAt(east, north) : 0));
const read = (files, centre = CENTRE, reporter = listener()) =>
  readElevation(files, lap, planeAt([centre.lon, centre.lat]), reporter);
const worstError = ({ heightAt }) =>
  largest(OVAL.map((place) => Math.abs(heightAt(...place) - slope(...place))));
const tiles = [
  srtmFile('N49E007.hgt', [7, 49], near(slope)),
  srtmFile('n50e007.SRTMGL3.hgt', [7, 50], near(slope)),
];

describe('files of heights', () => {
  test.each([
    ['two SRTM tiles that meet under the lap', tiles, 0.5],
    [
      'a zip of them',
      [
        {
          name: 'a.zip',
          bytes: zipSync(Object.fromEntries(tiles.map(({ name, bytes }) => [`K32/${name}`, bytes])), {
            level: 0,
          }),
        },
      ],
      0.5,
    ],
    ['a GeoTIFF of areas', [geoTiffFile(inMetres(slope))], 0.01],
    ['a GeoTIFF of points', [geoTiffFile(inMetres(slope), { isPoints: true })], 0.01],
    [
      'a Terrain Tile',
      [{ name: 'terrarium-10-533-347.png', bytes: terrainTile(10, 533, 347, inMetres(slope)) }],
      0.1,
    ],
  ])('a slope is read from %s', async (_, files, metres) =>
    expect(worstError(await read(files))).toBeLessThan(metres),
  );

  test('a tile in the south and west is named by its corner', async () => {
    const tile = srtmFile('S24W047.hgt', [-47, -24], (lon, lat) => 1000 * (lon + 47) + 100 * (lat + 24));
    expect((await read([tile], { lon: -46.7, lat: -23.7 })).heightAt(0, 0)).toBeCloseTo(330, 0);
  });

  test('a void is filled from round it, with a note', async () => {
    const reporter = listener();
    const holed = geoTiffFile(
      inMetres((east, north) => (Math.hypot(east, north + 60) < 70 ? -999 : slope(east, north))),
    );
    expect(worstError(await read([holed], CENTRE, reporter))).toBeLessThan(0.05);
    expect(reporter.notes[0]).toMatch(/Filled voids/);
  });

  test.each([
    ['half the lap', [tiles[0]], /do not cover \d+% of the lap.*tile N50E007\.hgt,/],
    ['only voids', [geoTiffFile(() => -999)], /do not cover the lap.*N49E007\.hgt and N50E007\.hgt/],
    ['no place in its name', [{ ...tiles[0], name: 'hills.hgt' }], /hills\.hgt.*name says where/],
    ['its end missing', [{ ...tiles[0], bytes: tiles[0].bytes.subarray(2) }], /1,201 or 3,601/],
    ['text in it', [{ name: 'a.tif', bytes: new Uint8Array(90).fill(65) }], /not a file of heights/],
  ])('data with %s is refused', (_, files, message) => expect(read(files)).rejects.toThrow(message));
});

async function roadOver(map, heights) {
  const { points } = await projectLoop(
    map,
    { elevation: heights.name },
    inputAmong(map, [heights]).beside,
    listener(),
  );
  const levels = column(points, 1);
  return { levels, range: rangeOf(levels), grade: largest(differences(levels).map(Math.abs)) / 2 };
}

describe("the road's profile", () => {
  const oval = (tags) => overpassFile(elementsOf(ovalWays(undefined, tags)));
  const bump = (metres, reach) =>
    geoTiffFile(inMetres((east, north) => 100 + (Math.abs(east) < reach && north > 0 ? metres : 0)));

  test('follows a slope', async () => {
    expect((await roadOver(oval(), geoTiffFile(inMetres(slope)))).range).toBeCloseTo(22.5, -0.5);
  });

  test('passes under a roof that the data measured', async () => {
    expect((await roadOver(oval(), bump(12, 16))).range).toBeLessThan(2.5);
  });

  test.each([
    ['a tunnel through a hill', { tunnel: 'yes' }, 30],
    ['a bridge over a gorge', { bridge: 'viaduct' }, -30],
  ])('is level in %s, as it is not without the tag', async (_, tags, metres) => {
    expect((await roadOver(oval(tags), bump(metres, 40))).range).toBeLessThan(0.5);
    expect((await roadOver(oval(), bump(metres, 40))).range).toBeGreaterThan(2);
  });
});

describe.skipIf(lacksShared)('real heights', () => {
  const sample = (name) => ({ name, bytes: sampleBytes('places', name) });

  test.each(['spa/heights.tif', 'spa/heights-utm.tif'])('Spa climbs about 106 m by %s', async (name) => {
    const { range, grade } = await roadOver(sample('spa/overpass.json'), sample(name));
    expect(range / 106).toBeCloseTo(1, 1);
    expect(grade).toBeLessThan(0.16);
  });

  test('a real Terrain Tile decodes to its known range', async () => {
    const [grid] = await readHeightFile(sample('terrarium-11-385-803.png'), [-113, 36, -112, 37]);
    const heights = Array.from({ length: grid.columns * grid.rows }, (_, i) =>
      grid.sample(i % grid.columns, Math.floor(i / grid.columns)),
    );
    expect([largest(heights), rangeOf(heights)].map(Math.round)).toEqual([2489, 1774]);
  });
});

test.skipIf(lacksShared)('Monaco falls all the way from the casino through its hairpin', async () => {
  const [map, heights] = ['monaco.osm.pbf', 'N43E007.hgt.zip'].map((name) => ({
    name,
    bytes: sampleBytes('places', 'monaco', name),
  }));
  const { levels } = await roadOver(map, heights);
  const descent = levels.slice(levels.indexOf(largest(levels))).slice(0, 300);
  expect(descent[0] - descent.at(-1)).toBeGreaterThan(35);
  const climbs = descent.map((level, i) => largest(descent.slice(i)) - level);
  expect(largest(climbs)).toBeLessThan(0.5);
});
