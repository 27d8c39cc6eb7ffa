import { join } from 'pathe';
import { namedFile } from '../../base/beside.ts';
import { type ErrorDetails, PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, inputAmong, sameName } from '../../base/files.ts';
import { Cache } from '../../base/cache.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { openTrack } from '../../engine/track-file.ts';
import type { Line } from '../../formats/viper/line.ts';
import { type Archive, writeArchive } from '../../formats/viper/archive.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { buildTrack, projectOf } from '../../jobs/build-track.ts';
import { type NewTrackOptions, newTrack } from '../../jobs/new-track.ts';
import { pointsOfSource } from '../../jobs/studio/source-points.ts';
import { decodeImage } from '../../media/image-file.ts';
import { encodePng } from '../../media/png.ts';
import { resizeImage } from '../../media/resize.ts';
import { resized } from '../../track/centreline/drawing.ts';
import { readLap } from '../../track/centreline/read-lap.ts';
import type { TrackSummary } from '../../track/compile/compile.ts';
import { isSceneInput } from '../../track/import/recognise.ts';
import { withSavedPlace } from '../../track/place/saved-place.ts';
import { projectLoop } from '../../track/project/loops.ts';
import { fromFolder, hasChanged, namesInFolder } from '../work/folder-files.ts';
import { serve } from '../work/serve.ts';
import type { Design } from './design.ts';
import type { OutlineFiles } from './file-kinds.ts';
import { mapPaths } from './map-paths.ts';

export interface Preview {
  bytes: Uint8Array;
  summary: TrackSummary;
  centre: Pick<Line, 'nodes'>;
  /** From the project's places to the track's. */
  shift: Vec3;
  /** The given files that the build read, by their paths from the project. */
  sources: NamedFile[];
}

export type TraceOptions = Omit<NewTrackOptions, 'title' | 'from'>;
export type Layouts = Pick<ErrorDetails, 'choices' | 'picture'>;

export interface Tracing {
  project: NamedFile;
  others: NamedFile[];
}

/** Lets a rebuild reuse the textures of the build before it. */
const cache = new Cache();

type Files = Pick<Design, 'others' | 'home'>;

/** The project with the files beside it: those that were given, and then those of its folder. */
function inputOf(project: NamedFile, { others, home }: Files) {
  const given = inputAmong(project, others);
  const sources = new Map<string, NamedFile>();
  async function beside(name: string) {
    const bytes = await given.beside(name);
    if (bytes) sources.set(name, { name, bytes });
    return bytes ?? (home === undefined ? undefined : fromFolder(home, name));
  }
  beside.list = async (folder: string) => {
    const names = others.flatMap(({ name }) =>
      sameName(join(folder, baseName(name)), name) ? baseName(name) : [],
    );
    if (home !== undefined) names.push(...(await namesInFolder(home, folder)));
    return names.length > 0 ? [...new Set(names)] : undefined;
  };
  return { input: { ...project, beside }, sources };
}

class Overtaken extends Error {}

/**
 * From the very text that is saved, and by the job that the command runs, so the bytes are the same.
 * `showDraft` says whether the track is still wanted; if not, its rehearsal is left out and there is no result.
 */
async function build(
  project: NamedFile,
  files: Files,
  reporter: Reporter,
  showDraft: (bytes: Uint8Array) => Promise<boolean> | boolean,
): Promise<Preview | undefined> {
  const { input, sources } = inputOf(project, files);
  async function onDraft(draft: Archive): Promise<void> {
    if (!(await showDraft(writeArchive(draft)))) throw new Overtaken();
  }
  try {
    const { archive, bytes, summary, shift } = await buildTrack(input, { onDraft }, reporter, cache);
    const centre = openTrack(archive).get('centre') ?? { nodes: [] };
    // It is saved with the project, though it is not built.
    const { underlay } = projectOf(input).project;
    if (underlay) await input.beside(underlay.picture);
    return { bytes, summary, centre, shift, sources: [...sources.values()] };
  } catch (error) {
    if (error instanceof Overtaken) return undefined;
    throw error;
  }
}

/** The road with its real heights, and the map round it, as the plan has them. */
async function survey(file: NamedFile, files: Files) {
  const { input } = inputOf(file, files);
  const project = await withSavedPlace(projectOf(input).project, input, silent);
  const source = project.source === undefined ? undefined : await namedFile(input.beside, project.source);
  if (source && isSceneInput(source)) return { road: [] };
  const { points, place, factor } = await projectLoop(source, project, input.beside, silent, cache);
  return {
    road: resized(points, 1 / factor),
    map: place?.features && mapPaths(place.features, source ? 1 : place.factor),
  };
}

/** A project whose points follow an outline, and the map and heights that it names. */
async function trace(
  { outline, map, heights }: OutlineFiles,
  options: TraceOptions,
  reporter: Reporter,
): Promise<Tracing> {
  // From a folder, only the tiles that lie under the lap are read.
  const tiles = heights.map(({ name, bytes }) => ({ name: `heights/${baseName(name)}`, bytes }));
  const { input } = inputOf(outline, { others: map ? [map, ...tiles] : tiles });
  const place = { map: map?.name, elevation: tiles.length > 0 ? 'heights' : undefined };
  const [project, , ...others] = await newTrack({ ...options, ...place, from: input }, reporter);
  return { project, others };
}

/** Every layout in an outline, which is what the error for a line that it lacks lists. */
async function layouts(outline: NamedFile): Promise<Layouts | undefined> {
  const error = await readLap(outline, silent, { line: Number.MAX_SAFE_INTEGER }).catch(
    (caught: unknown) => caught,
  );
  return error instanceof PaddockError && error.choices
    ? { choices: error.choices, picture: error.picture }
    : undefined;
}

/** Enough to trace from. */
const UNDERLAY_SIDE = 4096;

/** A picture of any kind as a PNG, which the page can show. */
async function underlay(file: NamedFile): Promise<Uint8Array> {
  const image = await decodeImage(file, UNDERLAY_SIDE);
  const scale = Math.min(1, UNDERLAY_SIDE / Math.sqrt(image.width * image.height));
  return encodePng(resizeImage(image, Math.ceil(scale * image.width), Math.ceil(scale * image.height)));
}

const workshop = {
  build,
  survey,
  trace,
  layouts,
  underlay,
  hasChanged,
  pointsOfSource: (project: NamedFile, files: Files, reporter: Reporter) =>
    pointsOfSource(inputOf(project, files).input, reporter),
};

export type Workshop = typeof workshop;
serve(workshop);
