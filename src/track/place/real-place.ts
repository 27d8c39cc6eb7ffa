// A lap's place on Earth: the map and heights that its project names, and what they decide about the track.
import crc32 from 'crc-32';
import { advice, option } from '../../base/advice.ts';
import { namedFile } from '../../base/beside.ts';
import type { Cache } from '../../base/cache.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile, ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { loopLength, resampledLoop } from '../../geometry/polyline.ts';
import { type Degrees, resized } from '../centreline/drawing.ts';
import type { OutlineLap } from '../centreline/outline-lap.ts';
import { type Plane, planeAt } from '../centreline/projection.ts';
import type { TrackProject } from '../project/schema.ts';
import {
  type Elevation,
  HORIZON_METRES,
  boundsInDegrees,
  describeArea,
  heightFiles,
  readElevation,
} from './elevation.ts';
import { type Features, featuresAround } from './features.ts';
import { isOnStreets, roadsUnder } from './lap-roads.ts';
import { readMap } from './read-map.ts';

const PROBE_METRES = 10;

/** All in the frame of the built lap, which is the real one times `factor`. */
export interface RealPlace {
  origin: Degrees;
  factor: number;
  features?: Features;
  elevation?: Elevation;
  /** Most of the lap is on public roads. */
  isStreet: boolean;
  /** What it was read from, besides the outline. */
  files: { map?: NamedFile; elevation: NamedFile[] };
}

export function originOf({ origin }: OutlineLap): Degrees {
  if (origin) return origin;
  throw new PaddockError(
    'This lap is not in degrees, so it has no place on Earth to take a map or heights from.',
    {
      code: 'place/no-origin',
      remedy: advice`Use an outline with latitudes and longitudes, or give a project an "origin": [latitude, longitude].`,
    },
  );
}

function resizedPlane(origin: Degrees, factor: number): Plane {
  const plane = planeAt(origin);
  return {
    toDegrees: (east, north) => plane.toDegrees(east / factor, north / factor),
    toMetres(longitude, latitude) {
      const [east, north] = plane.toMetres(longitude, latitude);
      return [east * factor, north * factor];
    },
  };
}

export async function readRealPlace(
  lap: OutlineLap,
  project: Pick<TrackProject, 'map' | 'elevation' | 'length'>,
  beside: ReadBeside,
  reporter: Reporter,
  cache: Cache,
): Promise<RealPlace> {
  const origin = originOf(lap);
  const factor = project.length ? project.length / loopLength(lap.points) : 1;
  const plane = resizedPlane(origin, factor);
  const built = resized(lap.points, factor);
  const probes = resampledLoop(built, Math.max(PROBE_METRES, loopLength(built) / 10_000));

  const mapFile = project.map === undefined ? undefined : await namedFile(beside, project.map, 'map');
  if (mapFile) reporter.step('Reading the map');
  const map = mapFile
    ? await within({ file: mapFile.name }, () =>
        cache.get('map', [mapFile.bytes.length, crc32.buf(mapFile.bytes)], () => readMap(mapFile)),
      )
    : lap.map;
  const features = map && featuresAround(probes, map, plane);
  if (mapFile && features && Object.values(features).every((list: unknown[]) => list.length === 0)) {
    throw new PaddockError('This map shows nothing near the lap.', {
      code: 'map/misses-lap',
      file: mapFile.name,
      remedy: advice`Give ${option('map')} one that covers ${describeArea(boundsInDegrees(probes, plane, 0))}.`,
    });
  }

  const paths = [project.elevation ?? []].flat();
  if (paths.length > 0) reporter.step('Reading the heights');
  const files = await heightFiles(paths, beside, boundsInDegrees(probes, plane, HORIZON_METRES));
  const elevation = paths.length > 0 ? await readElevation(files, probes, plane, reporter) : undefined;
  return {
    origin,
    factor,
    features,
    elevation: elevation && {
      ...elevation,
      heightAt: (east, north) => factor * elevation.heightAt(east, north),
    },
    isStreet: features !== undefined && isOnStreets(roadsUnder(probes, features)),
    files: { map: mapFile, elevation: files },
  };
}
