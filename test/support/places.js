// A made-up place, written out in each form that maps and heights come in, straight from those formats' descriptions.
import { deflateSync } from 'node:zlib';
import { paintedImage } from '../../src/media/image.ts';
import { encodePng } from '../../src/media/png.ts';

/** At latitude 50 on the WGS 84 ellipsoid. */
const METRES_PER_DEGREE = { east: 71_695.8, north: 111_229.1 };
export const CENTRE = { lon: 7.5, lat: 50 };

export const degreesOf = ([east, north]) => ({
  lon: Number((CENTRE.lon + east / METRES_PER_DEGREE.east).toFixed(7)),
  lat: Number((CENTRE.lat + north / METRES_PER_DEGREE.north).toFixed(7)),
});
export const metresOf = (lon, lat) => [
  (lon - CENTRE.lon) * METRES_PER_DEGREE.east,
  (lat - CENTRE.lat) * METRES_PER_DEGREE.north,
];

const range = (count, at) => Array.from({ length: count }, (_, i) => at(i));
const bend = (x, way) =>
  range(11, (i) => [
    x + way * 60 * Math.sin((Math.PI * (i + 1)) / 12),
    way * -60 * Math.cos((Math.PI * (i + 1)) / 12),
  ]);

/** Two straights of 300 m, 120 m apart, anticlockwise from the west end of the south one. */
export const OVAL = [
  ...range(7, (i) => [50 * i - 150, -60]),
  ...bend(150, 1),
  ...range(7, (i) => [150 - 50 * i, 60]),
  ...bend(-150, -1),
];
export const OVAL_METRES = 976;
export const PIT_LANE = [OVAL[0], [-100, -75], [0, -78], [100, -75], OVAL[6]];

export const rectangle = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

/** Overpass elements from ways given as `[points, tags]`, which are numbered from 1. Points in one place are one node. */
export function elementsOf(ways, relations = []) {
  const ids = new Map();
  const idOf = (point) => ids.get(String(point)) ?? ids.set(String(point), ids.size + 1).size;
  const wayElements = ways.map(([points, tags], i) => ({
    type: 'way',
    id: i + 1,
    nodes: points.map(idOf),
    tags,
  }));
  const relationElements = relations.map(([members, tags], i) => ({
    type: 'relation',
    id: i + 1,
    tags,
    members: members.map(([what, role = '']) =>
      Array.isArray(what) ? { type: 'node', ref: idOf(what), role } : { type: 'way', ref: what, role },
    ),
  }));
  const nodes = [...ids].map(([point, id]) => ({
    type: 'node',
    id,
    ...degreesOf(point.split(',').map(Number)),
  }));
  return [...nodes, ...wayElements, ...relationElements];
}

/** The oval in three ways, the second of which is 100 m of the north straight. */
export const ovalWays = (tags = { highway: 'raceway' }, second = {}) => [
  [OVAL.slice(0, 21), tags],
  [OVAL.slice(20, 23), { ...tags, ...second }],
  [[...OVAL.slice(22), OVAL[0]], tags],
];

/** A street circuit with a tunnel, a tower in the middle, a house on the road, a wood to the north and the sea to the south. */
export const SEASIDE = elementsOf(
  [
    ...ovalWays({ highway: 'primary', oneway: 'yes' }, { tunnel: 'yes' }),
    [rectangle(-10, -10, 10, 10), { building: 'yes', height: '41,5 m' }],
    [rectangle(100, 50, 120, 95), { building: 'yes', 'building:levels': '9' }],
    [rectangle(-200, 110, 0, 200), { natural: 'wood' }],
    [
      [
        [-3000, -110],
        [3000, -110],
      ],
      { natural: 'coastline' },
    ],
    [rectangle(-140, 75, -100, 90), { building: 'grandstand' }],
  ],
  [[[[3], [1], [2], [[20, -58], 'start']], { type: 'circuit', name: 'Bay <b>& "Hill"' }]],
);

