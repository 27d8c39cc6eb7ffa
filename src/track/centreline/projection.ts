import { PaddockError } from '../../base/error.ts';
import { degrees, radians, wrap } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { Degrees, Drawing, OutlinePoint, Points, Stroke } from './drawing.ts';

// The WGS 84 ellipsoid, which GPS and web maps use.
const EQUATOR_RADIUS_METRES = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999;
const MOST_STRETCH = 0.002;
/** Of latitude, or of longitude on the equator; roughly. */
export const METRES_PER_DEGREE = 111_320;

export const isLongitudeLatitude = (longitude: number, latitude: number): boolean =>
  Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90;

/** A receiver with no fix logs latitude and longitude 0. */
function withoutLostFixes(stroke: Stroke): Stroke {
  const isFarFromZero = stroke.points.some(
    ([longitude, , latitude]) => Math.abs(longitude) + Math.abs(latitude) > 1,
  );
  return isFarFromZero
    ? { ...stroke, points: stroke.points.filter(([x, , z]) => x !== 0 || z !== 0) }
    : stroke;
}

/** A flat map in metres east and north of an origin, true to scale at the origin's latitude. */
export interface Plane {
  toMetres(longitude: number, latitude: number): Vec2;
  toDegrees(east: number, north: number): Degrees;
}

// Rounded, because JavaScript engines disagree on the last bits of a cosine.
const cosineOf = (latitude: number) => Math.fround(Math.cos(radians(latitude)));

export function planeAt([originLongitude, originLatitude]: Degrees): Plane {
  const cosine = cosineOf(originLatitude);
  const flattening = 1 - ECCENTRICITY_SQUARED * (1 - cosine * cosine);
  const primeRadius = EQUATOR_RADIUS_METRES / Math.sqrt(flattening);
  const meridianRadius = (primeRadius * (1 - ECCENTRICITY_SQUARED)) / flattening;
  return {
    toMetres: (longitude, latitude) => [
      radians(wrap(longitude - originLongitude + 180, 360) - 180) * primeRadius * cosine,
      radians(latitude - originLatitude) * meridianRadius,
    ],
    toDegrees: (east, north) => [
      wrap(originLongitude + degrees(east / primeRadius / cosine) + 180, 360) - 180,
      originLatitude + degrees(north / meridianRadius),
    ],
  };
}

function inMetres(points: Points, plane: Plane): OutlinePoint[] {
  return points.map(([longitude, height, latitude, width, bank]) => {
    if (!isLongitudeLatitude(longitude, latitude)) {
      throw new PaddockError(`${longitude}, ${latitude} is not a longitude and a latitude.`, {
        code: 'outline/bad-degrees',
        remedy: 'Export it in WGS 84 degrees, with the longitude first.',
      });
    }
    const [east, north] = plane.toMetres(longitude, latitude);
    return [east, height, north, width, bank];
  });
}

/** Strokes whose x is longitude and z latitude, as metres east and north of the first point. */
export function projected(recorded: readonly Stroke[]): Drawing {
  const strokes = recorded.map(withoutLostFixes);
  const [longitude, , latitude] = strokes[0]?.points[0] ?? [0, 0, 0];
  const plane = planeAt([longitude, latitude]);
  return {
    strokes: strokes.map((stroke) => ({ ...stroke, points: inMetres(stroke.points, plane) })),
    scale: 'surveyed',
    origin: [longitude, latitude],
  };
}

/** A line far to the north or south of its drawing's origin is stretched, so it is projected again from its own first point. */
export function trueToScale<Line extends { points: OutlinePoint[] }>(
  line: Line,
  origin?: Degrees,
): Line & { origin?: Degrees } {
  if (!origin) return line;
  const plane = planeAt(origin);
  const own = plane.toDegrees(line.points[0][0], line.points[0][2]);
  const isSameScale = Math.abs(cosineOf(own[1]) / cosineOf(origin[1]) - 1) < MOST_STRETCH;
  if (isSameScale && Math.abs(own[1] - origin[1]) < 1) return { ...line, origin };
  const inDegrees = line.points.map(([x, height, z, width, bank]): OutlinePoint => {
    const [longitude, latitude] = plane.toDegrees(x, z);
    return [longitude, height, latitude, width, bank];
  });
  return { ...line, points: inMetres(inDegrees, planeAt(own)), origin: own };
}
