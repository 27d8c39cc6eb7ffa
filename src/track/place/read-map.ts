import { PaddockError } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { isRecord } from '../../base/is-record.ts';
import { parseJson } from '../../base/jsonc.ts';
import { enforceMapSize } from '../../base/limits.ts';
import { decodeText } from '../../base/text.ts';
import { mapFormatOf } from './recognise.ts';
import { StreetMap } from './street-map.ts';

/** Any form of map. Each parser is loaded only for its own files. */
export async function readMap(file: NamedFile): Promise<StreetMap> {
  const format = mapFormatOf(file);
  const map = new StreetMap();
  enforceMapSize(format === 'pbf', file.bytes.length);
  if (format === 'pbf') {
    (await import('./osm-pbf.ts')).readOsmPbf(file.bytes, map);
    return map;
  }
  const { readOsmXml, readOverpassJson, readTaggedGeoJson } = await import('./osm-text.ts');
  const json = format === 'json' && parseJson(file.bytes);
  if (format === 'xml') readOsmXml(decodeText(file.bytes), map);
  else if (isRecord(json) && 'elements' in json) readOverpassJson(json, map);
  else if (isRecord(json) && 'features' in json) readTaggedGeoJson(json, map);
  else
    throw new PaddockError('This is not a map.', {
      code: 'map/unknown-format',
      remedy:
        'Paddock reads OpenStreetMap data as .osm, .osm.pbf, Overpass JSON or GeoJSON. Unpack a compressed one first.',
    });
  return map;
}
