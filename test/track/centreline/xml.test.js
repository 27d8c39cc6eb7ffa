// GPX, KML and SVG as programs really write them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readDrawing } from '../../../src/track/centreline/read-drawing.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { paddock, scratchFolder } from '../../support/run.js';

const strokesOf = async (text) => (await readDrawing(textFile('lap.xml', text), listener())).strokes;

/** Each line's name and heights, by which these tests tell points apart. */
const linesOf = async (text) =>
  (await strokesOf(text)).map(({ name, points }) => [name, ...points.map(([, height]) => height)]);

describe('GPX', () => {
  const fixes = (tag, ...heights) =>
    heights
      .map((ele) => `<${tag} lat="45" lon="9.0${ele}"><ele>${ele}</ele><name>fix</name></${tag}>`)
      .join('');

  test('gives the segments of its tracks and then its routes, each with its own name', async () => {
    const text = `<gpx><metadata><name>File</name></metadata>${fixes('wpt', 9)}
      <rte><name>Plan</name>${fixes('rtept', 1, 2)}</rte>
      <trk><trkseg>${fixes('trkpt', 3, 4)}</trkseg><trkseg>${fixes('trkpt', 5, 6)}</trkseg><name>R & D &#233;</name></trk>
      <trk><trkseg>${fixes('trkpt', 7, 8)}</trkseg></trk></gpx>`;
    expect(await linesOf(text)).toEqual([
      ['R & D é', 3, 4],
      ['R & D é', 5, 6],
      [undefined, 7, 8],
      ['Plan', 1, 2],
    ]);
  });

  test('skips a fix with no place, and lends its height to no other', async () => {
    const odd = '<trkpt lat="" lon=""><ele>7</ele></trkpt><trkpt lat=45 lon=9.5 />';
    const text = `<gpx><trk><trkseg>${fixes('trkpt', 1)}${odd}${fixes('trkpt', 2)}</trkseg></trk></gpx>`;
    expect(await linesOf(text)).toEqual([[undefined, 1, NaN, 2]]);
  });

  test('a long ride with heart rates needs little memory', () => {
    const [cwd, count] = [scratchFolder(), 150_000];
    const extras = '<time>2024-05-03T10:00:00Z</time><extensions><x:e><x:hr>140</x:hr></x:e></extensions>';
    const ride = Array.from({ length: count }, (_, at) => (2 * Math.PI * at) / count).map(
      (angle) => `<trkpt lat="${Math.sin(angle) / 200}" lon="${9 + Math.cos(angle) / 200}">${extras}</trkpt>`,
    );
    writeFileSync(join(cwd, 'ride.gpx'), `<gpx><trk><trkseg>${ride.join('\n')}</trkseg></trk></gpx>`);
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=150' };
    const { status, stderr } = paddock(['track', 'new', 'ride', '--from', 'ride.gpx'], { cwd, env });
    expect(status, stderr).toBe(0);
  });
});

describe('KML', () => {
  const list = (...heights) =>
    `<coordinates>${heights.map((at) => `9.0${at},45,${at}`).join(' ')}</coordinates>`;
  const line = (...heights) => `<LineString>${list(...heights)}</LineString>`;

  test('gives paths, rings and recorded tracks, each with its own name', async () => {
    const text = `<kml><Folder><name>Folder</name>
      <Placemark><MultiGeometry>${line(1, 2)}${line(3, 4)}</MultiGeometry><name><![CDATA[<Two>]]></name></Placemark>
      <Placemark><Polygon><outerBoundaryIs><LinearRing>${list(5, 6, 7, 5)}</LinearRing></outerBoundaryIs></Polygon></Placemark>
      <Placemark><ExtendedData><SchemaData><SimpleData name="Name">GIS</SimpleData></SchemaData></ExtendedData>${line(8, 9)}</Placemark>
      <Placemark><ExtendedData><Data name="name"><value>Log</value></Data></ExtendedData><gx:Track>
        <gx:coord>9 45 1</gx:coord><gx:coord/><gx:coord> 9.1  45 2 </gx:coord></gx:Track></Placemark></Folder></kml>`;
    expect(await linesOf(text)).toEqual([
      ['<Two>', 1, 2],
      ['<Two>', 3, 4],
      [undefined, 5, 6, 7, 5],
      ['GIS', 8, 9],
      ['Log', 1, 2],
    ]);
    expect((await strokesOf(text)).map(({ isClosed }) => isClosed)).toEqual([
      false,
      false,
      true,
      false,
      false,
    ]);
  });

  test('leaves out the picture that the lap was traced from', async () => {
    const overlay = `<GroundOverlay><gx:LatLonQuad>${list(5, 6, 7, 8)}</gx:LatLonQuad></GroundOverlay>`;
    expect(await linesOf(`<kml>${overlay}<Placemark>${line(1, 2)}</Placemark></kml>`)).toEqual([
      [undefined, 1, 2],
    ]);
  });

  test('refuses decimal commas, which would put the lap elsewhere', async () => {
    const text = `<kml><Placemark>${line(1, 2).replaceAll('.', ',')}</Placemark></kml>`;
    await expect(strokesOf(text)).rejects.toThrow(/"9,01,45,1".*decimal commas/);
  });

  test.each(['9.0l,45.1', '9.01;45.1', '9.01,45.1,0, 9.02,45.2,0'])(
    'refuses the coordinates %s',
    async (list) => {
      const text = `<kml><LineString><coordinates>9.03,45.3 ${list}</coordinates></LineString></kml>`;
      await expect(strokesOf(text)).rejects.toThrow(`"${list.replace(' ', '')}" among its coordinates`);
    },
  );
});

test("Illustrator's entities are passed over, and none is expanded", async () => {
  const doctype =
    '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY a "x"><!ENTITY b "&a;&a;">]>';
  const strokes = await strokesOf(`${doctype}<svg xmlns="&ns;"><path id="&b;" d="M0 0h9v9"/></svg>`);
  expect(strokes.map(({ name, points }) => [name, points.length])).toEqual([['&b;', 3]]);
});

test.each([
  ['<gpx>\n<trk>\n<trkseg>\n<trkpt lat="4', /line \d: This is not valid XML.*cut short/],
  ['<gpx>\n<trk>\n<trkpt>\n<trkpt/></trk></gpx>', /line 3: This is not valid XML \(<trkpt> is never closed/],
  ['<svg><path d="M0 0h9v9"/>', /<svg> is never closed/],
  ['<svg width="1', /<svg> is never closed/],
  ['<svg>', /<svg> is never closed/],
])('refuses %j', (text, message) => expect(strokesOf(text)).rejects.toThrow(message));