const fileOf = (name, content) => ({ name, bytes: new Uint8Array(Buffer.from(content)) });

export const overpassFile = (elements, more) =>
  fileOf('map.json', JSON.stringify({ version: 0.6, elements, ...more }));

export function xmlFile(elements) {
  const text = (value) => String(value).replace(/[<&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const tag = (name, fields) =>
    `<${name}${Object.entries(fields)
      .map(([key, value]) => ` ${key}="${text(value)}"`)
      .join('')}`;
  const lines = elements.map(({ type, tags = {}, nodes = [], members = [], ...fields }) => {
    const children = [
      ...nodes.map((ref) => tag('nd', { ref })),
      ...members.map((member) => tag('member', member)),
      ...Object.entries(tags).map(([k, v]) => tag('tag', { k, v })),
    ];
    return `${tag(type, fields)}>${children.map((child) => `${child}/>`).join('')}</${type}>`;
  });
  return fileOf('map.osm', `<?xml version="1.0"?>\n<osm version="0.6">\n${lines.join('\n')}\n</osm>`);
}

export function geoJsonFile(elements) {
  const places = new Map(
    elements.filter(({ type }) => type === 'node').map(({ id, lon, lat }) => [id, [lon, lat]]),
  );
  const features = elements
    .filter(({ type }) => type === 'way')
    .map(({ nodes, tags }) => {
      const line = nodes.map((id) => places.get(id));
      const geometry = tags?.building
        ? { type: 'Polygon', coordinates: [line] }
        : { type: 'LineString', coordinates: line };
      return { type: 'Feature', properties: tags, geometry };
    });
  return fileOf('map.geojson', JSON.stringify({ type: 'FeatureCollection', features }));
}

const varint = (value) => (value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))]);
const plain = (field, value) => Buffer.from([...varint(8 * field), ...varint(value)]);
const nested = (field, parts) => {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([...varint(8 * field + 2), ...varint(bytes.length)]), bytes]);
};
const packed = (field, values) => nested(field, [Buffer.from(values.flatMap(varint))]);
const steps = (field, values) =>
  packed(
    field,
    values
      .map((value, i) => value - (values[i - 1] ?? 0))
      .map((step) => (step < 0 ? -2 * step - 1 : 2 * step)),
  );

function pbfBlock(type, parts, isCompressed) {
  const block = Buffer.concat(parts);
  const blob = isCompressed
    ? Buffer.concat([plain(2, block.length), nested(3, [deflateSync(block)])])
    : nested(1, [block]);
  const header = Buffer.concat([nested(1, [Buffer.from(type)]), plain(3, blob.length)]);
  return Buffer.concat([Buffer.from([0, 0, 0, header.length]), header, blob]);
}

function pbfData(elements) {
  const strings = new Map([['', 0]]);
  const indexOf = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const common = ({ id, tags = {} }) => [
    plain(1, id),
    packed(2, Object.keys(tags).map(indexOf)),
    packed(3, Object.values(tags).map(indexOf)),
  ];
  const [nodes, ways, relations] = ['node', 'way', 'relation'].map((kind) =>
    elements.filter(({ type }) => type === kind),
  );
  const dense = [
    [1, ({ id }) => id],
    [8, ({ lat }) => Math.round(lat * 1e7)],
    [9, ({ lon }) => Math.round(lon * 1e7)],
  ];
  const groups = [
    [
      nested(
        2,
        dense.map(([field, valueOf]) => steps(field, nodes.map(valueOf))),
      ),
    ],
    ways.map((way) => nested(3, [...common(way), steps(8, way.nodes)])),
    relations.map(({ members, ...relation }) =>
      nested(4, [
        ...common(relation),
        packed(
          8,
          members.map(({ role }) => indexOf(role)),
        ),
        steps(
          9,
          members.map(({ ref }) => ref),
        ),
        packed(
          10,
          members.map(({ type }) => Number(type === 'way')),
        ),
      ]),
    ),
  ];
  return [
    nested(
      1,
      [...strings.keys()].map((text) => nested(1, [Buffer.from(text)])),
    ),
    ...groups.map((group) => nested(2, group)),
  ];
}

