import { unzipSync } from 'fflate';
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { asDamaged } from '../../base/refusal.ts';
import type { Reporter } from '../../base/reporter.ts';
import { decodeText } from '../../base/text.ts';
import { type Drawing, type Stroke, linesAmong } from './drawing.ts';
import { type Properties, nameAmong } from './geojson.ts';
import { Recorder, fromDegrees, joinedSegments } from './recording.ts';
import { walkXml } from '../../base/xml.ts';

/** A program that follows the computer's language writes decimal commas. */
const numberIn = (text = '') => parseFloat(text.replace(',', '.'));

const fixIn = (figures: readonly (string | undefined)[]) =>
  [numberIn(figures[0]), numberIn(figures[1]), numberIn(figures[2])] as const;

export function readGpx(text: string, reporter: Reporter): Drawing {
  const recorder = new Recorder();
  const found = { trk: [] as Stroke[][], rte: [] as Stroke[][], wpt: [] as Stroke[][] };
  let height: string | undefined;
  let label: string | undefined;
  let isTimed = false;
  walkXml(text, ({ name, attributes, text: content, parent }) => {
    const owner = parent?.name ?? '';
    if (name === 'ele' && owner.endsWith('pt')) height = content;
    if (name === 'time' && owner === 'trkpt') isTimed = true;
    if (name === 'name' && (owner === 'trk' || owner === 'rte')) label = content || undefined;
    if (name === 'trkpt' || name === 'rtept' || name === 'wpt') {
      recorder.addFix(...fixIn([attributes.lon, attributes.lat, height]));
      height = undefined;
    }
    if (name === 'trkseg') recorder.endStroke();
    if (name === 'trk' || name === 'rte' || name === 'wpt') {
      found[name].push(recorder.endFeature(label));
      label = undefined;
    }
  });
  const tracks = isTimed ? found.trk.map(joinedSegments) : found.trk;
  return fromDegrees(linesAmong([...tracks, ...found.rte, ...found.wpt].flat()), isTimed, reporter);
}

/** Garmin's Training Center file. Its laps are the presses of a button, so all are one line. */
export function readTcx(text: string, reporter: Reporter): Drawing {
  const recorder = new Recorder();
  let fix: Partial<Record<string, string>> = {};
  walkXml(text, ({ name, text: content }) => {
    if (/^(LongitudeDegrees|LatitudeDegrees|AltitudeMeters)$/.test(name)) fix[name] = content;
    if (name === 'Trackpoint')
      recorder.addFix(...fixIn([fix.LongitudeDegrees, fix.LatitudeDegrees, fix.AltitudeMeters]));
    if (name === 'Trackpoint' || name === 'Time') fix = {};
  });
  return fromDegrees(recorder.endFeature(), true, reporter);
}

/** Others have `<coordinates>` too, such as the corners of a picture that the lap was traced from. */
const KML_SHAPES = ['Point', 'LineString', 'LinearRing'];

/** A logger writes NaN or None for what it does not know. */
const isMistyped = (figure: string) => /\d/.test(figure) && Number.isNaN(Number(figure));

function addCoordinates(recorder: Recorder, list: string): void {
  // Google Earth accepts spaces round the commas of a coordinate, so people write them.
  const tidied = list.replace(/(?<=\d)(?:[ \t]+,[ \t]*|,[ \t]+)(?=[-\d])/g, ',');
  for (const [coordinate] of tidied.matchAll(/\S+/g)) {
    const parts = coordinate.split(',', 5).filter((part, at) => at < 3 || part !== '');
    // Some loggers add a fourth figure. Without a point, it comes of decimal commas.
    if (parts.length > (coordinate.includes('.') ? 4 : 3) || parts.some(isMistyped)) {
      throw new PaddockError(`A line has "${coordinate.slice(0, 60)}" among its coordinates.`, {
        code: 'outline/bad-number',
        remedy:
          'Write each as longitude,latitude,height with decimal points, not decimal commas, and only a space between two.',
      });
    }
    recorder.addFix(...fixIn(parts));
  }
}

export function readKml(text: string, reporter: Reporter): Drawing {
  const recorder = new Recorder();
  const strokes: Stroke[][] = [];
  let properties: Properties = {};
  let altitudeMode = '';
  let isTimed = false;
  walkXml(text, ({ name, attributes, text: content, parent }) => {
    const owner = parent?.name ?? '';
    if (name === 'coordinates' && KML_SHAPES.includes(owner)) addCoordinates(recorder, content);
    if (name === 'coord') recorder.addFix(...fixIn(content.trim().split(/\s+/, 3)));
    if (name === 'when' && owner === 'Track') isTimed = true;
    if (name === 'altitudeMode') altitudeMode = content.trim();
    if (name === 'Track' || KML_SHAPES.includes(name)) {
      // A line that is only drawn clamped to the ground still has its logger's heights above the sea.
      if (/^relativeTo/i.test(altitudeMode)) recorder.forgetHeights();
      recorder.endStroke(name === 'LinearRing');
    }
    // A polygon or a set of tracks states the mode for its parts.
    if (/^(Point|LineString|Polygon|Placemark)$/.test(name)) altitudeMode = '';
    if (name === 'name' && owner === 'Placemark' && content) properties.name = content;
    // GIS programs put a line's name among its data.
    const field = name === 'SimpleData' ? attributes.name : name === 'value' && parent?.attributes.name;
    if (field) properties[field] = content;
    if (name === 'Placemark') strokes.push(recorder.endFeature(nameAmong(properties)));
    if (name === 'Placemark' || owner === 'Document' || owner === 'Folder') properties = {};
  });
  return fromDegrees(linesAmong([...strokes.flat(), ...recorder.endFeature()]), isTimed, reporter);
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
    throw asDamaged(cause, 'This zipped file is damaged.', { remedy: 'Export it again.' });
  }
}

export function readKmz(zip: Uint8Array, reporter: Reporter): Drawing {
  const document = documentIn(zip);
  if (document) return readKml(decodeText(document), reporter);
  throw new PaddockError('This is a zipped file, such as a workbook, and not a KMZ.', {
    code: 'outline/not-kmz',
    remedy: 'Unzip it, or save it as CSV.',
  });
}
