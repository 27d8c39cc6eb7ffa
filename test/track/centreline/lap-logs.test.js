import { describe, expect, test } from 'vitest';
import { loopArea, loopLength } from '../../../src/geometry/polyline.ts';
import { rangeOf } from '../../../src/geometry/series.ts';
import { cleanLoop } from '../../../src/track/centreline/clean.ts';
import { readDrawing } from '../../../src/track/centreline/read-drawing.ts';
import { readLap } from '../../../src/track/centreline/read-lap.ts';
import { textFile } from '../../support/bytes.js';
import { fitFile, nmeaAngle } from '../../support/lap-logs.js';
import { listener } from '../../support/reporter.js';

const RADIUS = 300;
const LENGTH = 2 * Math.PI * RADIUS;
const STEPS = 120;

/** Anticlockwise round a circle that rises and falls by 10 m, as east, north and height. */
const circle = (laps = 1, radiusAt = () => RADIUS) =>
  Array.from({ length: Math.round(laps * STEPS) }, (_, i) => {
    const angle = (2 * Math.PI * i) / STEPS;
    return [radiusAt(i) * Math.cos(angle), radiusAt(i) * Math.sin(angle), 100 + 5 * Math.cos(angle)];
  });
/** South and west, so that a lost sign would mirror it. A degree there is 96,486 by 110,852 m. */
const fixesOf = (places) =>
  places.map(([east, north, height]) => [-70 + east / 96_486, -30 + north / 110_852, height]);
const fixes = fixesOf(circle());
const rows = (header, row, from = fixes) => textFile('log.txt', [header, ...from.map(row)].join('\n'));
const trkpt = ([lon, lat, ele]) => `<trkpt lat="${lat}" lon="${lon}"><ele>${ele}</ele><time>1</time></trkpt>`;
const gpx = (...segments) =>
  textFile(
    'a.gpx',
    `<gpx><trk>${segments.map((each) => `<trkseg>${fixesOf(each).map(trkpt).join('')}</trkseg>`).join('')}</trk></gpx>`,
  );

