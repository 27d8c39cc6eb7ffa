import { describe, expect, test } from 'vitest';
import { inputLimits } from '../../../src/base/limits.ts';
import { loopArea, loopLength } from '../../../src/geometry/polyline.ts';
import { decodeImage } from '../../../src/media/image-file.ts';
import { planeAt } from '../../../src/track/centreline/projection.ts';
import { readLap } from '../../../src/track/centreline/read-lap.ts';
import {
  OVAL,
  OVAL_METRES,
  PIT_LANE,
  SEASIDE,
  elementsOf,
  geoJsonFile,
  metresOf,
  ovalWays,
  overpassFile,
  pbfFile,
  xmlFile,
} from '../../support/places.js';
import { listener } from '../../support/reporter.js';
import { lacksShared, sampleBytes } from '../../support/shared.js';

const RACEWAY = { highway: 'raceway' };

async function lapIn(file, choice) {
  const reporter = listener();
  const lap = await readLap(file, reporter, choice);
  const first = metresOf(...planeAt(lap.origin).toDegrees(lap.points[0][0], lap.points[0][2])).map(
    (metres) => Math.round(metres) + 0,
  );
  return {
    ...lap,
    first,
    metres: loopLength(lap.points),
    isClockwise: loopArea(lap.points) < 0,
    said: reporter.heard.join('\n'),
  };
}
const lapAmong = (ways, choice) => lapIn(overpassFile(elementsOf(ways)), choice);
const resized = (points, factor, east = 0, north = 0) =>
  points.map(([x, z]) => [factor * x + east, factor * z + north]);
const closed = (points) => [...points, points[0]];

