import { hasMarker } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { parseJson } from '../../base/jsonc.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Reporter } from '../../base/reporter.ts';
import { decodeText } from '../../base/text.ts';
import { pathLength, planDistance } from '../../geometry/polyline.ts';
import { total } from '../../geometry/series.ts';
import { readAse } from './ase.ts';
import { SPACING_METRES } from './dimensions.ts';
import type { Drawing, Stroke } from './drawing.ts';
import { readGeoJson } from './geojson.ts';
import { fromDegrees } from './recording.ts';

const KINDS = 'Paddock reads an outline from CSV, GeoJSON, GPX, KML, KMZ, NMEA, VBO, TCX, FIT, SVG or ASE.';
const AMPLE_POINTS = 50_000;

/** The content decides, since the extension is often wrong. Each parser is loaded only for its own files. */
async function readByContent({ name, bytes }: NamedFile, reporter: Reporter): Promise<Drawing> {
  if (hasMarker(bytes, 'PK\x03\x04')) return (await import('./gps.ts')).readKmz(bytes, reporter);
  const loggers = () => import('./loggers.ts');
  if (hasMarker(bytes, '.FIT', 8)) return fromDegrees(await (await loggers()).readFit(bytes), true, reporter);
  const text = decodeText(bytes);
  // A receiver may send binary messages between its sentences.
  if (/^[^<{]*?\$[A-Z]{2}(GGA|RMC),/.test(text.slice(0, 10_000)))
    return fromDegrees((await loggers()).readNmea(text), true, reporter);
  if (/^\[column names\]/im.test(text)) return fromDegrees((await loggers()).readVbo(text), true, reporter);
  if (text.includes('\0'))
    throw new PaddockError('This is not a text file.', { code: 'file/not-text', remedy: KINDS });
  if (text.trim() === '')
    throw new PaddockError('This file is empty.', { code: 'file/empty', remedy: KINDS });
  if (/^[\s[]*\{/.test(text) || /\.(geo)?json$/i.test(name)) return readGeoJson(parseJson(bytes));
  if (/^\s*\*(3DSMAX_ASCIIEXPORT|SHAPEOBJECT|COMMENT|SCENE)/i.test(text)) return readAse(text, reporter);
  if (!/^\s*</.test(text)) return (await import('./csv.ts')).readCsv(text, reporter);

  const root = /<(?:\w+:)?(gpx|kml|svg|TrainingCenterDatabase)[\s>]/.exec(text)?.[1];
  if (!root)
    throw new PaddockError('This is XML or HTML, but not GPX, KML, TCX or SVG.', {
      code: 'outline/unknown-xml',
      remedy: KINDS,
    });
  if (root === 'svg') return (await import('./svg.ts')).readSvg(text);
  const { readGpx, readKml, readTcx } = await import('./gps.ts');
  return (root === 'gpx' ? readGpx : root === 'kml' ? readKml : readTcx)(text, reporter);
}

/** A logger may write a point every few centimetres, far closer than a track has use for. */
function thinned({ points, ...stroke }: Stroke): Stroke {
  const closest = Math.min(SPACING_METRES, pathLength(points) / AMPLE_POINTS);
  const kept = points.slice(0, 1);
  for (let i = 1; i < points.length; i++) {
    const isLast = i === points.length - 1;
    if (isLast || planDistance(kept[kept.length - 1], points[i]) >= closest) kept.push(points[i]);
  }
  return { ...stroke, points: kept };
}

/** Every line in an outline file of any kind. */
export async function readDrawing(file: NamedFile, reporter: Reporter): Promise<Drawing> {
  const drawing = await readByContent(file, reporter);
  enforceLimit('outlinePoints', total(drawing.strokes.map(({ points }) => points.length)));
  return { ...drawing, strokes: drawing.strokes.map(thinned) };
}
