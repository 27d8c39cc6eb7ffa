import { advice, option } from '../../base/advice.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { decodeText } from '../../base/text.ts';
import { loopArea } from '../../geometry/polyline.ts';
import type { LapChoice } from '../centreline/choose-lap.ts';
import { type Points, outlinePoint } from '../centreline/drawing.ts';
import { quotedName } from '../centreline/layouts.ts';
import { lapOf } from '../centreline/one-lap.ts';
import type { OutlineLap } from '../centreline/outline-lap.ts';
import { planeAt, trueToScale } from '../centreline/projection.ts';
import { chosenLayout, networksIn } from './map-layouts.ts';
import { beginningAt, pitLaneBeside } from './map-start.ts';
import { isRaceway, titleAmong } from './map-tags.ts';
import { readMap } from './read-map.ts';
import { isSurelyMap } from './recognise.ts';
import type { MapWay, StreetMap } from './street-map.ts';

function lapInMap(map: StreetMap, choice: LapChoice, reporter: Reporter): OutlineLap {
  const found = networksIn(map);
  const { name, points, route, relation } = chosenLayout(map, found, choice, reporter);
  const placed = trueToScale({ points }, found.origin);
  const origin = placed.origin ?? found.origin;
  const [before, after] = [found.origin, origin].map(planeAt);
  const moved = (line: Points) =>
    line.map(([x, , z]) => outlinePoint(...after.toMetres(...before.toDegrees(x, z))));

  const own = found.networks.find((network) => network.relation === relation)?.roads ?? [];
  const pitLanes = [own, found.networks.flatMap((network) => network.roads)].map((all) =>
    all.filter((road) => road.isPitLane),
  );
  const pitLane = pitLaneBeside(placed.points, [
    ...pitLanes.map((lanes) => lanes.map((lane) => ({ ...lane, points: moved(lane.points) }))),
    route.bypasses.map((line) => ({ points: moved(line) })),
  ]);
  const marks = [
    ...(relation?.members ?? [])
      .filter(({ type, role }) => type === 'node' && /start|finish/.test(role))
      .map(({ ref, role }) => ({ at: map.placeOf(ref), role })),
    ...map.nodes.map(({ at, tags }) => ({ at, role: tags.raceway ?? '' })),
  ];
  const starts = [/start/, /finish/].flatMap((word) =>
    marks.flatMap(({ at, role }) => (at && word.test(role) ? [outlinePoint(...after.toMetres(...at))] : [])),
  );
  const { lap, isMarked } = beginningAt(placed.points, starts, pitLane);

  const direction = loopArea(lap) > 0 ? 'anticlockwise' : 'clockwise';
  if (!route.isDirected)
    reporter.note(`The map does not say which way the lap runs, so it runs ${direction}.`, {
      code: 'map/direction-assumed',
      remedy: advice`${option('reverse')} turns it round.`,
    });
  if (relation)
    reporter.note(`Took the lap from the map's circuit${name ? ` ${quotedName(name)}` : ''}.`, {
      code: 'map/circuit-found',
    });
  return {
    points: lap,
    scale: 'surveyed',
    origin,
    map,
    title: titleAmong([relation?.tags.name, relation?.tags['name:en']]),
    ...(isMarked && { start: 0 }),
  };
}

/** Nothing for JSON that is only an outline: without tags, or with nothing but whole laps. */
export async function readMappedLap(
  file: NamedFile,
  choice: LapChoice,
  reporter: Reporter,
): Promise<OutlineLap | undefined> {
  const isGeoJson = !isSurelyMap(file);
  const text = isGeoJson ? decodeText(file.bytes) : '';
  if (
    isGeoJson &&
    (!/"features"\s*:/.test(text) ||
      !/"highway"\s*:\s*"raceway"|"type"\s*:\s*"circuit"/.test(text) ||
      /EPSG:+(?!4326)\d/.test(text))
  )
    return undefined;
  const map = await readMap(file);
  const isWholeLap = (way: MapWay) => isRaceway(way.tags) && lapOf({ points: map.pointsOf(way) }, false);
  return isGeoJson && map.nodes.length === 0 && [...map.ways.values()].every(isWholeLap)
    ? undefined
    : lapInMap(map, choice, reporter);
}