async function lapIn(file) {
  const reporter = listener();
  const lap = await readLap(file, reporter);
  const { points } = cleanLoop(lap.points, { scale: lap.scale }, reporter);
  const centre = [0, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const stray = Math.max(
    ...points.map(([x, , z]) => Math.abs(Math.hypot(x - centre[0], z - centre[1]) - RADIUS)),
  );
  return { points, stray, relief: rangeOf(points.map((point) => point[1])), ...reporter };
}

describe("a logger's file", () => {
  const semicircles = (degrees) => Math.round((degrees * 2 ** 31) / 180);
  test.each([
    [
      'NMEA',
      rows(
        '$GPGGA,0,3000.0,S,07100.0,W,1,9,1,0,M*00\n$GPGGA,0,,,,,0',
        ([lon, lat, height]) => `$GNGGA,1,${nmeaAngle(lat)},S,0${nmeaAngle(lon)},W,1,09,0.9,${height},M`,
      ),
    ],
    [
      'VBO',
      rows(
        '[column names]\nsats time lat long height\n\n[data]\n000 0 0 0 0',
        ([lon, lat, height]) => `009 1 ${60 * lat} +${-60 * lon} ${height}`,
      ),
    ],
    [
      'TCX',
      textFile(
        'a.tcx',
        `<TrainingCenterDatabase>${fixes.map(([lon, lat, height]) => `<Trackpoint><Time>1</Time><Position><LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees></Position><AltitudeMeters>${height}</AltitudeMeters></Trackpoint>`).join('')}</TrainingCenterDatabase>`,
      ),
    ],
    ['FIT', { name: 'a.fit', bytes: fitFile(fixes) }],
    [
      'semicircles',
      rows('position_lat,position_long,enhanced_altitude', ([lon, lat, height]) => [
        semicircles(lat),
        semicircles(lon),
        height,
      ]),
    ],
    [
      'hemispheres in the header',
      rows(
        'LATITUDE N/S,LONGITUDE E/W,HEIGHT',
        ([lon, lat, height]) => `${(-lat).toFixed(6)}S,${(-lon).toFixed(6)}W,${height}`,
      ),
    ],
    ['a header after many empty rows', rows(`best,61000${'\n'.repeat(2000)}lng,lat,alt`, (fix) => fix)],
  ])('gives the lap from %s', async (_, file) => {
    const { points, relief, warnings } = await lapIn(file);
    expect(loopLength(points)).toBeCloseTo(LENGTH, -1);
    expect(loopArea(points)).toBeGreaterThan(0);
    expect([Math.round(relief), warnings]).toEqual([10, []]);
  });

  test("takes an accelerometer's Z for no height", async () => {
    expect(
      (
        await lapIn(
          rows('lon,lat,X,Y,Z', ([lon, lat], i) => [lon, lat, Math.sin(i), 0, 9.8 + 3 * Math.sin(i / 9)]),
        )
      ).relief,
    ).toBe(0);
  });

  test.each([
    [
      'rounded degrees',
      rows('lon,lat', ([lon, lat]) => [lon.toFixed(3), lat.toFixed(5)]),
      /longitudes have only 3 decimals/,
    ],
    [
      'a survey',
      rows('', ([x, y, z], i) => [i, 5_500_000 + y, 510_000 + x, z], circle()),
      /northing or the easting/,
    ],
    ['speeds', rows('', ([x, y], i) => [x, y, 120 + 60 * Math.sin(i / 4)], circle()), /may be a speed/],
  ])('asks about %s', (_, file, question) => expect(lapIn(file)).rejects.toThrow(question));

  test.each([
    ['absolute', 10],
    ['relativeToGround', 0],
    ['clampToGround', 10],
  ])('reads the heights of a KML line that is %s', async (mode, relief) => {
    const line = `<LineString><coordinates>${fixes.join(' ')}</coordinates><altitudeMode>${mode}</altitudeMode></LineString>`;
    expect((await lapIn(textFile('a.kml', `<kml><Placemark>${line}</Placemark></kml>`))).relief).toBeCloseTo(
      relief,
      0,
    );
  });
});

describe('a log of several laps', () => {
  test('outvotes an excursion on the first', async () => {
    const wide = (i) => RADIUS + (i > 20 && i < 40 ? 9 * Math.sin((Math.PI * (i - 20)) / 20) : 0);
    expect((await lapIn(gpx(circle(4.1, wide)))).stray).toBeLessThan(1);
  });

  test('evens out heights on which the laps disagree, also across segments', async () => {
    const noisy = circle(4.1).map(([x, z, height], i) => [
      x,
      z,
      height + 15 * Math.sin((2.25 * 2 * Math.PI * i) / STEPS),
    ]);
    expect((await lapIn(gpx(noisy.slice(0, 200), noisy.slice(200)))).relief).toBeLessThan(12);
  });

  test('leaves out the drive to the circuit', async () => {
    const drive = Array.from({ length: 400 }, (_, i) => [RADIUS, 30 * (i - 400), 105]);
    expect(loopLength((await lapIn(gpx([...drive, ...circle(2.1)]))).points)).toBeCloseTo(LENGTH, -1);
  });
});

test('curves across a stretch without fixes, and says where it is', async () => {
  const { stray, warnings } = await lapIn(gpx(circle().filter((_, i) => i <= 30 || i >= 46)));
  expect(stray).toBeLessThan(3);
  expect(warnings).toEqual([expect.stringMatching(/about 250 m that begin 471 m after/)]);
});

test('keeps hills that someone typed, and warns that they are sharp', async () => {
  const { relief, warnings } = await lapIn(
    rows('x,y,height', ([x, y], i) => [x, y, 20 * Math.sin((12 * Math.PI * i) / STEPS)], circle()),
  );
  expect(relief).toBeGreaterThan(38);
  expect(warnings[0]).toMatch(/crests/);
});

test.each([
  ['', '<path style="transform: scaleX(-2)" transform="scale(9)" d="M0 0L10 10"/>', [-20, -10]],
  ['', '<style>g, #b {transform: rotate(0.25turn)}</style><g><path d="M0 0L10 0"/></g>', [0, -10]],
  [
    'viewBox="0 0 100 100"',
    '<path style="transform: scale(2); transform-origin: center" d="M0 0L10 10"/>',
    [-30, 30],
  ],
  [
    'width="200" height="100" viewBox="0 0 100 100" preserveAspectRatio="none"',
    '<path d="M0 0L10 10"/>',
    [20, -10],
  ],
  [
    '',
    '<svg x="5" width="200" height="100" viewBox="0 0 50 50" preserveAspectRatio="xMaxYMin"><path d="M0 0L10 10"/></svg>',
    [125, -20],
  ],
])('draws <svg %s>%s where a browser does', async (attributes, content, end) => {
  const { strokes } = await readDrawing(textFile('a.svg', `<svg ${attributes}>${content}</svg>`), listener());
  const [x, , z] = strokes[0].points.at(-1);
  expect([x, z].map((value) => Math.round(value) + 0)).toEqual(end);
});
