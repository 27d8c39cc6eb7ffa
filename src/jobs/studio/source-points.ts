// Control points in the place of a project's outline file, so that its road can be edited.
import { namedFile } from '../../base/beside.ts';
import { PaddockError } from '../../base/error.ts';
import type { Input } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { pathLength } from '../../geometry/polyline.ts';
import { tenths } from '../../geometry/scalar.ts';
import { isSceneInput } from '../../track/import/recognise.ts';
import { withSavedPlace } from '../../track/place/saved-place.ts';
import { layoutAlong } from '../../track/project/new-project.ts';
import { projectLoop } from '../../track/project/loops.ts';
import { titleFrom } from '../../track/project/project-scene.ts';
import type { ProjectPoint, TrackProject } from '../../track/project/schema.ts';
import { projectOf } from '../build-track.ts';

const ONLY_FOR_SOURCE = { source: undefined, line: undefined, join: undefined, part: undefined };

/** The points, and the other fields to set or take out, with which the project keeps its lap and all that is placed on it. */
export async function pointsOfSource(
  input: Input,
  reporter: Reporter,
): Promise<{ points: ProjectPoint[]; fields: Partial<TrackProject> }> {
  const project = await withSavedPlace(projectOf(input).project, input, reporter);
  const source = await namedFile(input.beside, project.source ?? '', 'source');
  if (isSceneInput(source))
    throw new PaddockError('This is a model, whose road is shaped in the program that made it.', {
      code: 'studio/source-is-model',
      file: source.name,
    });
  const loop = await projectLoop(source, project, input.beside, reporter);
  const { defaults, place, factor, isUnscaled, finish } = loop;
  const {
    title = defaults.title ?? titleFrom(source.name),
    style = defaults.style,
    start = defaults.start,
  } = project;
  // Places are in the frame of the source, but a drawing's units are too coarse to edit in.
  const scale = isUnscaled ? factor : 1;
  const { points, width, stage } = layoutAlong(loop, scale / factor);
  const fields: Partial<TrackProject> = { ...ONLY_FOR_SOURCE, title, style, width, stage };
  if (Array.isArray(start)) fields.start = [tenths(start[0] * scale), tenths(start[1] * scale)];
  if (project.length && finish) {
    // The length was that of the whole road, of which the points may be a part.
    fields.length = Math.round((pathLength(points.map(({ x, z }) => [x, 0, z])) * factor) / scale);
    if (project.measuredOn) fields.measuredOn = tenths((project.measuredOn * fields.length) / project.length);
  }
  if (place) {
    fields.origin = [place.origin[1], place.origin[0]];
    if (place.features && !project.map) fields.map = project.source;
  }
  if (isUnscaled && project.ai?.line) {
    fields.ai = { ...project.ai, line: undefined };
    reporter.warn(`${project.ai.line} is in the units of the drawing, so it is no longer the racing line.`, {
      code: 'studio/line-dropped',
    });
  }
  return { points, fields };
}
