import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { silent } from '../../src/base/reporter.ts';
import { encodeJson, encodeText } from '../../src/base/text.ts';
import { loopLength } from '../../src/geometry/polyline.ts';
import { pointsOfSource } from '../../src/jobs/studio/source-points.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodeImage } from '../../src/media/image-file.ts';
import { writeObj } from '../../src/media/model-file.ts';
import { encodePng } from '../../src/media/png.ts';
import { sortedFiles } from '../../src/studio/designer/file-kinds.ts';
import { heightsWithHill } from '../../src/studio/designer/hills.ts';
import {
  measuredOnAfter,
  measuredPlaces,
  placeAfter,
  planShape,
  pointsAlong,
  withPointMoved,
} from '../../src/studio/designer/plan-shape.ts';
import { withItemsChanged } from '../../src/studio/designer/project-text.ts';
import {
  endsFollowingRoad,
  placedStretches,
  spanBetween,
  startFollowingRoad,
} from '../../src/studio/designer/stretches.ts';
import { projectScene } from '../../src/track/project/project-scene.ts';
import { readProject } from '../../src/track/project/schema.ts';
import { textFile } from '../support/bytes.js';
import {
  OVAL,
  SEASIDE,
  elementsOf,
  geoTiffFile,
  metresOf,
  overpassFile,
  pbfFile,
  rectangle,
} from '../support/places.js';
import { scratchFolder } from '../support/run.js';
import { mesh, oval as modelOval, road as modelRoad } from '../support/track-models.js';
import { BROWSER_SUITE, PATIENTLY, button, dropFiles, lacksChromium, openStudio, type } from './browser.js';

const points = OVAL.map(([x, z], i) => ({ x, z, ...(i === 6 && { name: 'Bend' }) }));
const oval = planShape({ points });
const rounded = (values) => values.map((value) => Math.round(value));

describe('stretches on the plan', () => {
  test('go the shorter way round in the order of the points, whichever end is clicked first', () => {
    expect(rounded(Object.values(spanBetween(oval, [50, -70], [-100, -55])))).toEqual([50, 150]);
    const { from, length } = spanBetween(oval, [-100, -60], [-100, 60]);
    expect(rounded([from, length])).toEqual(rounded([oval.length / 2 + 250, oval.length / 2 - 200]));
  });

  test('are found by name, place or metres, on a resized lap too', () => {
    const sections = [
      { from: [-50, -64], to: 'bend', side: 'outside' },
      { from: -20, to: 60, side: 'inside' },
      { from: 'nowhere', to: 60 },
    ];
    for (const project of [
      { points, sections },
      { points, sections, length: 2000 },
    ]) {
      const placed = placedStretches(project, planShape(project), 30);
      expect(placed.map(({ from, length, sides }) => rounded([from, length, ...sides]))).toEqual([
        [100, 200, 1],
        [10, 80, -1],
      ]);
    }
  });

  test('keep to their own part of the road when its points are moved', () => {
    const before = {
      points,
      sections: [{ from: [0, -60], to: 'bend' }],
      pitLane: { from: [0, 60], to: [-100, 60] },
    };
    const after = (place, pulls) => ({ ...before, points: withPointMoved(points, 3, place, pulls) });
    expect(endsFollowingRoad(before, after([20, -60]))).toEqual([]);
    // The other straight is now the nearest to where it began.
    const pulled = after([0, -400], true);
    const [{ path, place }] = endsFollowingRoad(before, pulled);
    expect(path).toEqual(['sections', 0, 'from']);
    expect(place[1]).toBeLessThan(-150);
  });

  test('become places when they are in metres, or lose their named point, unless they are the whole lap', () => {
    const before = {
      points,
      start: 130,
      sections: [
        { from: 20, to: 'bend' },
        { from: 0, to: 5000 },
      ],
    };
    const ends = (after) =>
      endsFollowingRoad(before, { ...before, points: after }).map(({ path, place }) => [
        path.join(),
        ...rounded(place),
      ]);
    const lengthened = withPointMoved(points, 25, [-300, 60]);
    expect(ends(lengthened)).toEqual([['sections,0,from', 0, -60]]);
    expect(ends(points.toSpliced(6, 1))).toEqual([
      ['sections,0,from', 0, -60],
      ['sections,0,to', expect.closeTo(150, -1), expect.closeTo(-60, -1)],
    ]);
  });

  test.each([
    [
      'an automatic start that is not the first point',
      { points: [...points.slice(12), ...points.slice(0, 12)] },
    ],
    [
      'the part of a resized stage',
      { points: points.slice(0, 27), part: '200-', length: 1200, measuredOn: 1000 },
    ],
  ])('count their metres as the build does, from %s', async (_, fields) => {
    const before = { formatVersion: 2, trees: 0, shadows: false, ...fields };
    before.sections = [{ from: 20, to: 90, tunnel: true }];
    const { scene, shift } = await projectScene(before, inputAmong(textFile('a', '')).beside, silent);
    const [x, , z] = scene.centreline[0].position.map((metres, axis) => metres - shift[axis]);
    const shape = planShape(before);
    const { toBuilt, ratio } = measuredPlaces(shape, before);
    const [east, north] = toBuilt(endsFollowingRoad(before, before)[0].place);
    expect(ratio).toBeCloseTo(fields.length ? 1.2 : 1);
    expect(Math.hypot(east - x, north - z)).toBeCloseTo(20 * ratio, 0);
    expect(
      Math.hypot(x / shape.factor - before.points[0].x, z / shape.factor - before.points[0].z),
    ).toBeGreaterThan(50);
  });
});

