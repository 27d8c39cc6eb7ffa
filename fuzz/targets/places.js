// Maps and files of heights, read as far as the road's heights and the features round it.
import { inputAmong } from '../../src/base/files.ts';
import { silent } from '../../src/base/reporter.ts';
import { projectLoop } from '../../src/track/project/loops.ts';
import {
  PIT_LANE,
  SEASIDE,
  elementsOf,
  geoJsonFile,
  geoTiffFile,
  ovalWays,
  overpassFile,
  pbfFile,
  srtmFile,
  terrainTile,
  xmlFile,
} from '../../test/support/places.js';
import { zipOf } from '../mutate/packs.js';

const raceways = elementsOf([...ovalWays(), [PIT_LANE, { highway: 'raceway', name: 'Pit Lane' }]]);
const slope = (lon, lat) => 100 + 2000 * (lon - 7.5) + 900 * (lat - 50);

const maps = {
  pbf: () => [pbfFile(SEASIDE), pbfFile(SEASIDE, false)],
  xml: () => [xmlFile(SEASIDE)],
  json: () => [overpassFile(SEASIDE), overpassFile(raceways), geoJsonFile(raceways)],
};

const heights = {
  srtm: () => [
    {
      name: 'tiles.zip',
      bytes: zipOf([49, 50].map((south) => srtmFile(`N${south}E007.hgt`, [7, south], () => 100))),
    },
  ],
  geotiff: () => [geoTiffFile(slope, { side: 18 })],
  tile: () => [{ name: 'terrarium-10-533-347.png', bytes: terrainTile(10, 533, 347, slope) }],
};

const targetsOf = (family, table, use) =>
  Object.entries(table).map(([kind, samples]) => ({
    name: `${family}/${kind}`,
    cost: 4,
    seeds: () => samples().map((file) => [file]),
    use,
  }));

export const targets = [
  ...targetsOf('map', maps, ([file]) => projectLoop(file, {}, inputAmong(file).beside, silent)),
  ...targetsOf('heights', heights, ([file]) => {
    const map = overpassFile(raceways);
    return projectLoop(map, { elevation: file.name }, inputAmong(map, [file]).beside, silent);
  }),
];
