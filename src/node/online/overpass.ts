// OpenStreetMap data from an Overpass server (docs/formats/maps.md).
import { isRecord } from '../../base/is-record.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import type { Degrees } from '../../track/centreline/drawing.ts';
import type { Area } from '../../track/place/height-grid.ts';
import { SAVED_MAP_VERSION, failureIn } from '../../track/place/osm-text.ts';
import { type Service, request, serviceError } from './request.ts';

export const USUAL_MAP_SERVER = 'https://overpass-api.de/api/interpreter';

/** A busy server is more willing to take a query that asks for less time. */
const TIMEOUTS_SECONDS = [90, 60, 30];

/** What a saved map was fetched for. */
export interface Purpose {
  area: Area;
  focus?: Degrees;
}

const boxOf = ([west, south, east, north]: Area) =>
  [south, west, north, east].map((degrees) => degrees.toFixed(5)).join(',');

export const CIRCUITS =
  'relation[type=circuit]->.circuits;(.circuits;way(r.circuits);way[highway=raceway];node[raceway];);';

/** Roads matter only under the lap, and buildings only near it. */
export const surroundingsWithin = (lap: Area, near: Area): string =>
  `(relation[type=circuit](${boxOf(lap)});way[highway](${boxOf(lap)});` +
  [
    'wr[building]',
    'wr[leisure~"^(bleachers|park|garden|marina)$"]',
    'way[man_made=pier]',
    'node[natural=tree]',
  ]
    .map((kind) => `${kind}(${boxOf(near)});`)
    .join('') +
  'wr[natural~"^(wood|water|coastline)$"];wr[landuse~"^(forest|reservoir)$"];wr[waterway=riverbank];);';

function parsed(bytes: Uint8Array): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(decodeText(bytes));
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

export function purposeOf(savedMap: Uint8Array): Partial<Purpose> {
  const { paddock } = parsed(savedMap);
  return isRecord(paddock) ? paddock : {};
}

/** A whole answer, as a file to keep. `selection` is the middle of a query. */
export async function fetchMap(service: Service, selection: string, purpose: Purpose): Promise<Uint8Array> {
  const queryAt = (attempt: number) =>
    `[out:json][timeout:${TIMEOUTS_SECONDS[attempt]}][bbox:${boxOf(purpose.area)}];${selection}out geom;`;
  const formAt = (attempt: number) => new URLSearchParams({ data: queryAt(attempt) });
  const { status, bytes } = await request(service, service.url, formAt);
  if (status !== 200) throw serviceError(service, `refused the request (${status})`, 'online/refused');
  const answer = parsed(bytes);
  if (!Array.isArray(answer.elements))
    throw serviceError(service, 'sent something that is not a map', 'online/bad-answer');
  const failure = failureIn(answer.remark);
  if (failure) throw serviceError(service, `did not finish the map: ${failure}`, 'map/incomplete');
  return encodeText(JSON.stringify({ paddock: { formatVersion: SAVED_MAP_VERSION, ...purpose }, ...answer }));
}