test('a start line keeps to its own straight when that is pulled away', () => {
  const before = { points, start: [0, -60] };
  const after = (place, pulls) => ({ ...before, points: withPointMoved(points, 3, place, pulls) });
  expect(startFollowingRoad(before, after([20, -60]))).toBeUndefined();
  expect(startFollowingRoad(before, after([0, -400], true))[1]).toBeLessThan(-150);
});

test('a prop that was measured on the resized lap stays by its road when a far point moves', () => {
  const before = { points, length: 2000, measuredOn: 2000 };
  const onPlan = (project) => {
    const shape = planShape(project);
    return measuredPlaces(shape, project)
      .toBuilt([250, (-2000 * 60) / oval.length])
      .map((metres) => metres / shape.factor);
  };
  const moved = { ...before, points: withPointMoved(points, 25, [-300, 60]) };
  expect(rounded(onPlan(moved))).not.toEqual(rounded(onPlan(before)));
  expect(rounded(onPlan({ ...moved, measuredOn: measuredOnAfter(before, moved) }))).toEqual(
    rounded(onPlan(before)),
  );
});

describe('a source that is turned into points', () => {
  const csv = (places) => textFile('my_lap.csv', ['x,y', ...places.map(String)].join('\n'));
  const svg = textFile(
    'my_lap.svg',
    `<svg><polygon points="${OVAL.map(([x, z]) => [x / 100, -z / 100]).join(' ')}"/></svg>`,
  );
  const props = { cameras: [{ at: [40, -75] }] };

  test.each([
    ['a resized outline', csv(OVAL), { length: 1500, start: [50, 60] }],
    ['a drawing', svg, { length: 1000, start: [0.5, 0.6] }],
    ['a map', overpassFile(SEASIDE), { length: 1200 }],
    ['part of a stage', csv(OVAL.slice(0, 27)), { part: '100-900', length: 1200, measuredOn: 1000 }],
  ])('keeps the lap, the start and the props of %s', async (_, source, fields) => {
    const project = { formatVersion: 2, source: source.name, trees: 0, shadows: false, props, ...fields };
    const inputOf = (value) => inputAmong({ name: 'track.jsonc', bytes: encodeJson(value) }, [source]);
    const traced = await pointsOfSource(inputOf(project), silent);
    async function built(value) {
      const { bytes, beside } = inputOf(value);
      const { scene, shift } = await projectScene(readProject(bytes), beside, silent);
      const onPlan = ([x, , z]) => [x - shift[0], z - shift[2]];
      return {
        title: scene.title,
        figures: [...onPlan(scene.centreline[0].position), ...onPlan(scene.cameras.at(-1).position)],
        metres: loopLength(scene.centreline.map(({ position }) => position)),
      };
    }
    const [before, after] = [
      await built(project),
      await built({ ...project, ...traced.fields, points: traced.points }),
    ];
    expect(after.title).toBe(before.title);
    expect(after.metres / before.metres).toBeCloseTo(1, 1);
    after.figures.forEach((metres, i) => expect(Math.abs(metres - before.figures[i])).toBeLessThan(4));
  });
});

test('a stage is drawn open, and grows straight on from its end', () => {
  const strip = planShape({
    stage: true,
    points: [
      { x: 0, z: 0 },
      { x: 400, z: 0 },
    ],
    length: 800,
  });
  expect([strip.length, strip.factor, ...placeAfter(strip, 1)].map(Math.round)).toEqual([400, 2, 450, 0]);
  const drawn = pointsAlong(OVAL.slice(0, 25), 1, true);
  expect(Math.hypot(drawn[0].x + 150, drawn[0].z + 60)).toBeLessThan(15);
  expect(Math.hypot(drawn.at(-1).x + 150, drawn.at(-1).z - 60)).toBeLessThan(15);
});

