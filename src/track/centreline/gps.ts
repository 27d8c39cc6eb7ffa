import { gpx, kml } from '@tmcw/togeojson';
import type { Drawing } from './drawing.ts';
import { readGeoJson } from './geojson.ts';
import { parseXml } from './xml.ts';

export const readGpx = (text: string): Drawing => readGeoJson(gpx(parseXml(text)));

export function readKml(text: string): Drawing {
  // Google Earth accepts spaces after the commas of a coordinate, so people write them.
  const tidied = text.replace(/(?<=\d)[ \t]{0,8},[ \t]+(?=[-\d])/g, ',');
  return readGeoJson(kml(parseXml(tidied)));
}
