// A real place: Monaco, and a made-up town with ten times its buildings.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../../src/base/words.ts';
import { elementsOf, geoTiffFile, ovalWays, pbfFile, rectangle } from '../../test/support/places.js';
import { lacksShared, samplePath } from '../../test/support/shared.js';
import { commandRow, scratch } from '../timing.js';

const BUILDINGS = 234_000;
const PLOT_METRES = 24;

/** Each building has eight corners, as Monaco's have on average. */
function town() {
  const side = Math.ceil(Math.sqrt(BUILDINGS));
  const buildings = Array.from({ length: BUILDINGS }, (_, i) => {
    const [x, z] = [i % side, Math.floor(i / side)].map((place) => PLOT_METRES * (place - side / 2));
    const ring = rectangle(x, z, x + 16, z + 16).toSpliced(
      1,
      0,
      [x + 5, z],
      [x + 5, z + 4],
      [x + 11, z + 4],
      [x + 11, z],
    );
    return [ring, { building: 'yes' }];
  });
  const lap = ovalWays().map(([points, tags]) => [points.map(([x, z]) => [3.4 * x, 3.4 * z]), tags]);
  return [
    pbfFile(elementsOf([...lap, ...buildings])),
    geoTiffFile((lon) => 3000 * (lon - 7.4), { side: 300 }),
  ].map(({ name, bytes }) => {
    writeFileSync(join(scratch, name), bytes);
    return join(scratch, name);
  });
}

const building = (what, [map, heights]) =>
  commandRow(`track build, ${what}, whole process`, [
    'track',
    'build',
    map,
    '--elevation',
    heights,
    '-o',
    join(scratch, 'place.tra'),
  ]);

export function* measure(yardstick) {
  if (!lacksShared)
    yield {
      targetSeconds: 3 * yardstick.seconds,
      ...building(
        'Monaco from its map and SRTM',
        ['monaco.osm.pbf', 'N43E007.hgt.zip'].map((name) => samplePath('places', 'monaco', name)),
      ),
    };
  yield building(`a map of ${formatNumber(BUILDINGS)} buildings`, town());
}