test('a point that is pulled up makes a gentle hill, across the end of the list too', () => {
  const heights = heightsWithHill(oval, 0, 8);
  expect([heights[0], heights[4], heights[20]]).toEqual([8, 0, 0]);
  expect(heights.at(-1)).toBeGreaterThan(7);
  for (let i = 0; i < 6; i++) expect(heights[i] - heights[i + 1]).toBeLessThan(0.08 * 50);
  const text = '{ "points": [{ "x": 1, "z": 2, /* top */ }, { "height": 3, "x": 4, "z": 5 }] }';
  expect(withItemsChanged(text, ['points'], [{ height: 8 }, { height: 0 }])).toBe(
    '{ "points": [{ "x": 1, "z": 2, "height": 8, /* top */ }, { "height": 0, "x": 4, "z": 5 }] }',
  );
});

test('files that are dropped together are told apart', () => {
  const named = (name, text = 'x') => ({ name, bytes: encodeText(text) });
  const [log, tile, readme] = [named('lap.gpx', '<gpx/>'), named('N50E007.hgt.zip'), named('readme.txt')];
  const lap = named('lap.geojson', '{ "features": [] }');
  for (const map of [pbfFile(SEASIDE), overpassFile(SEASIDE)]) {
    expect(sortedFiles([readme, tile, map])).toEqual({ outline: map, heights: [tile] });
    expect(sortedFiles([map, log, tile])).toEqual({ outline: log, map, heights: [tile] });
    expect(sortedFiles([lap, map])).toEqual({ outline: lap, map, heights: [] });
  }
  expect(sortedFiles([lap, readme])).toEqual({ outline: lap, heights: [] });
});

