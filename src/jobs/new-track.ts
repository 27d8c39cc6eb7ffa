import type { Input, NamedFile } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { tracedLoop } from '../track/project/loops.ts';
import { layoutAlong, newProjectFiles, starterLayout } from '../track/project/new-project.ts';
import type { TrackProject } from '../track/project/schema.ts';

export interface NewTrackOptions extends Pick<TrackProject, 'line' | 'join' | 'length' | 'width' | 'style'> {
  title: string;
  /** The name of the project file; `track.jsonc` when absent. */
  file?: string;
  /** An outline whose shape the control points follow. */
  from?: Input;
}

/** A project that builds as it stands, and its JSON Schema. */
export async function newTrack(
  { title, file, from, ...options }: NewTrackOptions,
  reporter: Reporter = silent,
): Promise<NamedFile[]> {
  const layout = from
    ? { ...layoutAlong(await tracedLoop(from, options, reporter)), style: options.style }
    : starterLayout(options);
  return newProjectFiles(title, layout, file);
}
