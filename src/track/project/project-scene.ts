// From a project, and the files that it names, to a scene ready to compile.
import { namedFile } from '../../base/beside.ts';
import { definedFields } from '../../base/collections.ts';
import { type Input, type ReadBeside, stemOf } from '../../base/files.ts';
import { Cache } from '../../base/cache.ts';
import type { Reporter } from '../../base/reporter.ts';
import { listed } from '../../base/words.ts';
import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import { readLap } from '../centreline/read-lap.ts';
import { isSceneInput } from '../import/recognise.ts';
import { outlineScene } from '../outline/outline-scene.ts';
import type { OutlineSettings } from '../outline/settings.ts';
import { skyStrip } from '../themes/sky.ts';
import { themes } from '../themes/themes.ts';
import type { AiSettings, TrackScene } from '../track-scene.ts';
import { designedLoop, tracedLoop } from './loops.ts';
import { FIELDS_ONLY_FOR, type OutlineFields, type TrackProject, trackOptions } from './schema.ts';

export interface PlacedScene {
  scene: TrackScene;
  /** What was added to the input's coordinates. */
  shift: Vec3;
}

type Look = Pick<OutlineSettings, 'title' | 'textures'>;

async function ownTextures(
  { textures = {} }: TrackProject,
  beside: ReadBeside,
): Promise<OutlineSettings['textures']> {
  const pictures: OutlineSettings['textures'] = {};
  for (const [role, path] of Object.entries(textures)) {
    if (path === undefined) continue;
    const { decodeImage } = await import('../../media/image-file.ts');
    pictures[role as keyof typeof textures] = await decodeImage(
      await namedFile(beside, path, `textures.${role}`),
    );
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

function settingsOf(project: TrackProject, factor: number): Omit<OutlineSettings, keyof Look> {
  const usual = Object.fromEntries(trackOptions.map(({ name, usual }) => [name, usual]));
  const settings = { ...usual, ...definedFields(project) } as Required<OutlineFields>;
  const { start } = settings;
  return { ...settings, start: Array.isArray(start) ? [start[0] * factor, start[1] * factor] : start };
}

/** `my_track.csv` as `my track`. */
export const titleFrom = (path: string): string => stemOf(path).replace(/[_-]+/g, ' ').trim();

function warnOfUnused(
  project: TrackProject,
  kind: keyof typeof FIELDS_ONLY_FOR,
  reporter: Reporter,
  more: string[] = [],
): void {
  const fields = [...FIELDS_ONLY_FOR[kind].filter((field) => field in definedFields(project)), ...more];
  if (fields.length > 0)
    reporter.warn(`Ignored ${listed(fields.map((field) => `"${field}"`))}, which only ${kind} can use.`, {
      code: 'project/fields-ignored',
    });
}

async function sceneOfOutline(
  project: TrackProject,
  source: Input | undefined,
  look: Look,
  reporter: Reporter,
  cache: Cache,
) {
  warnOfUnused(project, 'a model', reporter);
  reporter.step('Reading the outline');
  const { points, factor } = source
    ? await tracedLoop(source, project, reporter)
    : designedLoop(project.points ?? [], project, reporter);
  return { ...outlineScene(points, { ...settingsOf(project, factor), ...look }, reporter, cache), factor };
}

async function sceneOfModel(
  project: TrackProject,
  source: Input,
  { title, textures }: Look,
  reporter: Reporter,
) {
  const { sky, ...others } = textures;
  const otherPictures = Object.keys(others).map((role) => `textures.${role}`);
  warnOfUnused(project, 'an outline', reporter, otherPictures);
  const { importTrackScene } = await import('../import/import-track.ts');
  const { scale, names, mirror, reverse, theme } = project;
  const { scene, shift } = await importTrackScene(source, { scale, names, mirror, reverse }, reporter);
  return {
    scene: { ...scene, title, sky: sky ?? (theme ? skyStrip(themes[theme]) : scene.sky) },
    shift,
    factor: scale ?? 1,
  };
}

export async function projectScene(
  project: TrackProject,
  beside: ReadBeside,
  reporter: Reporter,
  cache = new Cache(),
): Promise<PlacedScene> {
  const source = project.source === undefined ? undefined : await namedFile(beside, project.source, 'source');
  const look = {
    title: project.title ?? titleFrom(source?.name ?? ''),
    textures: await ownTextures(project, beside),
  };
  const { scene, shift, factor } = await (source && isSceneInput(source)
    ? sceneOfModel(project, source, look, reporter)
    : sceneOfOutline(project, source, look, reporter, cache));
  scene.ai = { ...scene.ai, ...(await aiSettings(project, factor, beside, reporter)) };
  if (!project.props) return { scene, shift };
  const { addProps } = await import('../props/add-props.ts');
  return { scene: await addProps(scene, project.props, { shift, beside }, reporter), shift };
}
