import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { type Drawing, type OutlinePoint, type Stroke, linesAmong, outlinePoint } from './drawing.ts';
import { isLongitudeLatitude, projected } from './projection.ts';

export type Properties = Record<string, unknown>;

/** Any GeoJSON object, trusted for nothing. */
interface GeoObject {
  type?: unknown;
  features?: unknown;
  geometries?: unknown;
  geometry?: unknown;
  coordinates?: unknown;
  properties?: Properties | null;
  crs?: { properties?: { name?: unknown } };
}

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const numberOf = (value: unknown): number =>
  typeof value === 'number' || (typeof value === 'string' && value.trim()) ? Number(value) : NaN;

function pointOf(position: unknown): OutlinePoint {
  const [longitude, latitude, height] = itemsOf(position).map(numberOf);
  if (Number.isFinite(longitude + latitude)) return outlinePoint(longitude, latitude, height);
  throw new PaddockError(`A line has ${JSON.stringify(position).slice(0, 60)} among its coordinates.`, {
    code: 'outline/bad-number',
    remedy: 'Each must be [longitude, latitude] or [longitude, latitude, height].',
  });
}

export function nameAmong(properties?: Properties | null): string | undefined {
  const label = properties?.name ?? properties?.Name ?? properties?.NAME;
  return typeof label === 'string' ? label : undefined;
}

/** The lines of any GeoJSON object, still in degrees. */
export function strokesOf(value: unknown, inheritedName?: string, depth = 0): Stroke[] {
  enforceLimit('nesting', depth);
  const { type, features, geometries, geometry, coordinates, properties } = (value ?? {}) as GeoObject;
  const name = nameAmong(properties) ?? inheritedName;
  const stroke = (line: unknown, isClosed: boolean) => ({
    name,
    points: itemsOf(line).map(pointOf),
    isClosed,
  });
  switch (type) {
    case 'Point':
      return Array.isArray(coordinates) ? [stroke([coordinates], false)] : [];
    case 'MultiPoint':
      return itemsOf(coordinates).map((position) => stroke([position], false));
    case 'LineString':
      return [stroke(coordinates, false)];
    case 'MultiLineString':
      return itemsOf(coordinates).map((line) => stroke(line, false));
    case 'Polygon':
      return itemsOf(coordinates).map((ring) => stroke(ring, true));
    case 'MultiPolygon':
      return itemsOf(coordinates).flatMap((rings) => itemsOf(rings).map((ring) => stroke(ring, true)));
    default: {
      const children = geometry ? [geometry] : itemsOf(features ?? geometries ?? value);
      return children.flatMap((child) => strokesOf(child, name, depth + 1));
    }
  }
}

/** The lines and polygon rings of parsed GeoJSON. */
export function readGeoJson(value: unknown): Drawing {
  if (![value].flat().some((part) => (part as GeoObject | null)?.type)) {
    throw new PaddockError('This is JSON, but not GeoJSON.', {
      code: 'outline/not-geojson',
      remedy: 'Save its points as CSV, with x and y on each row.',
    });
  }
  const strokes = linesAmong(strokesOf(value));
  // GIS programs export a layer in its own grid unless told otherwise, and then name that grid.
  const grid = (value as GeoObject | null)?.crs?.properties?.name;
  const isTrueToScale = typeof grid === 'string' && /EPSG:+(32[67]|258|269)\d\d$/.test(grid);
  const isInDegrees = strokes.every(({ points }) => isLongitudeLatitude(points[0][0], points[0][2]));
  return isTrueToScale && !isInDegrees ? { strokes, scale: 'surveyed' } : projected(strokes);
}