describe('finding the lap in a map', () => {
  test.each([
    ['Overpass JSON', overpassFile(SEASIDE)],
    ['XML with its nodes last and unsorted', xmlFile(SEASIDE.toReversed())],
    ['PBF', pbfFile(SEASIDE)],
    ['uncompressed PBF', pbfFile(SEASIDE, false)],
  ])("%s gives the relation's lap, name, direction and start", async (_, file) => {
    const lap = await lapIn(file);
    expect(lap.metres).toBeCloseTo(OVAL_METRES, 0);
    expect(lap).toMatchObject({ first: [20, -60], start: 0, isClockwise: false, title: 'Bay <b>& "Hill"' });
  });

  test.each([
    ['a tag', { ...RACEWAY, raceway: 'pitlane' }],
    ['a name', { ...RACEWAY, name: 'Boxengasse' }],
    ['nothing', RACEWAY],
  ])('a pit lane known by %s is left out, and the start is beside it', async (_, tags) => {
    const lap = await lapIn(geoJsonFile(elementsOf([[PIT_LANE, tags], ...ovalWays()])));
    expect(lap.metres).toBeCloseTo(OVAL_METRES, 0);
    expect(lap.first).toEqual([0, -60]);
  });

  test('with no tags at all, the pit lane is still left out', async () => {
    const lap = await lapIn(geoJsonFile(elementsOf([[PIT_LANE, {}], ...ovalWays({})])));
    expect(lap.metres).toBeCloseTo(OVAL_METRES, 0);
  });

  test('one-way tags give the direction, and a role outweighs them', async () => {
    expect((await lapAmong(ovalWays({ ...RACEWAY, oneway: '-1' }))).isClockwise).toBe(true);
    const relation = [[[1], [2, 'backward'], [3]], { type: 'circuit' }];
    const against = await lapIn(
      overpassFile(elementsOf(ovalWays({ highway: 'primary', oneway: 'yes' }), [relation])),
    );
    expect(against.isClockwise).toBe(true);
    expect((await lapAmong(ovalWays())).said).toMatch(/does not say which way.*--reverse/);
  });

  test('a longer kart track is passed over, unless it is asked for', async () => {
    const ways = [
      ...ovalWays(),
      [closed(resized(OVAL, 1.2, 0, 300)), { ...RACEWAY, sport: 'karting', name: 'Piste Île' }],
    ];
    expect((await lapAmong(ways)).metres).toBeCloseTo(OVAL_METRES, 0);
    expect((await lapAmong(ways, { line: 'ile' })).metres).toBeCloseTo(1.2 * OVAL_METRES, -1);
  });

  test('rival layouts are offered as data, with a picture, and chosen by number or by a road', async () => {
    const link = resized(OVAL.slice(6, 19), 1, -100).map(([x, z]) => [Math.round(x), Math.round(z)]);
    const ways = [...ovalWays(), [link, { ...RACEWAY, name: 'Club\u001b[2J link' }]];
    const error = await lapAmong(ways).catch((caught) => caught);
    expect(error.choices).toEqual([
      { option: 'line', value: 1, label: '976 m' },
      { option: 'line', value: 2, label: '776 m' },
    ]);
    expect(await decodeImage({ name: 'a.png', bytes: error.picture })).toMatchObject({
      width: 520,
      height: 260,
    });
    for (const line of [2, 'club']) expect((await lapAmong(ways, { line })).metres).toBeCloseTo(776, -1);
  });

  test("a name's control characters never reach a message", async () => {
    const ways = [0, 300].map((north) => [
      closed(resized(OVAL, 1, 0, north)),
      { ...RACEWAY, name: 'A\u001b[2J\nB' },
    ]);
    await expect(lapAmong(ways)).rejects.toThrow('1: "A [2J B"');
  });

  test('a broken circuit is not silently replaced by a small one that closes', async () => {
    const [first, , last] = ovalWays();
    const ways = [first, last, [closed(resized(OVAL, 0.3, 0, 300)), RACEWAY]];
    await expect(lapAmong(ways)).rejects.toThrow(/not a loop.*100 m apart.*--join/);
    expect((await lapAmong(ways, { join: true })).metres).toBeCloseTo(OVAL_METRES, 0);
  });

  test.each([
    ['with tags', (north) => ovalWays().map(([points, tags]) => [resized(points, 1, 0, north), tags])],
    ['without', (north) => [[closed(resized(OVAL, 1, 0, north)), {}]]],
  ])('a circuit far from the first has its true length, %s', async (_, waysAt) => {
    // At latitude 10, degrees of longitude are 1.529 times as long, and those of latitude 0.994 times.
    const file = geoJsonFile(elementsOf([...waysAt(0), ...waysAt(-40 * 111_229.1)]));
    const { choices } = await lapIn(file).catch((caught) => caught);
    const { value } = choices.find(({ label }) => label !== '976 m');
    const expected = loopLength(OVAL.map(([x, z]) => [1.529 * x, 0, 0.994 * z]));
    expect((await lapIn(file, { line: value })).metres / expected).toBeCloseTo(1, 2);
  });

  test('a grid of roads is refused as too tangled, and not searched for ever', async () => {
    const steps = [0, 1, 2, 3, 4, 5, 6, 7].map((step) => 100 * step);
    const lines = steps.flatMap((a) => [steps.map((b) => [a, b]), steps.map((b) => [b, a])]);
    await expect(lapAmong(lines.map((line) => [line, RACEWAY]))).rejects.toThrow(/too many ways/);
  });

  const large = new Uint8Array(inputLimits.packedMapBytes.most + 1);
  large.set(pbfFile([]).bytes);
  test.each([
    ['no circuit', overpassFile(elementsOf(ovalWays({ highway: 'primary' }))), /no circuit.*--map/],
    [
      'a failure in it',
      overpassFile(SEASIDE, { remark: 'runtime error: Query timed out' }),
      /did not finish.*timed out/,
    ],
    [
      'its end missing',
      { name: 'a.pbf', bytes: pbfFile(SEASIDE).bytes.slice(0, -9) },
      /damaged or cut short/,
    ],
    ['a whole country in it', { name: 'a.pbf', bytes: large }, /at most 33,554,432.*osmium extract/],
    ['a later version', overpassFile(SEASIDE, { paddock: { formatVersion: 2 } }), /Update Paddock/],
  ])('a map with %s is refused', (_, file, message) => expect(lapIn(file)).rejects.toThrow(message));
});

describe.skipIf(lacksShared)('real maps', () => {
  test.each([
    ['monaco/monaco.osm.pbf', 3296],
    ['spa/spa-2014.osm', 7001],
    ['spa/overpass.json', 7004],
    ['spa/overpass-relation.json', 7004],
    ['suzuka/overpass.json', 5808],
    ['suzuka/overpass-relation.json', 5808],
  ])('%s has a lap of %d m', async (name, metres) => {
    const lap = await lapIn({ name, bytes: sampleBytes('places', name) });
    expect(Math.abs(lap.metres - metres)).toBeLessThan(3);
    expect(lap.isClockwise).toBe(true);
  });
});
