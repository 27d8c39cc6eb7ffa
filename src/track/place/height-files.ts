// Files of heights: SRTM tiles, Terrain Tiles and GeoTIFF, loose or zipped (docs/formats/maps.md).
import { unzipSync } from 'fflate';
import { hasMarker, viewOf } from '../../base/bytes.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { asDamaged } from '../../base/refusal.ts';
import { formatNumber } from '../../base/words.ts';
import { radians, wrap } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { METRES_PER_DEGREE } from '../centreline/projection.ts';
import type { Area, HeightGrid } from './height-grid.ts';

const SRTM_VOID = -32_768;
const SRTM_NAME = /([NS])(\d\d)([EW])(\d\d\d)/i;
const TERRAIN_TILE_NAME = /terrarium-(\d+)-(\d+)-(\d+)\.png$/i;

export const isHeightFile = (name: string): boolean =>
  /\.(hgt|tiff?|zip)$/i.test(name) || TERRAIN_TILE_NAME.test(name);

/** The SRTM tile that a place is in, as in `N43E007.hgt`. */
export function srtmTileAt(longitude: number, latitude: number): string {
  const part = (degrees: number, letters: string, digits: number) =>
    letters[Number(degrees < 0)] + String(Math.abs(Math.floor(degrees))).padStart(digits, '0');
  return `${part(latitude, 'NS', 2)}${part(longitude, 'EW', 3)}.hgt`;
}

/** A tile's name is all that says where it is. */
function srtmCorner(name: string): Vec2 | undefined {
  const [, pole, latitude, side, longitude] =
    SRTM_NAME.exec(baseName(name))?.map((part) => part.toUpperCase()) ?? [];
  return pole
    ? [Number(longitude) * (side === 'W' ? -1 : 1), Number(latitude) * (pole === 'S' ? -1 : 1)]
    : undefined;
}

const eastOf = (longitude: number, west: number) => wrap(longitude - west + 180, 360) - 180;

/** False for a tile that its name puts elsewhere, which then need not be read. */
export function mayCover(name: string, [west, south, east, north]: Area): boolean {
  const corner = /\.hgt/i.test(name) && srtmCorner(name);
  return (
    !corner ||
    (eastOf(east, corner[0]) >= 0 &&
      eastOf(west, corner[0]) <= 1 &&
      north >= corner[1] &&
      south <= corner[1] + 1)
  );
}

function readSrtm({ name, bytes }: NamedFile): HeightGrid {
  const corner = srtmCorner(name);
  if (!corner)
    throw new PaddockError("An SRTM tile's name says where it is, and this name does not.", {
      code: 'elevation/unnamed-tile',
      remedy: 'Give it back its first name, such as N43E007.hgt.',
    });
  const side = Math.sqrt(bytes.length / 2);
  if (side !== 1201 && side !== 3601)
    throw new PaddockError(
      `An SRTM tile has 1,201 or 3,601 samples each way, and ${formatNumber(bytes.length)} bytes are neither.`,
      {
        code: 'file/damaged',
        remedy: 'Download it again.',
      },
    );
  const view = viewOf(bytes);
  return {
    columns: side,
    rows: side,
    sample(column, row) {
      const metres = view.getInt16(2 * (row * side + column));
      return metres === SRTM_VOID ? NaN : metres;
    },
    locate: (longitude, latitude) => [
      eastOf(longitude, corner[0]) * (side - 1),
      (corner[1] + 1 - latitude) * (side - 1),
    ],
    spacingMetres: METRES_PER_DEGREE / (side - 1),
    credit: 'srtm',
  };
}

/** A place on the Web Mercator map, in tiles from its top left corner. */
export function inTiles(longitude: number, latitude: number, zoom: number): Vec2 {
  const north = Math.asinh(Math.tan(radians(latitude))) / (2 * Math.PI);
  return [2 ** zoom * (longitude / 360 + 0.5), 2 ** zoom * (0.5 - north)];
}

export const terrainTileName = (zoom: number, x: number, y: number): string =>
  `terrarium-${zoom}-${x}-${y}.png`;

async function readTerrainTile(file: NamedFile, [zoom, x, y]: number[], area: Area): Promise<HeightGrid> {
  const { width, height, data } = await (await import('../../media/image-file.ts')).decodeImage(file);
  const pixelMetres = (360 * METRES_PER_DEGREE * Math.cos(radians(area[1]))) / 2 ** zoom / width;
  return {
    columns: width,
    rows: height,
    sample(column, row) {
      const at = 4 * (row * width + column);
      return data[at] * 256 + data[at + 1] + data[at + 2] / 256 - 32_768;
    },
    locate(longitude, latitude) {
      const [across, down] = inTiles(longitude, latitude, zoom);
      return [(across - x) * width - 0.5, (down - y) * height - 0.5];
    },
    // Most of the world's tiles are enlarged from 30 m data.
    spacingMetres: Math.max(30, Math.round(pixelMetres)),
    credit: 'terrainTiles',
  };
}

function unzipped({ name: outer, bytes }: NamedFile, area: Area): NamedFile[] {
  let total = 0;
  try {
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/\.(hgt|tiff?)$/i.test(name) || baseName(name).startsWith('.') || !mayCover(name, area))
          return false;
        enforceLimit('fileBytes', (total += originalSize));
        return true;
      },
    });
    return Object.entries(files).map(([name, inner]) => ({
      name: SRTM_NAME.test(name) ? name : `${outer} ${name}`,
      bytes: inner,
    }));
  } catch (cause) {
    throw asDamaged(cause, 'This zipped file is damaged.', { remedy: 'Download it again.' });
  }
}

async function gridsOfPlainFile(file: NamedFile, area: Area): Promise<HeightGrid[]> {
  const tile = TERRAIN_TILE_NAME.exec(file.name);
  if (tile) return [await readTerrainTile(file, tile.slice(1).map(Number), area)];
  if (/\.hgt$/i.test(file.name)) return [readSrtm(file)];
  if (['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].some((marker) => hasMarker(file.bytes, marker)))
    return (await import('./geotiff.ts')).readGeoTiff(file.bytes, area);
  throw new PaddockError('This is not a file of heights.', {
    code: 'elevation/unknown-format',
    remedy: 'Paddock reads SRTM .hgt tiles and GeoTIFF, zipped or not.',
  });
}

/** What a file has of an area, which may be nothing. */
export function readHeightFile(file: NamedFile, area: Area): Promise<HeightGrid[]> {
  return within({ file: file.name }, async () => {
    const files = hasMarker(file.bytes, 'PK\x03\x04') ? unzipped(file, area) : [file];
    return (await Promise.all(files.map((each) => gridsOfPlainFile(each, area)))).flat();
  });
}
