import { action, advice } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { type Input, type NamedFile, inputAmong } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { pathLength } from '../geometry/polyline.ts';
import { isSceneInput } from '../track/import/recognise.ts';
import { withSavedPlace } from '../track/place/saved-place.ts';
import { projectLoop } from '../track/project/loops.ts';
import { keptPlace, layoutAlong, newProjectFiles, starterLayout } from '../track/project/new-project.ts';
import { titleFrom } from '../track/project/project-scene.ts';
import { PROJECT_FILE } from '../track/project/recognise.ts';
import type { LoopOptions } from '../track/project/schema.ts';

export interface NewTrackOptions extends Omit<LoopOptions, 'points'> {
  /** When absent: the circuit's name in a map, or else the name of `from`. */
  title?: string;
  /** The name of the project file; `track.jsonc` when absent. */
  file?: string;
  /** An outline or a map, whose lap the control points follow. `map` and `elevation` are paths from it. */
  from?: NamedFile | Input;
}

/** A project that builds as it stands, its JSON Schema, and copies of the map and heights that it names. */
export async function newTrack(
  { title, file = PROJECT_FILE, from, ...options }: NewTrackOptions,
  reporter: Reporter = silent,
): Promise<NamedFile[]> {
  if (!from) return newProjectFiles(title ?? '', starterLayout(options), file);
  if (isSceneInput(from))
    throw new PaddockError('This is a model, and a new project traces an outline or a map.', {
      code: 'project/from-model',
      file: from.name,
      remedy: advice`A model needs no project: ${action('track build', { operand: from.name })} takes it as it is.`,
    });
  const input = { ...inputAmong(from), ...from };
  const loop = await projectLoop(
    input,
    await withSavedPlace(options, input, reporter),
    input.beside,
    reporter,
  );
  const { style = options.style, start } = loop.defaults;
  title ??= loop.defaults.title ?? titleFrom(from.name);
  if (!loop.place) return newProjectFiles(title, { ...layoutAlong(loop), style }, file);
  const { fields, files } = keptPlace(loop.place, from, file);
  // The map is at its real size, so the points are too, and the project resizes both.
  const real = layoutAlong(loop, 1 / loop.factor);
  // A stage's length was that of the whole road, of which the points may be a part.
  const metres = pathLength(real.points.map(({ x, z }) => [x, 0, z]));
  const length = options.length && loop.finish ? Math.round(metres * loop.factor) : options.length;
  const layout = { ...real, length, style, start, ...fields };
  return [...newProjectFiles(title, layout, file), ...files];
}
