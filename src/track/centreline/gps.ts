import { gpx, kml } from '@tmcw/togeojson';
import { unzipSync } from 'fflate';
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { decodeText } from '../../base/text.ts';
import type { Drawing } from './drawing.ts';
import { readGeoJson } from './geojson.ts';
import { parseXml } from './xml.ts';

export function readGpx(text: string): Drawing {
  const tidied = text
    // Times, heart rates and indentation are most of a recording, and would take most of the parser's memory.
    .replace(/<time>[^<]*<\/time>|<extensions>[^]*?(<\/extensions>|$)|(?<=>)\s+(?=<)/g, '')
    // A program that follows the computer's language writes decimal commas.
    .replace(/((?:lat|lon)=["']|<ele>)(-?\d+),/g, '$1$2.');
  return readGeoJson(gpx(parseXml(tidied)));
}

export function readKml(text: string): Drawing {
  // Google Earth accepts spaces after the commas of a coordinate, so people write them.
  const tidied = text.replace(/(?<=\d)[ \t]{0,8},[ \t]+(?=[-\d])/g, ',');
  return readGeoJson(kml(parseXml(tidied)));
}

/** By the KMZ rules, the document is the first `.kml` in the zip. */
function documentIn(zip: Uint8Array): Uint8Array | undefined {
  let found = 0;
  try {
    const files = unzipSync(zip, {
      filter({ name, originalSize }) {
        if (extensionOf(name) !== '.kml' || found++ > 0) return false;
        enforceLimit('textBytes', originalSize);
        return true;
      },
    });
    return Object.values(files)[0];
  } catch (cause) {
    if (cause instanceof PaddockError) throw cause;
    throw new PaddockError('This zipped file is damaged.', { remedy: 'Export it again.', cause });
  }
}

export function readKmz(zip: Uint8Array): Drawing {
  const document = documentIn(zip);
  if (document) return readKml(decodeText(document));
  throw new PaddockError('This is a zipped file, such as a workbook, and not a KMZ.', {
    remedy: 'Unzip it, or save it as CSV.',
  });
}
