// Everything that Paddock asks of the network. What is already saved is not fetched again.
import { advice, option } from '../../base/advice.ts';
import { namedFile } from '../../base/beside.ts';
import { omitUndefined } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { Input, NamedFile } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { projectOf } from '../../jobs/build-track.ts';
import { type Degrees, outlinePoint } from '../../track/centreline/drawing.ts';
import { planeAt } from '../../track/centreline/projection.ts';
import { HORIZON_METRES, boundsInDegrees } from '../../track/place/elevation.ts';
import { featuresAround } from '../../track/place/features.ts';
import type { Area } from '../../track/place/height-grid.ts';
import { readMap } from '../../track/place/read-map.ts';
import { originOf } from '../../track/place/real-place.ts';
import { FETCHED_MAP, placeFolderOf } from '../../track/place/saved-place.ts';
import { isStage, roughLap } from '../../track/project/loops.ts';
import type { LoopOptions } from '../../track/project/schema.ts';
import { readStage } from '../../track/stage/read-stage.ts';
import { CIRCUITS, USUAL_MAP_SERVER, fetchMap, purposeOf, surroundingsWithin } from './overpass.ts';
import { type Service, type Timing, USUAL_TIMING } from './request.ts';
import { USUAL_ELEVATION_SERVER, fetchTiles } from './terrain-tiles.ts';

/** From the given place, far enough to hold the whole of the longest circuit. */
const SEARCH_METRES = 7000;
const MARGIN_METRES = { roads: 60, buildings: 800 };
/** Twice the game's world. A lap that needs more would burden the servers for nothing. */
const WIDEST_DEGREES = 0.25;

export interface Servers {
  mapServer?: string;
  /** With `{z}`, `{x}` and `{y}` in it. */
  elevationServer?: string;
  timing?: Timing;
}

function servicesOf({ mapServer, elevationServer, timing = USUAL_TIMING }: Servers, reporter: Reporter) {
  const service = (kind: string, url: string): Service => ({
    name: `${kind} server`,
    option: `${kind}Server`,
    url,
    timing,
    reporter,
  });
  return {
    map: service('map', mapServer ?? USUAL_MAP_SERVER),
    elevation: service('elevation', elevationServer ?? USUAL_ELEVATION_SERVER),
  };
}

const holds = (outer: Area, inner: Area) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

/** A map of the circuits round a place. `saved` serves if it was fetched for the same one. */
export async function fetchCircuitsAt(
  focus: Degrees,
  saved: Uint8Array | undefined,
  servers: Servers,
  reporter: Reporter,
): Promise<Uint8Array> {
  if (saved && String(purposeOf(saved).focus) === String(focus)) return saved;
  reporter.step('Looking for the circuit');
  const area = boundsInDegrees([outlinePoint(0, 0)], planeAt(focus), SEARCH_METRES);
  const bytes = await fetchMap(servicesOf(servers, reporter).map, CIRCUITS, { area, focus });
  if ((await readMap({ name: FETCHED_MAP, bytes })).ways.size > 0) return bytes;
  throw new PaddockError(
    `The map has no circuit within ${SEARCH_METRES / 1000} km of latitude ${focus[1]}, longitude ${focus[0]}.`,
    {
      code: 'map/no-circuit',
      remedy: advice`Give the latitude first. For a lap on public roads, draw or record it, and build that with ${option('online')}.`,
    },
  );
}

/** The map and the heights that an outline or a project lacks, each as soon as it is whole, named from the input's folder. */
export async function* fetchPlace(
  input: Input,
  options: LoopOptions,
  servers: Servers,
  reporter: Reporter,
): AsyncGenerator<NamedFile> {
  const { project, lap, origin } = await within({ file: input.name }, async () => {
    const { project: own, beside } = projectOf(input);
    const project = { ...own, ...omitUndefined(options) };
    const source =
      project.source === undefined ? undefined : await namedFile(beside, project.source, 'source');

    const lap = isStage(project)
      ? (await readStage(source, project, silent)).lap
      : await roughLap(source, project, silent);
    return { project, lap, origin: originOf(lap) };
  });
  const plane = planeAt(origin);
  const [roads, near, area] = [MARGIN_METRES.roads, MARGIN_METRES.buildings, HORIZON_METRES].map((metres) =>
    boundsInDegrees(lap.points, plane, metres),
  );
  if (
    roads[3] - roads[1] > WIDEST_DEGREES ||
    !(roads[2] > roads[0] && roads[2] - roads[0] < 2 * WIDEST_DEGREES)
  )
    throw new PaddockError('This lap covers too much of the Earth to fetch its surroundings.', {
      code: 'online/too-wide',
      remedy: advice`Download them yourself, and give ${option('map')} and ${option('elevation')}.`,
    });

  const services = servicesOf(servers, reporter);
  const folder = placeFolderOf(input.name);
  const saved = (await input.beside.list?.(folder)) ?? [];
  const savedMap = saved.includes(FETCHED_MAP) ? await input.beside(`${folder}/${FETCHED_MAP}`) : undefined;
  const savedArea = savedMap && purposeOf(savedMap).area;
  const isWholeMap = lap.map && featuresAround(lap.points, lap.map, plane).buildings.length > 0;
  if (!project.map && !isWholeMap && !(savedArea && holds(savedArea, near))) {
    reporter.step('Fetching the map');
    const bytes = await fetchMap(services.map, surroundingsWithin(roads, near), { area });
    yield { name: `${folder}/${FETCHED_MAP}`, bytes };
  }
  if (project.elevation) return;
  for (const { name, bytes } of await fetchTiles(services.elevation, area, saved))
    yield { name: `${folder}/${name}`, bytes };
}
