import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readDrawing } from '../../../src/track/centreline/read-drawing.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';

const strokesOf = async (name, text) => (await readDrawing(textFile(name, text), listener())).strokes;
const pointsOf = async (name, text) => (await strokesOf(name, text))[0].points;
/** East, north and height. */
const placesOf = async (name, text) => (await pointsOf(name, text)).map(([x, y, z]) => [x + 0, z + 0, y]);

describe('CSV', () => {
  test.each([
    ['commas', 'x,y,z\n1200.5,0,3\n-40,800.25,4\n7,9,5'],
    ['no header', '1200.5, 0, 3\r\n-40, 800.25, 4\r\n7, 9, 5\r\n'],
    ['decimal commas', 'X;Y;Height\n1.200,5;0;3\n-40;800,25;4\n7;9;5'],
    ['quoted thousands', 'x,y,z\n"1,200.5",0,3\n-40,800.25,4\n7,9,5'],
    ['spaces', '  1200.5  0  3\n -40  800.25  4\n 7  9  5'],
    [
      'a title and empty rows',
      'My lap\n\nEast (m)\tNorth (m)\tElevation\n1200.5\t0\t3\n\t\t\n-40\t800.25\t4\n7\t9\t5',
    ],
    ['other columns', 'name,alt,y_m,x_m\nA,3,0,1200.5\nB,4,800.25,-40\nC,5,9,7'],
    ['labelled rows', 'S1,1200.5,0,3\nS2,-40,800.25,4\nS3,7,9,5'],
    ['numbered rows', '1,1200.5,0,3\n2,-40,800.25,4\n3,7,9,5'],
    ['y as the height', 'x,y,z\n1200.5,3,0\n-40,4,800.25\n7,5,9'],
    ['a row of units', 'x,y,z\ncm,mm,m\n120050,0,3\n-4000,800250,4\n700,9000,5'],
    ['numbers in a title', 'Exported,2024,11\nx,y,z\n1200.5,0,3\n-40,800.25,4\n7,9,5'],
    ['dates', 'when,x,y,z\n3 May 2024,1200.5,0,3\n3 May 2024,-40,800.25,4\n3 May 2024,7,9,5'],
    ['a total', 'name,x,y,z\nA,1200.5,0,3\nB,-40,800.25,4\nC,7,9,5\nTotal,1167.5,809.25,12'],
    ['distances along the lap', 'S;P;Q;R\n0;1200.5;0;3\n1476;-40;800.25;4\n2268;7;9;5'],
    ['kilometres', 'x [km],y,z\n1.2005,0,3\n-0.04,800.25,4\n0.007,9,5'],
  ])('reads the same points with %s', async (_, text) => {
    expect(await placesOf('lap.csv', text)).toEqual([
      [1200.5, 0, 3],
      [-40, 800.25, 4],
      [7, 9, 5],
    ]);
  });

  test.each([
    ['x,y\n"1,200",0\n800,"2,400"\n5,900', [1200, 800, 5]],
    ['x;y\n1.200;0\n800;2.400\n5;900', [1200, 800, 5]],
    ['x;y\n500.200;5.432.100\n500.800;5.432.900\n500.005;5.432.000', [500_200, 500_800, 500_005]],
    ['x,y\n1.125,0\n800,2.375\n5,900', [1.125, 800, 5]],
    ['d;x;y\n03.05.2024;120,125;1,000\n03.05.2024;8,500;2,000\n03.05.2024;5,000;9,250', [120.125, 8.5, 5]],
    ['n;x;y\n1;120,125;1,000\n2;800,500;240,000\n3;5,000;900,250', [120.125, 800.5, 5]],
  ])('tells thousands from three decimals in %j', async (text, easts) => {
    expect((await placesOf('lap.csv', text)).map(([east]) => east)).toEqual(easts);
  });

  test('four unnamed columns hold heights when the third cannot be a width', async () => {
    expect((await pointsOf('lap.csv', '5,5,0,9\n90,0,4,10\n0,90,2,9'))[1]).toEqual([90, 4, 0, 10, NaN]);
  });

  test('thins points that lie centimetres apart, and keeps a lone corner', async () => {
    const rows = Array.from({ length: 150_001 }, (_, i) => `${i / 100},0`);
    const places = await placesOf('lap.csv', ['x,y', ...rows, '1500,900', '0,900'].join('\n'));
    expect(places.length).toBeLessThan(50_000);
    expect(
      places
        .slice(-3)
        .map(([x, z]) => [Math.round(x), z])
        .join(' '),
    ).toBe('1500,0 1500,900 0,900');
  });

  test('moves the line midway between unequal sides', async () => {
    const text = '# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,-100,7,3\n0,0,7,3\n0,100,7,3\n-100,0,7,3';
    expect((await pointsOf('lap.csv', text))[1]).toEqual([2, NaN, 0, 10, NaN]);
  });

  test('warns of widths to one side only', async () => {
    const reporter = listener();
    await readDrawing(textFile('lap.csv', 'x,y,right\n0,0,7\n0,100,7\n-100,0,7'), reporter);
    expect(reporter.warnings.join()).toMatch(/widths to the right are ignored/);
  });

  test.each([
    ['x,y\n1,2\n3,four\n5,6', /line 3, column 2: "four" is not a number/],
    ['x,y\n1,2\n#VALUE!,4\n5,6', /line 3, column 1/],
    ['x,y\nn/a,2\n3,4\n5,6\n7,9', /line 2, column 1: "n\/a" is not a number/],
    ['45.1,9.1,100\n45.101,9.1,150\n45.1,9.101,90', /which column is the latitude/],
    ['[{"x": 1, "y": 2}]', /JSON, but not GeoJSON/],
    ['45.1,9.1\n45.101,9.1\n45.1,9.101', /which column is the latitude/],
    ['1,2,3,4,5,6,7\n8,2,3,4,5,6,7\n3,2,3,4,5,6,7', /7 columns of numbers/],
    ['', /empty/],
    ['<html></html>', /not GPX, KML, TCX or SVG/],
    ['<gpx><trk>', /not valid XML/],
    ['PK\x03\x04', /zipped/],
  ])('explains what is wrong with %j', async (text, message) => {
    await expect(strokesOf('lap.csv', text)).rejects.toThrow(message);
  });
});

