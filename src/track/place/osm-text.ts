// Maps as text: OSM XML, Overpass JSON, and GeoJSON whose properties are OpenStreetMap's tags.
import { PaddockError } from '../../base/error.ts';
import { isRecord } from '../../base/is-record.ts';
import { UPDATE_PADDOCK } from '../../base/stored-json.ts';
import { walkXml } from '../../base/xml.ts';
import { type OutlinePoint, outlinePoint } from '../centreline/drawing.ts';
import { numberOf, strokesOf } from '../centreline/geojson.ts';
import { quotedName } from '../centreline/layouts.ts';
import { type Member, type StreetMap, type Tags, USED_KEYS } from './street-map.ts';

/** Of the `paddock` field that a map has when Paddock saved it. */
export const SAVED_MAP_VERSION = 1;

type Fields = Record<string, unknown>;

const recordsIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);

function tagsAmong(fields: unknown): Tags {
  const pairs = Object.entries(isRecord(fields) ? fields : {});
  return Object.fromEntries(
    pairs
      .filter(([key, value]) => USED_KEYS.has(key) && ['string', 'number'].includes(typeof value))
      .map(([key, value]) => [key, String(value)]),
  );
}

const pointsAmong = (places: readonly Fields[]): OutlinePoint[] =>
  places
    .map(({ lon, lat }) => outlinePoint(numberOf(lon), numberOf(lat)))
    .filter(([x, , z]) => Number.isFinite(x + z));

/** An element as Overpass gives it in JSON. With `out geom`, ways and members carry their own coordinates. */
function addElement(
  map: StreetMap,
  { type, id, lon, lat, nodes, geometry, members, ...element }: Fields,
): void {
  const tags = tagsAmong(element.tags);
  const points = pointsAmong(recordsIn(geometry));
  if (type === 'node') map.addNode(numberOf(id), numberOf(lon), numberOf(lat), tags);
  if (type === 'way' && points.length > 0) map.addWay(numberOf(id), { tags, course: { points } });
  else if (type === 'way' && Array.isArray(nodes) && nodes.length > 0)
    map.addWay(numberOf(id), { tags, course: { nodes: nodes.map(numberOf) } });
  if (type !== 'relation') return;
  const listed = recordsIn(members).map((member): Member => {
    if (member.type !== 'relation') addElement(map, { ...member, id: member.ref });
    return {
      type: member.type === 'way' ? 'way' : member.type === 'node' ? 'node' : '',
      ref: numberOf(member.ref),
      role: typeof member.role === 'string' ? member.role : '',
    };
  });
  map.addRelation({ tags, members: listed });
}

/** A server that runs out of time or memory still answers, with part of the map and a remark. */
export const failureIn = (remark: unknown): string | undefined =>
  typeof remark === 'string' && /runtime error/i.test(remark) ? quotedName(remark.trim()) : undefined;

function refuseIfIncomplete(remark: unknown): void {
  const failure = failureIn(remark);
  if (failure)
    throw new PaddockError(`The server did not finish this map: ${failure}.`, {
      code: 'map/incomplete',
      remedy: 'Fetch it again later.',
    });
}

export function readOsmXml(text: string, map: StreetMap): void {
  let tags: Tags = {};
  let [nodes, members]: Fields[][] = [[], []];
  walkXml(text, ({ name, attributes, text: content }) => {
    if (name === 'tag') {
      if (attributes.k && USED_KEYS.has(attributes.k)) tags[attributes.k] = attributes.v;
    } else if (name === 'nd') nodes.push(attributes);
    else if (name === 'member') members.push({ ...attributes, geometry: nodes.splice(0) });
    else if (name === 'remark') refuseIfIncomplete(content);
    else if (['node', 'way', 'relation'].includes(name)) {
      // An editor keeps what was deleted in the file, marked so.
      if (attributes.action !== 'delete' && attributes.visible !== 'false')
        addElement(map, {
          ...attributes,
          type: name,
          tags,
          members,
          geometry: nodes,
          nodes: nodes.map(({ ref }) => ref),
        });
      [tags, nodes, members] = [{}, [], []];
    }
  });
}

export function readOverpassJson({ elements, remark, paddock }: Fields, map: StreetMap): void {
  refuseIfIncomplete(remark);
  const { formatVersion, focus } = isRecord(paddock) ? paddock : ({} as Fields);
  if (numberOf(formatVersion) > SAVED_MAP_VERSION)
    throw new PaddockError('A later Paddock saved this map.', {
      code: 'file/newer-version',
      remedy: UPDATE_PADDOCK,
    });
  if (Array.isArray(focus)) map.focus = [numberOf(focus[0]), numberOf(focus[1])];
  for (const element of recordsIn(elements)) addElement(map, element);
}

/** Tags are a feature's properties, or are under `tags` among them. */
export function readTaggedGeoJson({ features }: Fields, map: StreetMap): void {
  let id = 0;
  for (const feature of recordsIn(features)) {
    const { properties } = feature;
    const tags = { ...tagsAmong(properties), ...tagsAmong(isRecord(properties) && properties.tags) };
    const members: Member[] = [];
    for (const { points, isClosed } of strokesOf(feature)) {
      if (points.length === 1) map.addNode(++id, points[0][0], points[0][2], tags);
      else map.addWay(++id, { tags: isClosed && tags.highway !== 'raceway' ? {} : tags, course: { points } });
      if (isClosed || tags.type === 'circuit') members.push({ type: 'way', ref: id, role: '' });
    }
    if (members.length > 0 && tags.highway !== 'raceway')
      map.addRelation({ tags: { type: 'multipolygon', ...tags }, members });
  }
}
