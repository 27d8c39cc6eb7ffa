import { unzipSync } from 'fflate';
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { decodeText } from '../../base/text.ts';
import { type Drawing, type OutlinePoint, type Stroke, linesAmong, outlinePoint } from './drawing.ts';
import { type Properties, nameAmong } from './geojson.ts';
import { projected } from './projection.ts';
import { walkXml } from './xml.ts';

/** A program that follows the computer's language writes decimal commas. */
const numberIn = (text = '') => parseFloat(text.replace(',', '.'));

/** Gathers fixes into strokes, and strokes into features, whose names may come last. */
class Recorder {
  #count = 0;
  #points: OutlinePoint[] = [];
  #strokes: Stroke[] = [];

  /** A receiver that has lost its place leaves the numbers out. */
  addFix(longitude?: string, latitude?: string, height?: string): void {
    const [east, north] = [numberIn(longitude), numberIn(latitude)];
    if (!Number.isFinite(east + north)) return;
    enforceLimit('outlinePoints', ++this.#count);
    this.#points.push(outlinePoint(east, north, numberIn(height)));
  }

  endStroke(isClosed = false): void {
    if (this.#points.length > 0) this.#strokes.push({ points: this.#points.splice(0), isClosed });
  }

  endFeature(into: Stroke[], name?: string): void {
    this.endStroke();
    for (const stroke of this.#strokes.splice(0)) into.push({ name, ...stroke });
  }
}

export function readGpx(text: string): Drawing {
  const recorder = new Recorder();
  const found = { trk: [] as Stroke[], rte: [] as Stroke[], wpt: [] as Stroke[] };
  let height: string | undefined;
  let label: string | undefined;
  walkXml(text, ({ name, attributes, text: content, parent }) => {
    const owner = parent?.name ?? '';
    if (name === 'ele' && owner.endsWith('pt')) height = content;
    if (name === 'name' && (owner === 'trk' || owner === 'rte')) label = content || undefined;
    if (name === 'trkpt' || name === 'rtept' || name === 'wpt') {
      recorder.addFix(attributes.lon, attributes.lat, height);
      height = undefined;
    }
    if (name === 'trkseg') recorder.endStroke();
    if (name === 'trk' || name === 'rte' || name === 'wpt') {
      recorder.endFeature(found[name], label);
      label = undefined;
    }
  });
  return projected(linesAmong([...found.trk, ...found.rte, ...found.wpt]));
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
    recorder.addFix(parts[0], parts[1], parts[2]);
  }
}

export function readKml(text: string): Drawing {
  const recorder = new Recorder();
  const strokes: Stroke[] = [];
  let properties: Properties = {};
  walkXml(text, ({ name, attributes, text: content, parent }) => {
    const owner = parent?.name ?? '';
    if (name === 'coordinates' && KML_SHAPES.includes(owner)) {
      addCoordinates(recorder, content);
      recorder.endStroke(owner === 'LinearRing');
    }
    if (name === 'coord') recorder.addFix(...content.trim().split(/\s+/, 3));
    if (name === 'Track') recorder.endStroke();
    if (name === 'name' && owner === 'Placemark' && content) properties.name = content;
    // GIS programs put a line's name among its data.
    const field = name === 'SimpleData' ? attributes.name : name === 'value' && parent?.attributes.name;
    if (field) properties[field] = content;
    if (name === 'Placemark') recorder.endFeature(strokes, nameAmong(properties));
    if (name === 'Placemark' || owner === 'Document' || owner === 'Folder') properties = {};
  });
  recorder.endFeature(strokes);
  return projected(linesAmong(strokes));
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
    throw new PaddockError('This zipped file is damaged.', {
      code: 'file/damaged',
      remedy: 'Export it again.',
      cause,
    });
  }
}

export function readKmz(zip: Uint8Array): Drawing {
  const document = documentIn(zip);
  if (document) return readKml(decodeText(document));
  throw new PaddockError('This is a zipped file, such as a workbook, and not a KMZ.', {
    code: 'outline/not-kmz',
    remedy: 'Unzip it, or save it as CSV.',
  });
}
