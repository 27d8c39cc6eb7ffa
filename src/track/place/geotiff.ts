import { type GeoTIFFImage, fromArrayBuffer } from 'geotiff';
import { PaddockError, messageOf } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { asDamaged } from '../../base/refusal.ts';
import { clamp } from '../../geometry/scalar.ts';
import { largest, smallest } from '../../geometry/series.ts';
import { type Vec2, distanceBetween } from '../../geometry/vector.ts';
import { planeAt } from '../centreline/projection.ts';
import type { Area, HeightGrid } from './height-grid.ts';

// Values of GeoTIFF's keys.
const GEOGRAPHIC = 2;
const PIXEL_IS_POINT = 2;
const METRES_PER_UNIT: Partial<Record<number, number>> = { 9002: 0.3048, 9003: 1200 / 3937 };
/** Nothing on Earth is beyond these, so they mark voids in a file that does not say so. */
const METRES = { lowest: -9000, highest: 9000 };

type Convert = (x: number, y: number) => Vec2;

const unplaced = (why: string) =>
  new PaddockError(`This picture does not say where on Earth it is: ${why}.`, {
    code: 'elevation/not-placed',
    remedy: 'Export it as a GeoTIFF in WGS 84 or UTM, as with `gdalwarp -t_srs EPSG:4326`.',
  });

/** From degrees to the file's own coordinates. */
async function projectionOf(image: GeoTIFFImage): Promise<Convert> {
  const keys = image.getGeoKeys();
  if (!keys) throw unplaced('it has no GeoTIFF keys');
  if (keys.GTModelTypeGeoKey === GEOGRAPHIC) return (longitude, latitude) => [longitude, latitude];
  const [{ default: proj4 }, { toProj4 }] = await Promise.all([
    import('proj4'),
    import('geotiff-geokeys-to-proj4'),
  ]);
  const { proj4: definition, conversionParameters: unit, errors } = toProj4(keys);
  if (Object.keys(errors).length > 0 || !(keys.ProjectedCSTypeGeoKey ?? keys.ProjCoordTransGeoKey))
    throw unplaced('its projection is not known');
  // A geoid only shifts all the heights, and the file's x is east whatever order its projection names.
  const projection = proj4('WGS84', definition.replace(/\+(axis|geoidgrids|nadgrids)=\S+/g, ''));
  return (longitude, latitude) => {
    const [x, y] = projection.forward([longitude, latitude]);
    return [x / unit.x, y / unit.y];
  };
}

/** From the file's coordinates to columns and rows, with whole numbers on the samples. */
function pixelsOf(image: GeoTIFFImage): Convert {
  const [scale, tie, matrix] = (['ModelPixelScale', 'ModelTiepoint', 'ModelTransformation'] as const).map(
    (tag) => image.fileDirectory.getValue(tag) as ArrayLike<number> | undefined,
  );
  const affine = matrix
    ? [0, 1, 3, 4, 5, 7].map((i) => matrix[i])
    : scale && tie && [scale[0], 0, tie[3] - tie[0] * scale[0], 0, -scale[1], tie[4] + tie[1] * scale[1]];
  if (!affine) throw unplaced('it has no origin and pixel size');
  const [a, b, left, c, d, top] = affine;
  const determinant = a * d - b * c;
  const middle = image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0 : 0.5;
  return (x, y) => [
    (d * (x - left) - b * (y - top)) / determinant - middle,
    (a * (y - top) - c * (x - left)) / determinant - middle,
  ];
}

async function gridOf(image: GeoTIFFImage, [west, south, east, north]: Area): Promise<HeightGrid[]> {
  if (image.getSamplesPerPixel() >= 3 && image.getBitsPerSample() <= 8)
    throw new PaddockError('This is a colour picture, and not heights.', {
      code: 'elevation/not-heights',
      remedy: 'Export the raw values, and not the rendered image.',
    });
  const [project, toPixels] = [await projectionOf(image), pixelsOf(image)];
  const locate: Convert = (longitude, latitude) => toPixels(...project(longitude, latitude));
  const corners = [west, east].flatMap((longitude) =>
    [south, north].map((latitude) => locate(longitude, latitude)),
  );
  const [[left, right], [top, bottom]] = [image.getWidth(), image.getHeight()].map((size, axis) => {
    const along = corners.map((corner) => corner[axis]);
    return [Math.floor(smallest(along)) - 1, Math.ceil(largest(along)) + 2].map((edge) =>
      clamp(edge, 0, size),
    );
  });
  const [columns, rows] = [right - left, bottom - top];
  if (!(columns > 0 && rows > 0)) return [];
  for (const pixels of [
    columns * rows,
    image.getTileWidth() * image.getTileHeight() * image.getSamplesPerPixel(),
  ])
    enforceLimit('imagePixels', pixels, {
      remedy: 'Export the heights 2 m or more apart, as with `gdalwarp -tr`.',
    });

  const [values] = await image.readRasters({ window: [left, top, right, bottom], samples: [0] });
  const noData = parseFloat((await image.fileDirectory.loadValue('GDAL_NODATA')) ?? '');
  const unit = METRES_PER_UNIT[image.getGeoKeys()?.VerticalUnitsGeoKey as number] ?? 1;
  const metadata = await image.getGDALMetadata(0);
  const [gain, offset] = [Number(metadata?.SCALE ?? 1), Number(metadata?.OFFSET ?? 0)];
  const plane = planeAt([west, south]);
  const pixelsPerMetre = [plane.toDegrees(1, 0), plane.toDegrees(0, 1)].map((place) =>
    distanceBetween(locate(...place), corners[0]),
  );
  return [
    {
      columns,
      rows,
      sample(column, row) {
        const value = values[row * columns + column];
        const metres = (value * gain + offset) * unit;
        return value !== noData &&
          value !== Math.fround(noData) &&
          metres > METRES.lowest &&
          metres < METRES.highest
          ? metres
          : NaN;
      },
      locate(longitude, latitude) {
        const [column, row] = locate(longitude, latitude);
        return [column - left, row - top];
      },
      spacingMetres: Math.fround(1 / smallest(pixelsPerMetre)),
    },
  ];
}

/** Only the part that lies in `area` is unpacked. */
export async function readGeoTiff(bytes: Uint8Array, area: Area): Promise<HeightGrid[]> {
  try {
    const isWhole = bytes.length === bytes.buffer.byteLength;
    const file = await fromArrayBuffer((isWhole ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer);
    return await gridOf(await file.getImage(), area);
  } catch (cause) {
    throw asDamaged(cause, `This GeoTIFF cannot be read (${messageOf(cause).slice(0, 100)}).`, {
      remedy: 'Download or export it again.',
    });
  }
}
