// The numbers here are the fields of OpenStreetMap's protocol buffers (docs/formats/maps.md).
import { unzlibSync } from 'fflate';
import Pbf from 'pbf';
import { viewOf } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { enforceMapSize } from '../../base/limits.ts';
import { asDamaged } from '../../base/refusal.ts';
import { type StreetMap, type Tags, USED_KEYS } from './street-map.ts';

/** The format's own limit. */
const MOST_BLOCK_BYTES = 32 * 1024 * 1024;
const MEMBER_TYPES = ['node', 'way', 'relation'];
const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes'];
const LENGTH_DELIMITED = 2;

/** A message's fields by number: the bytes of each nested or packed one, and the value of each plain one. */
function fieldsOf(bytes: Uint8Array): { parts: Partial<Uint8Array[][]>; values: Partial<number[]> } {
  const parts: Uint8Array[][] = [];
  const values: number[] = [];
  const pbf = new Pbf(bytes);
  pbf.readFields((field) => {
    if (pbf.type === LENGTH_DELIMITED) (parts[field] ??= []).push(pbf.readBytes());
    else if (pbf.type === 0) values[field] = pbf.readVarint(true);
  });
  if (pbf.pos !== bytes.length) throw new RangeError('A field runs past the end of its message.');
  return { parts, values };
}

function numbersIn(parts: readonly Uint8Array[] = []): number[] {
  const numbers: number[] = [];
  for (const pbf of parts.map((part) => new Pbf(part)))
    while (pbf.pos < pbf.length) numbers.push(pbf.readVarint());
  return numbers;
}

const signed = (zigzag = NaN) => (zigzag % 2 === 1 ? (zigzag + 1) / -2 : zigzag / 2);

/** Each is stored as its difference from the one before. */
function deltaDecoded(parts?: readonly Uint8Array[]): number[] {
  let sum = 0;
  return numbersIn(parts).map((step) => (sum += signed(step)));
}

function stringsIn(message: Uint8Array, wanted: number): string[] {
  const strings: string[] = [];
  const pbf = new Pbf(message);
  pbf.readFields((field) => field === wanted && strings.push(pbf.readString()));
  return strings;
}

function readBlock(bytes: Uint8Array, map: StreetMap): void {
  const { parts, values } = fieldsOf(bytes);
  const strings = (parts[1] ?? []).flatMap((table) => stringsIn(table, 1));
  const [latitudeOf, longitudeOf] = [19, 20].map(
    (offset) => (steps: number) => ((values[offset] ?? 0) + (values[17] ?? 100) * steps) / 1e9,
  );
  const tagged = (tags: Tags, key: number, value: number) => {
    if (USED_KEYS.has(strings[key])) tags[strings[key]] = strings[value];
    return tags;
  };
  const tagsIn = (element: Partial<Uint8Array[][]>) => {
    const texts = numbersIn(element[3]);
    return numbersIn(element[2]).reduce<Tags>((tags, key, i) => tagged(tags, key, texts[i]), {});
  };

  for (const { parts: group } of (parts[2] ?? []).map(fieldsOf)) {
    for (const node of (group[1] ?? []).map(fieldsOf))
      map.addNode(
        signed(node.values[1]),
        longitudeOf(signed(node.values[9])),
        latitudeOf(signed(node.values[8])),
        tagsIn(node.parts),
      );
    for (const { parts: dense } of (group[2] ?? []).map(fieldsOf)) {
      const [ids, latitudes, longitudes] = [1, 8, 9].map((field) => deltaDecoded(dense[field]));
      const pairs = numbersIn(dense[10]);
      for (let i = 0, at = 0; i < ids.length; i++, at++) {
        let tags: Tags | undefined;
        for (; pairs[at]; at += 2) tags = tagged(tags ?? {}, pairs[at], pairs[at + 1]);
        map.addNode(ids[i], longitudeOf(longitudes[i]), latitudeOf(latitudes[i]), tags);
      }
    }
    for (const message of group[3] ?? []) {
      const way = fieldsOf(message);
      map.addWay(way.values[1] ?? 0, {
        tags: tagsIn(way.parts),
        course: { nodes: deltaDecoded(way.parts[8]) },
      });
    }
    for (const { parts: relation } of (group[4] ?? []).map(fieldsOf)) {
      const [roles, types] = [8, 10].map((field) => numbersIn(relation[field]));
      const members = deltaDecoded(relation[9]).map((ref, i) => ({
        ref,
        type: MEMBER_TYPES[types[i]],
        role: strings[roles[i]] ?? '',
      }));
      map.addRelation({ tags: tagsIn(relation), members });
    }
  }
}

const unsupported = (what: string, offset: number) =>
  new PaddockError(`This map has ${what}, which Paddock does not read.`, {
    code: 'map/unsupported',
    offset,
    remedy: 'Save it again as an ordinary .osm.pbf or .osm file.',
  });

export function readOsmPbf(bytes: Uint8Array, map: StreetMap): void {
  const view = viewOf(bytes);
  let [offset, unpacked] = [0, 0];
  const take = (count: number) => {
    if (!(count >= 0 && offset + count <= bytes.length))
      throw new RangeError('A block runs past the end of the file.');
    return bytes.subarray(offset, (offset += count));
  };
  try {
    while (offset < bytes.length) {
      const header = take(view.getUint32((offset += 4) - 4));
      const { parts, values } = fieldsOf(take(fieldsOf(header).values[3] ?? NaN));
      const size = values[2] ?? 0;
      if (size > MOST_BLOCK_BYTES) throw new RangeError('A block is larger than the format allows.');
      enforceMapSize(false, (unpacked += size));
      const block = parts[3] ? unzlibSync(parts[3][0], { out: new Uint8Array(size) }) : parts[1]?.[0];
      if (!block) throw unsupported('a compression other than zlib', offset);
      const [type] = stringsIn(header, 1);
      const feature =
        type === 'OSMHeader' && stringsIn(block, 4).find((name) => !KNOWN_FEATURES.includes(name));
      if (feature) throw unsupported(JSON.stringify(feature.slice(0, 60)), offset);
      if (type === 'OSMData') readBlock(block, map);
    }
  } catch (cause) {
    throw asDamaged(cause, 'This map is damaged or cut short.', { offset, remedy: 'Download it again.' });
  }
}
