// Each kind of centreline file, read, cleaned and smoothed into the loop that a track is built on.
import { fitFile, nmeaAngle } from '../../test/support/lap-logs.js';
import { silent } from '../../src/base/reporter.ts';
import { projectLoop } from '../../src/track/project/loops.ts';
import { kidney, shaken, traced } from '../../test/track/outline/support.js';
import { textFile } from '../case.js';
import { zipOf } from '../mutate/packs.js';

/** East, north and height in metres. */
const metres = Array.from({ length: 16 }, (_, at) => (Math.PI * at) / 8).map((angle) =>
  [150 * Math.cos(angle), 90 * Math.sin(angle), 5 + 2 * Math.sin(angle)].map(Math.round),
);
const degrees = metres.map(([east, north, height]) => [7 + east / 2 ** 16, 50 + north / 2 ** 17, height]);
const inward = ([lon, lat]) => [7 + (lon - 7) * 0.93, 50 + (lat - 50) * 0.89];
const closed = (points) => [...points, points[0]];

/** A lap and a half from a receiver that shakes. */
const logged = shaken(traced(200, kidney).concat(traced(200, kidney).slice(0, 100)), 2).map(
  ([east, north], second) =>
    `${second},${(50 + north / 2 ** 17).toFixed(6)},N,7°${(east / 1000 + 9).toFixed(4)}'E,900`,
);

const kml = textFile(
  'doc.kml',
  '<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark><name>Lap</name><LineString><coordinates>',
  closed(degrees).map(String),
  '</coordinates></LineString></Placemark></kml>',
);

const feature = (type, coordinates) => ({
  type: 'Feature',
  properties: { name: 'Lap', highway: 'raceway', width: '12' },
  geometry: { type, coordinates },
});
const geoJson = (...features) =>
  textFile('lap.geojson', JSON.stringify({ type: 'FeatureCollection', features }));

const svg = (...content) =>
  textFile('lap.svg', '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300">', content, '</svg>');

const files = {
  csv: [
    textFile(
      'lap.csv',
      'x,y,z,width,bank',
      metres.map((point) => `${point},12,2`),
    ),
    textFile(
      'lap.csv',
      'My lap',
      'Lon;Lat;Height (ft)',
      degrees.map((point) => point.join(';').replaceAll('.', ',')),
    ),
    textFile(
      'sides.csv',
      '# x_m,y_m,w_tr_right_m,w_tr_left_m',
      metres.map(([east, north]) => `${east},${north},5,7`),
    ),
    textFile('logged.csv', ['Rate,10,Hz,1', 'Time,Lat,N/S,Lon,Alt', 's,deg,,deg,ft'], logged),
    textFile(
      'lap.txt',
      metres.map((point) => point.join(' ')),
    ),
  ],
  geojson: [
    geoJson(feature('Polygon', [closed(degrees)])),
    geoJson(feature('MultiPolygon', [[closed(degrees), closed(degrees.map(inward))]])),
    geoJson(
      feature('LineString', degrees.slice(0, 9)),
      feature('MultiLineString', [closed(degrees).slice(8)]),
    ),
  ],
  gpx: [
    textFile(
      'lap.gpx',
      '<?xml version="1.0"?><gpx version="1.1"><trk><name>Lap</name><trkseg>',
      [...degrees, ...degrees].map(
        ([lon, lat, ele]) => `<trkpt lat="${lat}" lon="${lon}"><ele>${ele}</ele></trkpt>`,
      ),
      '</trkseg></trk></gpx>',
    ),
  ],
  nmea: [
    textFile(
      'lap.nmea',
      degrees.map(([lon, lat, ele]) => `$GPGGA,1,${nmeaAngle(lat)},N,${nmeaAngle(lon)},E,1,09,0.9,${ele},M`),
    ),
  ],
  vbo: [
    textFile(
      'lap.vbo',
      '[column names]',
      'sats lat long height',
      '[data]',
      degrees.map(([lon, lat, ele]) => `9 ${60 * lat} ${-60 * lon} ${ele}`),
    ),
  ],
  tcx: [
    textFile(
      'lap.tcx',
      '<TrainingCenterDatabase>',
      degrees.map(
        ([lon, lat]) =>
          `<Trackpoint><LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees></Trackpoint>`,
      ),
      '</TrainingCenterDatabase>',
    ),
  ],
  fit: [{ name: 'lap.fit', bytes: fitFile(degrees) }],
  kml: [kml],
  kmz: [{ name: 'lap.kmz', bytes: zipOf([kml]) }],
  svg: [
    svg(
      '<g transform="rotate(20) scale(2)">',
      '<path d="M0 0 h200 a60 60 0 0 1 0 120 H0 C-80 120 -80 0 0 0 z"/>',
      '</g>',
    ),
    svg('<defs><rect id="a" width="300" height="160" rx="60"/></defs>', '<use href="#a" x="5"/>'),
    svg(
      '<style>.a{display:none} ellipse{transform:rotate(0.1turn) scaleX(2);transform-origin:center}</style>',
      '<circle class="a" r="70"/>',
      '<ellipse cx="9" cy="9" rx="150" ry="90"/>',
      '<polygon points="0,0 9,0 9,9" style="fill:red"/>',
    ),
  ],
  ase: [
    textFile(
      'lap.ase',
      ['*3DSMAX_ASCIIEXPORT 200', '*SHAPEOBJECT {', '*NODE_NAME "Lap"', '*SHAPE_LINE 0 {', '*SHAPE_CLOSED'],
      metres.map((point, at) => `*SHAPE_VERTEX_KNOT ${at} ${point.join('\t')}`),
      '} }',
    ),
  ],
};

export const targets = Object.entries(files).map(([kind, samples]) => ({
  name: `outline/${kind}`,
  cost: 2,
  seeds: () => samples.map((file) => [file]),
  use: ([file]) =>
    projectLoop(file, { length: kind === 'svg' ? 900 : undefined }, async () => undefined, silent),
}));
