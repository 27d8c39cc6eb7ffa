// What part each of the files that are given together plays.
import { type NamedFile, extensionOf } from '../../base/files.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import { isHeightFile } from '../../track/place/height-files.ts';
import { isSurelyMap, mapFormatOf } from '../../track/place/recognise.ts';

const OUTLINE_EXTENSIONS =
  '.csv .tsv .txt .geojson .json .gpx .kml .kmz .nmea .vbo .tcx .fit .svg .ase'.split(' ');
const COMPANION_EXTENSIONS = [...IMAGE_EXTENSIONS, '.mtl', '.bin'];

export interface PlaceFiles {
  map?: NamedFile;
  heights: readonly NamedFile[];
}

export interface OutlineFiles extends PlaceFiles {
  outline: NamedFile;
}

/** A file that a model or a project may name. */
export const isCompanion = ({ name }: NamedFile) => COMPANION_EXTENSIONS.includes(extensionOf(name));

/** By its name: not a drawing or a model, which have no latitudes. */
export const mayBeInDegrees = (name = '') =>
  /\.(osm|pbf|(geo)?json|gpx|km[lz]|nmea|vbo|tcx|fit|[ct]sv|txt)$/i.test(name);

/** By its name: not a model. */
export const isOutline = (name = '') =>
  mayBeInDegrees(name) || OUTLINE_EXTENSIONS.includes(extensionOf(name));

/** A map with no other outline is the outline. GeoJSON may be either, and a map is the larger. */
export function sortedFiles(files: readonly NamedFile[]): PlaceFiles & { outline?: NamedFile } {
  const heights = files.filter(({ name }) => isHeightFile(name));
  const rest = files
    .filter((file) => !heights.includes(file) && !isCompanion(file))
    .sort((a, b) => b.bytes.length - a.bytes.length);
  const map = rest.find(isSurelyMap) ?? rest.find(mapFormatOf);
  const outlines = rest.filter(
    (file) => file !== map && !isSurelyMap(file) && OUTLINE_EXTENSIONS.includes(extensionOf(file.name)),
  );
  // A readme often lies beside a map.
  const outline =
    outlines.find(({ name }) => extensionOf(name) !== '.txt') ?? (map ? undefined : outlines[0]);
  return outline ? { outline, map, heights } : { outline: map ?? rest.at(0), heights };
}
