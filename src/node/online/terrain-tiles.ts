// Heights from a server of Terrain Tiles (docs/formats/maps.md).
import type { NamedFile } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import { decodeImage } from '../../media/image-file.ts';
import { inTiles, terrainTileName } from '../../track/place/height-files.ts';
import type { Area } from '../../track/place/height-grid.ts';
import { type Service, request, serviceError } from './request.ts';

export const USUAL_ELEVATION_SERVER =
  'https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png';

/** The first has samples 10 to 19 m apart. The others stand in for a tile that is missing. */
const ZOOMS = [13, 12, 11];
/** Amazon answers "access denied" for a file that is not there. */
const MISSING_STATUSES = [403, 404];

type Tile = [zoom: number, x: number, y: number];

function tilesIn([west, south, east, north]: Area): Tile[] {
  const [[left, top], [right, bottom]] = [inTiles(west, north, ZOOMS[0]), inTiles(east, south, ZOOMS[0])].map(
    (place) => place.map(Math.floor),
  );
  const tiles: Tile[] = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) tiles.push([ZOOMS[0], x, y]);
  return tiles;
}

async function fetchTile(
  service: Service,

  [zoom, x, y]: Tile,
): Promise<NamedFile | undefined> {
  const url = service.url.replace('{z}', String(zoom)).replace('{x}', String(x)).replace('{y}', String(y));
  const { status, bytes } = await request(service, url);
  if (MISSING_STATUSES.includes(status)) return undefined;
  if (status !== 200) throw serviceError(service, `refused the request (${status})`, 'online/refused');
  const file = { name: terrainTileName(zoom, x, y), bytes };
  await decodeImage(file).catch(() => {
    throw serviceError(service, 'sent something that is not a tile', 'online/bad-answer');
  });
  return file;
}

/** The tiles of an area that are not among those named in `saved`. */
export async function fetchTiles(
  service: Service,

  area: Area,
  saved: readonly string[],
): Promise<NamedFile[]> {
  const tiles = tilesIn(area);
  const answers = new Map<string, NamedFile | undefined>();
  let missing = 0;
  for (const [index, [finest, x, y]] of tiles.entries()) {
    const covering = ZOOMS.map((zoom): Tile => [zoom, x >> (finest - zoom), y >> (finest - zoom)]);
    let isFound = covering.some((tile) => saved.includes(terrainTileName(...tile)));
    if (!isFound) service.reporter.step(`Fetching heights, ${index + 1} of ${tiles.length}`);
    for (const tile of covering) {
      const name = terrainTileName(...tile);
      if (!isFound && !answers.has(name)) answers.set(name, await fetchTile(service, tile));
      isFound ||= answers.get(name) !== undefined;
    }
    if (!isFound) missing++;
  }
  if (missing === tiles.length)
    throw serviceError(service, 'has no heights for this place', 'online/no-tiles', 'Give a file of heights');
  if (missing > 0)
    service.reporter.warn(
      `The ${service.name} lacks ${formatCount(missing, 'tile')} of ${tiles.length}, so the land there is made up.`,
      { code: 'online/tiles-missing' },
    );
  return [...answers.values()].filter((file) => file !== undefined);
}
