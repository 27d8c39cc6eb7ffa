// From a project, and the files that it names, to a scene ready to compile.
import { namedFile } from '../../base/beside.ts';
import { omitUndefined } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type Input, type ReadBeside, stemOf } from '../../base/files.ts';
import { Cache } from '../../base/cache.ts';
import type { Reporter } from '../../base/reporter.ts';
import { loopLength } from '../../geometry/polyline.ts';
import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import { readLap } from '../centreline/read-lap.ts';
import { isSceneInput } from '../import/recognise.ts';
import { litScene } from '../light/light-scene.ts';
import { outlineScene } from '../outline/outline-scene.ts';
import type { OutlineSettings } from '../outline/settings.ts';
import type { Look as SceneryLook } from '../props/scenery-looks.ts';
import { stageSettings } from '../stage/settings.ts';
import { skyStrip } from '../themes/sky.ts';
import { themes } from '../themes/themes.ts';
import type { AiSettings, TrackScene } from '../track-scene.ts';
import { projectLoop } from './loops.ts';
import { type Resizing, resizedProps, resizedStretch } from './places.ts';
import { type OutlineFields, type TrackProject, VERSION_1_RUN_OFF_METRES, trackOptions } from './schema.ts';
import { warnOfOtherSource, warnOfOverruled } from './unused-fields.ts';

export interface PlacedScene {
  scene: TrackScene;
  /** What was added to the input's coordinates. */
  shift: Vec3;
}

type Look = Pick<OutlineSettings, 'title' | 'textures'> & { scenery: SceneryLook[] };

/** With the themes' own, these fit the game's budget for textures. */
const MOST_ADVERTS = 40;

async function pictureAt(beside: ReadBeside, path: string, field: string): Promise<Image> {
  const { decodeForGame } = await import('../../media/image-file.ts');
  return within({ field }, async () => decodeForGame(await namedFile(beside, path)));
}

async function ownTextures(
  { textures = {} }: TrackProject,
  beside: ReadBeside,
): Promise<OutlineSettings['textures']> {
  const pictures: OutlineSettings['textures'] = {};
  for (const [role, path] of Object.entries(textures)) {
    if (path !== undefined)
      pictures[role as keyof typeof textures] = await pictureAt(beside, path, `textures.${role}`);
  }
  return pictures;
}

async function aiSettings(
  { ai = {} }: TrackProject,
  factor: number,
  beside: ReadBeside,
  reporter: Reporter,
): Promise<AiSettings> {
  if (ai.line === undefined) return { pace: ai.pace };
  const { points } = await readLap(await namedFile(beside, ai.line, 'ai.line'), reporter);
  return { pace: ai.pace, line: points.map(([x, , z]): Vec2 => [x * factor, z * factor]) };
}

async function advertPictures(
  { sections = [] }: TrackProject,
  beside: ReadBeside,
): Promise<Map<string, Image>> {
  const pictures = new Map<string, Image>();
  for (const [index, { adverts = [] }] of sections.entries()) {
    for (const [k, path] of adverts.entries()) {
      if (pictures.has(path)) continue;
      const field = `sections[${index}].adverts[${k}]`;
      if (pictures.size === MOST_ADVERTS)
        throw new PaddockError(`The game's textures leave room for ${MOST_ADVERTS} different adverts.`, {
          code: 'section/too-many-adverts',
          field,
        });
      pictures.set(path, await pictureAt(beside, path, field));
    }
  }
  return pictures;
}

function settingsOf(
  project: TrackProject,
  resizing: Resizing,
): Omit<OutlineSettings, keyof Look | 'adverts'> {
  const usual = Object.fromEntries(trackOptions.map(({ name, usual }) => [name, usual]));
  const settings = { ...usual, ...omitUndefined(project) } as Required<OutlineFields>;
  const { start, pitLane } = settings;
  const { points = [], sections = [] } = project;
  return {
    ...settings,
    start: Array.isArray(start) ? [start[0] * resizing.factor, start[1] * resizing.factor] : start,
    sections: sections.map((section, index) =>
      resizedStretch(section, points, resizing, `sections[${index}]`),
    ),
    pitLane: typeof pitLane === 'object' ? resizedStretch(pitLane, points, resizing, 'pitLane') : pitLane,
  };
}

