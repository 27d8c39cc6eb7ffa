import { beforeAll, describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { encodeText } from '../../../src/base/text.ts';
import { Surface } from '../../../src/engine/surfaces.ts';
import { largest, rangeOf, smallest } from '../../../src/geometry/series.ts';
import { newTrack } from '../../../src/jobs/new-track.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { readProject } from '../../../src/track/project/schema.ts';
import {
  OVAL,
  SEASIDE,
  degreesOf,
  elementsOf,
  geoTiffFile,
  metresOf,
  overpassFile,
  pbfFile,
  rectangle,
} from '../../support/places.js';
import { listener } from '../../support/reporter.js';
import { distanceToLoop } from '../outline/support.js';

const hillside = (north) => Math.max(0, 0.06 * (north + 150));
const [map, heights] = [
  pbfFile(SEASIDE),
  geoTiffFile((lon, lat) => hillside(metresOf(lon, lat)[1]), { side: 80 }),
];
const textFile = (name, text) => ({ name, bytes: encodeText(text) });
const logOf = (shift = 0) =>
  textFile(
    'lap.csv',
    ['lon,lat', ...OVAL.map(([x, z]) => Object.values(degreesOf([x + shift, z + 2])).join())].join('\n'),
  );

/** The oval's middle is the scene's origin, so its places are those of the map, with heights from the sea. */
async function placeFrom(project, files = [map, heights]) {
  const reporter = listener();
  const { scene, shift } = await projectScene(
    readProject(encodeText(JSON.stringify({ formatVersion: 2, ...project }))),
    inputAmong(files[0], files).beside,
    reporter,
  );
  const placesIn = (list) =>
    Array.from({ length: list.length / 3 }, (_, i) => [
      list[3 * i],
      list[3 * i + 1] - shift[1],
      list[3 * i + 2],
    ]);
  const drawn = (pattern) =>
    scene.visuals
      .filter(({ texture }) => pattern.test(texture))
      .flatMap(({ positions }) => placesIn(positions));
  return { scene, drawn, ground: placesIn(scene.ground.corners), said: reporter.heard.join('\n') };
}

const along = (places, axis) => places.map((place) => place[axis]);
const WALLS = /flats|balconies|offices|shops/;

describe('a place from a map and heights', () => {
  let place;
  beforeAll(async () => (place = await placeFrom({ source: map.name, elevation: heights.name })));

  test('is a street circuit, with its tunnel where the map has it', () => {
    expect(place.said).toMatch(/public roads.*street style/);
    const tunnel = place.drawn(/tunnel/);
    expect(Math.abs(smallest(along(tunnel, 0)) + 50) + Math.abs(largest(along(tunnel, 0)) - 50)).toBeLessThan(
      8,
    );
    expect(smallest(along(tunnel, 2))).toBeGreaterThan(50);
  });

  test('has each building at its own height, and none on the road', () => {
    const tower = place.drawn(WALLS).filter(([x, , z]) => Math.abs(x) < 12 && Math.abs(z) < 12);
    expect(rangeOf(along(tower, 1))).toBeCloseTo(41.5, 1);
    const house = place.drawn(WALLS).filter(([x, , z]) => Math.abs(x - 110) < 11.5 && Math.abs(z - 95) < 1.5);
    expect(largest(along(house, 1)) - hillside(70)).toBeCloseTo(9 * 3.2, -0.5);
    expect(smallest(place.drawn(WALLS).map(([x, , z]) => distanceToLoop([x, z], OVAL)))).toBeGreaterThan(6.5);
  });

  test('has its grandstand and its trees only where the map has them', () => {
    const seats = place.drawn(/crowd/).map(([x, , z]) => Math.abs(x + 120) < 22 && z > 70);
    expect(new Set(seats)).toEqual(new Set([true]));
    const trees = place.drawn(/pdtree\.|othertree/);
    expect(trees.length).toBeGreaterThan(80);
    expect(largest(trees.map(([, y, z]) => y - hillside(z)))).toBeGreaterThan(10);
    expect(trees.filter(([x, , z]) => x > 10 || z < 100)).toEqual([]);
  });

  test('has level sea on the right of the coastline, and land that follows the data out to the horizon', () => {
    const sea = place.ground.filter(
      (_, i) => place.scene.ground.surfaces[Math.floor(i / 3)] === Surface.water,
    );
    expect(new Set(along(sea, 1))).toEqual(new Set([0]));
    expect(largest(along(sea, 2))).toBeCloseTo(-111, -1);
    const hills = place.ground.filter(([x, , z]) => Math.abs(x) < 900 && z > 350 && z < 800);
    expect(largest(hills.map(([, y, z]) => Math.abs(y - hillside(z))))).toBeCloseTo(0, 0);
    expect(largest(along(place.ground, 2))).toBeGreaterThan(2000);
  });

  test("gives way to a project's sections and scenery", async () => {
    // A project's places are from the first point of the circuit's first way.
    const at = (x, z) => [x - OVAL[22][0], z - OVAL[22][1]];
    const { drawn } = await placeFrom({
      source: map.name,
      pitLane: false,
      sections: [
        { from: at(140, 60), to: at(80, 60), side: 'outside', buildings: 'stands' },
        { from: at(-100, -60), to: at(100, -60), side: 'outside', trees: 10 },
        { from: at(10, 60), to: at(-10, 60), tunnel: false },
      ],
      props: { scenery: [{ building: 'grandstand', at: at(0, 0), size: [8, 5, 6] }] },
    });
    expect(drawn(/crowd/).filter(([x, , z]) => x > 80 && z > 66).length).toBeGreaterThan(3);
    expect(drawn(/tunnel/)).toEqual([]);
    const hasCorner = (walls, east, north) => walls.some(([x, , z]) => Math.hypot(x - east, z - north) < 1.5);
    const cornersIn = (walls) => [hasCorner(walls, 10, 10), hasCorner(walls, 120, 95)];
    expect([place.drawn(WALLS), drawn(WALLS)].flatMap(cornersIn)).toEqual([true, true, false, false]);
    expect(drawn(/pdtree\.|othertree/).filter(([, , z]) => z < -60).length).toBeGreaterThan(20);
  });

  test('is the same round a recorded lap that is given the map', async () => {
    const { drawn, said } = await placeFrom({ source: 'lap.csv', map: map.name }, [logOf(), map]);
    expect(said).toMatch(/street style/);
    expect(rangeOf(along(drawn(/tunnel/), 0))).toBeCloseTo(100, -1.3);
    expect(drawn(/creditmap/)).toHaveLength(4);
  });

  test.each([
    ['a lap somewhere else', logOf(50_000), /shows nothing near the lap/],
    ['a lap in metres', textFile('lap.csv', ['x,y', ...OVAL].join('\n')), /not in degrees/],
  ])('is refused for %s', (_, log, message) =>
    expect(placeFrom({ source: 'lap.csv', map: map.name }, [log, map])).rejects.toThrow(message),
  );

  test.each([undefined, 1464])('is kept by a new project, with a length of %s', async (length) => {
    const [project, , ...copies] = await newTrack({
      title: 'Bay',
      from: inputAmong(map, [heights]),
      elevation: heights.name,
      length,
    });
    expect(copies.map(({ name }) => name)).toEqual(['track.place/map.osm.pbf', 'track.place/heights.tif']);
    const { drawn, scene } = await placeFrom(readProject(project.bytes), copies);
    const factor = length ? 1.5 : 1;
    expect(scene.centreline[0].position[0]).toBeCloseTo(20 * factor, -0.7);
    expect(rangeOf(along(drawn(/tunnel/), 0))).toBeCloseTo(100 * factor, -1.3);
    expect(drawn(WALLS).some(([x, , z]) => Math.hypot(x - 10 * factor, z - 10 * factor) < 2)).toBe(true);
  });
});

describe('a stage from a map', () => {
  const road = (name, ...points) => [points, { highway: 'secondary', name }];
  // prettier-ignore
  const file = overpassFile(elementsOf([
    road('Hill Road', [0, 100], [0, 400], [0, 700]),
    road('Hill Road', [0, 100], [60, 100]),
    road('Hill Road', [0, -100], [0, 100]),
    road('Shore Lane', [0, -100], [900, -100]),
    [rectangle(40, 290, 60, 310), { building: 'yes' }],
  ]));
  const steep = geoTiffFile((lon, lat) => 100 + 0.1 * metresOf(lon, lat)[1], { side: 80 });
  const stageOf = (more) => placeFrom({ source: file.name, stage: true, trees: 0, ...more }, [file, steep]);

  test.each([1, 1.5])('follows the named road up its real hill, at %s times its size', async (factor) => {
    const { scene, drawn, said } = await stageOf({
      line: 'hill',
      elevation: steep.name,
      length: 800 * factor,
    });
    const [start, finish] = [scene.centreline[0].position, scene.finish.position];
    expect(said).toMatch(/"Hill Road" from its south end, for 800 of the 860 m.*mountain style/s);
    expect(scene.title).toBe('Hill Road');
    expect((finish[2] - start[2]) / factor).toBeCloseTo(800, -1);
    expect((finish[1] - start[1]) / factor).toBeCloseTo(76, -1);
    expect((smallest(along(drawn(WALLS), 2)) - start[2]) / factor).toBeCloseTo(390, -1);
  });

  test("keeps the road's name, and the size of a resized part, in a new project", async () => {
    const options = { from: inputAmong(file), line: 'hill', length: 1600, part: '0-400' };
    const [project] = await newTrack(options);
    expect(readProject(project.bytes)).toMatchObject({ title: 'Hill Road', length: expect.closeTo(400, -1) });
  });

  test('lists the roads when none is named', () =>
    expect(stageOf()).rejects.toThrow(/--line:\s+"Shore Lane", 900 m\s+"Hill Road", 860 m/));
});