export function pbfFile(elements, isCompressed = true) {
  const blocks = range(Math.ceil(elements.length / 8000), (i) =>
    pbfBlock('OSMData', pbfData(elements.slice(8000 * i, 8000 * (i + 1))), isCompressed),
  );
  return fileOf(
    'map.osm.pbf',
    Buffer.concat([pbfBlock('OSMHeader', [nested(4, [Buffer.from('DenseNodes')])], isCompressed), ...blocks]),
  );
}

/** `heightAt` takes a longitude and a latitude. */
export function srtmFile(name, [west, south], heightAt) {
  const view = new DataView(new ArrayBuffer(2 * 1201 ** 2));
  for (let i = 0; i < 1201 ** 2; i++)
    view.setInt16(
      2 * i,
      Math.round(heightAt(west + (i % 1201) / 1200, south + 1 - Math.floor(i / 1201) / 1200)),
    );
  return { name, bytes: new Uint8Array(view.buffer) };
}

/** Float heights in degrees, in one strip. The pixels are 0.0004 by 0.0002 degrees, and stand for areas unless `isPoints`. */
export function geoTiffFile(heightAt, { isPoints = false, side = 50 } = {}) {
  const [west, north, middle] = [CENTRE.lon - 0.0002 * side, CENTRE.lat + 0.0001 * side, isPoints ? 0 : 0.5];
  const pixels = Float32Array.from({ length: side * side }, (_, i) =>
    heightAt(west + 0.0004 * ((i % side) + middle), north - 0.0002 * (Math.floor(i / side) + middle)),
  );
  const [shorts, longs, doubles] = [Uint16Array, Uint32Array, Float64Array].map(
    (Kind) =>
      (...values) =>
        Kind.from(values),
  );
  const tags = [
    [256, 3, shorts(side)],
    [257, 3, shorts(side)],
    [258, 3, shorts(32)],
    [259, 3, shorts(1)],
    [262, 3, shorts(1)],
    [273, 4, longs(8)],
    [277, 3, shorts(1)],
    [278, 3, shorts(side)],
    [279, 4, longs(pixels.byteLength)],
    [339, 3, shorts(3)],
    [33550, 12, doubles(0.0004, 0.0002, 0)],
    [33922, 12, doubles(0, 0, 0, west, north, 0)],
    [34735, 3, shorts(1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, isPoints ? 2 : 1, 2048, 0, 1, 4326)],
    [42113, 2, Uint8Array.from(Buffer.from('-999\0\0'))],
  ];
  const data = [Buffer.from(pixels.buffer)];
  const end = () => 8 + Buffer.concat(data).length;
  const entries = tags.map(([tag, type, values]) => {
    const entry = Buffer.concat([
      Buffer.from(shorts(tag, type).buffer),
      Buffer.from(longs(values.length, end()).buffer),
    ]);
    if (values.byteLength > 4) data.push(Buffer.from(values.buffer));
    else entry.fill(0, 8).set(new Uint8Array(values.buffer), 8);
    return entry;
  });
  const parts = [
    Buffer.from('II*\0'),
    Buffer.from(longs(end()).buffer),
    ...data,
    Buffer.from(shorts(tags.length).buffer),
    ...entries,
    Buffer.alloc(4),
  ];
  return fileOf('heights.tif', Buffer.concat(parts));
}

export function terrainTile(zoom, x, y, heightAt, side = 32) {
  const image = paintedImage(side, side, (column, row) => {
    const lon = (360 * (x + (column + 0.5) / side)) / 2 ** zoom - 180;
    const lat =
      (Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + (row + 0.5) / side)) / 2 ** zoom))) * 180) / Math.PI;
    const value = Math.round(256 * (heightAt(lon, lat) + 32_768));
    return [value >> 16, (value >> 8) & 255, value & 255];
  });
  return encodePng(image);
}