/** `my_track.csv` as `my track`. */
export const titleFrom = (path: string): string =>
  stemOf(path)
    .replace(/\.osm$/i, '')
    .replace(/[_-]+/g, ' ')
    .trim();

async function sceneOfOutline(
  project: TrackProject,
  source: Input | undefined,
  beside: ReadBeside,
  look: Look,
  reporter: Reporter,
  cache: Cache,
) {
  warnOfOtherSource(project, 'a model', reporter);
  reporter.step('Reading the outline');
  const { points, factor, isUnscaled, defaults, place, finish, wholeMetres } = await projectLoop(
    source,
    project,
    beside,
    reporter,
    cache,
  );
  const { measuredOn, length = wholeMetres ?? loopLength(points), props } = project;
  // A drawing has no size of its own to have been measured at.
  const resizing = {
    loop: points,
    factor,
    ratio: measuredOn ? length / measuredOn : isUnscaled ? 1 : factor,
  };
  const resized = props && resizedProps(props, resizing);
  const { scenery, ...dressing } = look;
  const chosen = { ...defaults, ...omitUndefined(project) };
  warnOfOverruled(chosen, reporter);
  const settings = {
    ...settingsOf(chosen, resizing),
    ...dressing,
    reserved: resized && (await import('./reservation.ts')).reservationOf(resized, scenery),
    title: project.title ?? defaults.title ?? look.title,
    adverts: await advertPictures(project, beside),
  };
  if (finish) Object.assign(settings, stageSettings(project, settings, points, finish, reporter));
  const real = place && (await import('../place/surroundings.ts')).surroundingsOf(place, points);
  return {
    ...outlineScene(points, settings, reporter, cache, real),
    factor,
    props: resized,
  };
}

async function sceneOfModel(
  project: TrackProject,
  source: Input,
  { title, textures }: Look,
  reporter: Reporter,
) {
  const { sky, ...others } = textures;
  const otherPictures = Object.keys(others).map((role) => `textures.${role}`);
  // A model's corners are always kept.
  const corners = project.corners === 'keep' ? undefined : project.corners;
  // Version 1 is given a run-off, whatever its source.
  const runOff = project.runOff === VERSION_1_RUN_OFF_METRES ? undefined : project.runOff;
  warnOfOtherSource({ ...project, corners, runOff }, 'an outline', reporter, otherPictures);
  const { importTrackScene } = await import('../import/import-track.ts');
  const { scale, theme } = project;
  const { scene, shift } = await importTrackScene(source, project, reporter);
  return {
    scene: { ...scene, title, sky: sky ?? (theme ? skyStrip(themes[theme]) : scene.sky) },
    shift,
    factor: scale ?? 1,
    props: project.props,
  };
}

export async function projectScene(
  project: TrackProject,
  beside: ReadBeside,
  reporter: Reporter,
  cache = new Cache(),
): Promise<PlacedScene> {
  const source = project.source === undefined ? undefined : await namedFile(beside, project.source, 'source');
  const theme = themes[project.theme ?? 'parkland'];
  const look = {
    title: project.title ?? titleFrom(source?.name ?? ''),
    textures: await ownTextures(project, beside),
    scenery: project.props
      ? await (await import('../props/scenery.ts')).readLooks(project.props.scenery, theme, beside, reporter)
      : [],
  };
  const isModel = source !== undefined && isSceneInput(source);
  const { scene, shift, factor, props } = await (isModel
    ? sceneOfModel(project, source, look, reporter)
    : sceneOfOutline(project, source, beside, look, reporter, cache));
  scene.ai = { ...scene.ai, ...(await aiSettings(project, factor, beside, reporter)) };
  const scenery = { looks: look.scenery, theme, pictures: look.textures };
  const furnished = props
    ? await (
        await import('../props/add-props.ts')
      ).addProps(scene, props, { shift, beside, scenery }, reporter)
    : scene;
  const lighting = {
    time: project.time,
    shadows: project.shadows,
    keepsSky: look.textures.sky !== undefined,
    cutsOffRoad: isModel,
  };
  return { scene: litScene(furnished, lighting, reporter, cache), shift };
}
