import { omitUndefined } from '../base/collections.ts';
import { within } from '../base/error.ts';
import type { Input, ReadBeside } from '../base/files.ts';
import { Cache } from '../base/cache.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { withLineOfField } from '../base/stored-json.ts';
import { openTrack } from '../engine/track-file.ts';
import type { Archive } from '../formats/viper/archive.ts';
import { looseStampFormat } from '../formats/viper/stamp.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { drawImage } from '../media/draw.ts';
import { type Deflate, encodePng } from '../media/png.ts';
import { resizeImage } from '../media/resize.ts';
import { renderTrack } from '../render/track.ts';
import { imageToStamp, stampToImage } from '../assets/stamp.ts';
import { type CompiledTrack, draftTrack } from '../track/compile/compile.ts';
import { withSavedPlace } from '../track/place/saved-place.ts';
import { projectScene, titleFrom } from '../track/project/project-scene.ts';
import { PROJECT_FILE, isProjectFile } from '../track/project/recognise.ts';
import { PROJECT_VERSION, type TrackProject, readProject } from '../track/project/schema.ts';

/** Any field of a project. Those given take the place of the project's own. */
export type BuildOptions = Partial<Omit<TrackProject, '$schema' | 'formatVersion' | 'source' | 'points'>> & {
  /** Gets the track as soon as it can be shown: before it has its ground, solids and racing lines. */
  onDraft?: (draft: Archive) => unknown;
};

export interface BuiltTrack extends CompiledTrack {
  title: string;
  /** What was added to the input's coordinates to bring the track to the origin. */
  shift: Vec3;
}

export interface TrackPictures {
  /** The loose 180 by 120 `.stp` that goes with an add-on track. */
  menuStamp: Uint8Array;
  png: Uint8Array;
}

const MENU_SIZE = { width: 180, height: 120 };
const PICTURE_SIZE = { width: 540, height: 360 };
const INSET_MAP_WIDTH = 180;

/** Builds a project that is already in memory. `beside` fetches the files that it names. */
export async function buildProject(
  project: TrackProject,
  beside: ReadBeside,
  reporter: Reporter = silent,
  cache = new Cache(),
  onDraft?: BuildOptions['onDraft'],
): Promise<BuiltTrack> {
  const { scene, shift } = await projectScene(project, beside, reporter, cache);
  const draft = draftTrack(scene, reporter, cache);
  await onDraft?.(draft.toPicture());
  return { ...draft.finish(), title: scene.title, shift };
}

/** A bare outline or model is a project with nothing else in it. */
export function projectOf(input: Input): { project: TrackProject; beside: ReadBeside } {
  if (!isProjectFile(input)) {
    const beside: ReadBeside = async (path) => (path === input.name ? input.bytes : input.beside(path));
    beside.list = input.beside.list;
    return { project: { formatVersion: PROJECT_VERSION, source: input.name }, beside };
  }
  const project = readProject(input.bytes);
  if (input.name !== PROJECT_FILE) project.title ??= titleFrom(input.name);
  return { project, beside: input.beside };
}

/** Builds a track from a project file, an outline or a model. Builds that share `cache` reuse their textures. */
export function buildTrack(
  input: Input,
  { onDraft, ...options }: BuildOptions = {},
  reporter: Reporter = silent,
  cache = new Cache(),
): Promise<BuiltTrack> {
  return within({ file: input.name }, async () => {
    const { project, beside } = projectOf(input);
    const names = options.names && { names: { ...project.names, ...options.names } };
    const ai = { ...project.ai, ...options.ai };
    try {
      return await buildProject(
        await withSavedPlace({ ...project, ...omitUndefined(options), ...names, ai }, input, reporter),
        beside,
        reporter,
        cache,
        onDraft,
      );
    } catch (error) {
      throw isProjectFile(input) ? withLineOfField(error, input.bytes) : error;
    }
  });
}

/** The view from over the grid: small for the game's menu, and larger with the map in a corner for people. */
export function trackPictures(archive: Archive, deflate?: Deflate): TrackPictures {
  const picture = renderTrack(archive, { kind: 'menu', ...PICTURE_SIZE });
  const withMap = { ...picture, data: picture.data.slice() };
  const map = openTrack(archive).get('map');
  if (map) {
    const inset = resizeImage(
      stampToImage(map),
      INSET_MAP_WIDTH,
      Math.round((INSET_MAP_WIDTH * map.height) / map.width),
    );
    drawImage(withMap, inset, [8, picture.height - inset.height - 8]);
  }
  return {
    png: encodePng(withMap, deflate),
    // Made when asked for, since someone who is watching waits only for the other.
    get menuStamp() {
      return looseStampFormat.write(imageToStamp(resizeImage(picture, MENU_SIZE.width, MENU_SIZE.height)));
    },
  };
}