describe.skipIf(lacksChromium)('in the browser', BROWSER_SUITE, () => {
  test('a layout is chosen from a map, dressed, shaped and raced', async () => {
    const folder = scratchFolder();
    const page = await openStudio(folder, '#/designer');
    await button(page, 'Plan').click();
    const circuit = (name, north) => [
      [...OVAL, OVAL[0]].map(([x, z]) => [x, z + north]),
      { highway: 'raceway', name },
    ];
    const tower = [rectangle(-10, -10, 10, 10), { building: 'yes' }];
    await dropFiles(page.locator('.designer'), [
      overpassFile(elementsOf([circuit('Far', 5000), circuit('<b>Near', 0), tower])),
    ]);
    const { name, bytes } = geoTiffFile((lon, lat) => 100 + 0.02 * metresOf(lon, lat)[0]);
    const dialog = page.getByRole('dialog');
    const asking = await dialog.elementHandle();
    await dialog
      .locator('input[aria-label=Heights]')
      .setInputFiles({ name, mimeType: 'image/tiff', buffer: Buffer.from(bytes) });
    await asking.waitForElementState('hidden');
    await button(dialog, /<b>Near/).click();
    await button(page, 'Dismiss').click();

    // The plan is framed on the lap, so the tower in the middle of the oval is in the middle of the road's box.
    const [road, building] = [
      await page.locator('.plan-road').boundingBox(),
      await page.locator('.plan-map .buildings[d^=M]').boundingBox(),
    ];
    expect(Math.abs(building.x + building.width / 2 - road.x - road.width / 2)).toBeLessThan(3);
    expect(Math.abs(building.y + building.height / 2 - road.y - road.height / 2)).toBeLessThan(3);
    const pixelOf = (east, north) => [
      building.x + building.width / 2 + (east * road.width) / 432,
      building.y + building.height / 2 - (north * road.width) / 432,
    ];
    const clickAt = (east, north) => page.mouse.click(...pixelOf(east, north));
    const choose = (label, choice) => page.getByLabel(label, { exact: true }).selectOption({ label: choice });
    const picture = (name) => ({
      name,
      mimeType: 'image/png',
      buffer: Buffer.from(encodePng(filledImage(64, 16, [255, 0, 255]))),
    });

    await button(page, 'Stretch').click();
    await clickAt(-100, 60);
    await clickAt(20, 60);
    await page.mouse.down();
    await page.mouse.move(...pixelOf(100, 70));
    await page.mouse.up();
    await choose('Side', 'Outside');
    await choose('Barrier', 'Hedge');
    await choose('Kerbs', 'Yes');
    await type(page, 'Verge width', '7,5');
    await page.locator('input[aria-label="Add adverts"]').setInputFiles(picture('oil.png'));
    await page.getByText('oil.png').waitFor();

    await choose('Place', 'Scenery');
    await clickAt(-60, 25);
    await page.locator('input[aria-label="Your own model or picture"]').setInputFiles(picture('board.png'));
    await page.getByRole('option', { name: 'board.png' }).waitFor({ state: 'attached' });
    await type(page, 'How many', '3');

    const buffer = Buffer.from(await encodeImage(filledImage(64, 16, [255, 0, 255]), '.tga'));
    const sketch = { name: 'sketch.tga', mimeType: 'image/x-tga', buffer };
    await page.locator('input[aria-label="Choose a map or a sketch"]').setInputFiles(sketch);
    await page.locator('.plan-underlay').evaluate((image) => image.decode());
    const width = Number(await page.getByLabel('Its width').inputValue());
    await clickAt(-100, 0);
    await clickAt(100, 0);
    await type(page, 'Real distance', '100');

    await button(page, 'Profile').click();
    await button(page, 'Fit the plan').click();
    // It stays fitted when its room changes.
    const { width: wide, height: high } = page.viewportSize();
    await page.setViewportSize({ width: wide - 300, height: high });
    const rightOf = ({ x, width }) => x + width;
    const overhang = async () =>
      rightOf(await page.locator('.plan-road').boundingBox()) -
      rightOf(await page.locator('.plan').boundingBox());
    await expect.poll(overhang, PATIENTLY).toBeLessThan(0);
    const top = page.getByRole('application', { name: 'Heights along the road' }).locator('.reach').first();
    await top.click();
    const height = Number(await page.getByLabel('Height', { exact: true }).inputValue());
    await page.mouse.down();
    await page.mouse.move((await top.boundingBox()).x, (await top.boundingBox()).y - 5);
    await page.mouse.up();
    await page.keyboard.press('ArrowUp');

    // The AI is told to go too fast for the bends.
    await type(page, 'AI pace', '2');
    await button(page, 'Race').click();
    await choose('Race', '1 car, 1 lap');
    await button(page, 'Find incidents').click();
    await page.getByText(/of 1 finished/).waitFor();
    await page.locator('.plan-incident').first().click();
    await page
      .getByRole('region', { name: 'Incident 1' })
      .getByText(/^At \d+ m/)
      .waitFor();
    const [pin, lap] = [
      await page.locator('.plan-incident').first().boundingBox(),
      await page.locator('.plan-road').boundingBox(),
    ];
    const [east, north] = [
      (pin.x + pin.width / 2 - lap.x) / lap.width - 0.5,
      (pin.y + pin.height - lap.y) / lap.height - 0.5,
    ];
    expect(Math.abs(432 * east)).toBeGreaterThan(150);
    expect(Math.max(Math.abs(east), Math.abs(north))).toBeLessThan(0.6);

    await button(page, 'Save project').click();
    const path = join(folder, 'map', 'track.jsonc');
    await expect.poll(() => existsSync(path), PATIENTLY).toBe(true);
    const { sections, props, underlay, map, elevation, points: saved } = readProject(readFileSync(path));
    const [{ from, to, ...look }] = sections;
    expect(look).toEqual({
      side: 'outside',
      barrier: 'hedge',
      kerbs: true,
      verge: 7.5,
      adverts: ['oil.png'],
    });
    expect(Math.abs(from[0] - to[0] - 200)).toBeLessThan(3);
    expect(props.scenery).toMatchObject([{ picture: 'board.png', count: 3 }]);
    expect(underlay.width / width).toBeCloseTo(0.5, 1);
    expect(saved[0].height).toBeGreaterThan(height + 3);
    for (const name of ['oil.png', 'board.png', 'sketch.tga', map, ...elevation])
      expect(existsSync(join(folder, 'map', name)), name).toBe(true);
  });

  test('the questions about a model with no names are answered with buttons', async () => {
    const page = await openStudio(scratchFolder(), '#/designer');
    await button(page, 'Plan').click();
    const loop = (width, north) =>
      mesh(
        'Plane',
        modelRoad((share) => modelOval(share).with(2, modelOval(share)[2] + north), width),
      );
    await dropFiles(
      page.locator('.designer'),
      await writeObj({ objects: [loop(12, 0), loop(10, 200)] }, 'two.obj'),
    );
    await button(page, /^2: .* 10 m wide/).click();
    await page.getByRole('alert').getByAltText('The choices').waitFor();
    await button(page, 'anticlockwise').click();
    await page.getByText(/A loop 10 m wide is the road/).waitFor();
    expect(await page.getByLabel('Which loop').inputValue()).toBe('2');
    expect(await page.getByLabel('Direction').locator('option:checked').textContent()).toBe('Anticlockwise');
  });
});