describe('latitude and longitude', () => {
  const fixes = [
    [9, 45, 100],
    [9.01, 45, 110],
    [9, 45.01, 120],
  ];
  const trackPoints = fixes.map(
    ([lon, lat, ele]) => `<trkpt lat="${lat}" lon="${lon}"><ele>${ele}</ele></trkpt>`,
  );
  const gpx = `<gpx><wpt lat="1" lon="1"/><trk><trkseg>${trackPoints.join('')}</trkseg></trk></gpx>`;

  test.each([
    ['lap.geojson', JSON.stringify({ type: 'Feature', geometry: { type: 'Polygon', coordinates: [fixes] } })],
    ['lap.gpx', gpx],
    [
      'lap.xml',
      `<kml><Placemark><LineString><coordinates>${fixes.map((fix) => fix.join(', ')).join('\n')}</coordinates></LineString></Placemark></kml>`,
    ],
    ['lap.csv', `Lat,Lon,Alt\n0,0,0\n${fixes.map(([lon, lat, ele]) => [lat, lon, ele]).join('\n')}`],
    ['from a GIS.csv', `X,Y,Z\n${fixes.join('\n')}`],
    ['minutes.csv', `lat,lon,alt\n45°N,9°E,100\n45°0'0"N,9°0.6'E,110\n45°00'36.0"N,9°E,120`],
    ['west.csv', 'lat;lon;alt\nN45,0;9,01 W;100\nN45,0;9,0 W;110\nN45,01;9,01 W;120'],
    ['hemispheres.csv', 'Lat,N/S,Lon,E/W,Height\n45,N,9.01,W,100\n45,N,9,W,110\n45.01,N,9.01,W,120'],
    ['a list.geojson', JSON.stringify([{ type: 'LineString', coordinates: fixes }])],
    ['commas.gpx', gpx.replaceAll('.', ',')],
    ['prefixed.gpx', gpx.replace(/<\/?/g, '$&ns0:')],
    ['with heart rates.gpx', gpx.replaceAll('</ele>', '$&<extensions><hr>90</hr></extensions>')],
  ])('%s becomes metres east and north', async (name, text) => {
    // At 45 degrees, one of longitude is 78,847 m and one of latitude 111,132 m.
    expect((await placesOf(name, text)).map((place) => place.map(Math.round))).toEqual([
      [0, 0, 100],
      [788, 0, 110],
      [0, 1111, 120],
    ]);
  });

  test('many waypoints with no track are the line, and a few are not', async () => {
    const waypoints = (count) =>
      `<gpx>${Array.from({ length: count }, (_, i) => `<wpt lat="45" lon="${9 + i / 100}"/>`).join('')}</gpx>`;
    expect((await placesOf('lap.gpx', waypoints(40)))[39][0]).toBeCloseTo(39 * 788.47, 0);
    expect(await strokesOf('lap.gpx', waypoints(12))).toEqual([]);
  });

  test('a KMZ is read, and any other zip is refused', async () => {
    const { bytes } = textFile(
      '',
      `<kml><Placemark><LineString><coordinates>${fixes.join(' ')}</coordinates></LineString></Placemark></kml>`,
    );
    const read = (name) => readDrawing({ name: 'lap.kmz', bytes: zipSync({ [name]: bytes }) }, listener());
    expect((await read('doc.kml')).strokes[0].points[1][0]).toBeCloseTo(788.5, 0);
    await expect(read('sheet1.xml')).rejects.toThrow(/not a KMZ.*CSV/);
  });

  test('a map grid is not taken for degrees', async () => {
    const text = '{ "type": "LineString", "coordinates": [[1001875, 5621521], [1001975, 5621521]] }';
    await expect(strokesOf('lap.geojson', text)).rejects.toThrow(/WGS 84/);
  });
});

