import { PaddockError } from '../../base/error.ts';
import { radians, wrap } from '../../geometry/scalar.ts';
import type { Drawing, Stroke } from './drawing.ts';

// The WGS 84 ellipsoid, which GPS and web maps use.
const EQUATOR_RADIUS_METRES = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999;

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

/** Strokes whose x is longitude and z latitude, as metres east and north of the first point. */
export function projected(recorded: readonly Stroke[]): Drawing {
  const strokes = recorded.map(withoutLostFixes);
  const [firstLongitude, , firstLatitude] = strokes[0]?.points[0] ?? [0, 0, 0];
  const east = (longitude: number) => radians(wrap(longitude - firstLongitude + 180, 360) - 180);
  // Rounded, because JavaScript engines disagree on the last bits of a cosine.
  const cosine = Math.fround(Math.cos(radians(firstLatitude)));
  const flattening = 1 - ECCENTRICITY_SQUARED * (1 - cosine * cosine);
  const primeRadius = EQUATOR_RADIUS_METRES / Math.sqrt(flattening);
  const meridianRadius = (primeRadius * (1 - ECCENTRICITY_SQUARED)) / flattening;

  const inMetres = ({ points, ...stroke }: Stroke): Stroke => ({
    ...stroke,
    points: points.map(([longitude, height, latitude, width, bank]) => {
      if (!isLongitudeLatitude(longitude, latitude)) {
        throw new PaddockError(`${longitude}, ${latitude} is not a longitude and a latitude.`, {
          code: 'outline/bad-degrees',
          remedy: 'Export it in WGS 84 degrees, with the longitude first.',
        });
      }
      const north = radians(latitude - firstLatitude) * meridianRadius;
      return [east(longitude) * primeRadius * cosine, height, north, width, bank];
    }),
  });
  return { strokes: strokes.map(inMetres), scale: 'surveyed' };
}