describe('SVG', () => {
  test('applies transforms, turns y up, and skips what is not drawn', async () => {
    const strokes = await strokesOf(
      'lap.svg',
      `<svg><defs><path d="M0 0L9 9"/></defs><rect width="99" height="99"/><path style="display:none" d="M0 0L9 9"/>
       <g transform="translate(100 0)"><path id="lap" transform="scale(2)" d="m1 1h10v5z"/></g></svg>`,
    );
    expect(strokes).toMatchObject([{ name: 'lap', isClosed: true }]);
    expect(strokes[0].points.map(([x, , z]) => `${x} ${z}`)).toEqual(['102 -2', '122 -2', '122 -12']);
  });

  test('draws what <use> names, and leaves out backgrounds', async () => {
    const places = await placesOf(
      'lap.svg',
      `<svg><path d="M0 0H99V99H0z"/><rect width="99" height="99" rx="3"/>
      <defs><path id="lap" d="m1 1h10v5z"/></defs><use href="#lap" x="20" transform="scale(2)"/></svg>`,
    );
    expect(places.map(([x, z]) => `${x} ${z}`)).toEqual(['42 -2', '62 -2', '62 -12']);
  });

  test('leaves out hidden layers, and needs no prefix declared', async () => {
    const strokes = await strokesOf(
      'lap.svg',
      `<svg><style>.a{fill:red} .b,.c{display:none;}</style><path class="a c" d="M0 0L9 9"/>
      <path visibility="hidden" d="M0 0L9 9"/><path class="a" inkscape:label="Lap" d="m1 1h10v5z"/></svg>`,
    );
    expect(strokes.map(({ name }) => name)).toEqual(['Lap']);
  });

  test('refuses a <use> of itself', async () => {
    await expect(strokesOf('a.svg', '<svg><g id="a"><use href="#a"/></g></svg>')).rejects.toThrow(/nesting/);
  });

  test('follows arcs', async () => {
    const radii = (await placesOf('lap.svg', '<svg><circle cx="5" r="50"/></svg>')).map(([x, z]) =>
      Math.hypot(x - 5, z),
    );
    expect(radii.length).toBeGreaterThan(32);
    for (const radius of radii) expect(radius).toBeCloseTo(50, 1);
  });
});

describe('ASE', () => {
  test("takes the knots in the old tools' frame", async () => {
    const text = `*3DSMAX_ASCIIEXPORT 200\r\n*SHAPEOBJECT {\r\n*NODE_NAME "Line 01"\r\n*SHAPE_LINE 0 {\r\n*SHAPE_CLOSED\r
      *SHAPE_VERTEX_KNOT\t0\t100,5\t20\t3\r\n*SHAPE_VERTEX_KNOT\t1\t300\t-400\t4\r\n}\r\n}`;
    expect(await strokesOf('lap.ase', text)).toMatchObject([{ name: 'Line 01', isClosed: true }]);
    expect(await placesOf('lap.ase', text)).toEqual([
      [-100.5, -20, 3],
      [-300, 400, 4],
    ]);
  });

  test('says so when only meshes were exported', async () => {
    await expect(strokesOf('a.ase', '*3DSMAX_ASCIIEXPORT 200\n*GEOMOBJECT {}')).rejects.toThrow(
      /meshes but no spline.*Shapes/,
    );
  });
});
