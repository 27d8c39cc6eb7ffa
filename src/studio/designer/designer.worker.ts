import { type NamedFile, inputAmong } from '../../base/files.ts';
import { Cache } from '../../base/cache.ts';
import type { Reporter } from '../../base/reporter.ts';
import { openTrack } from '../../engine/track-file.ts';
import type { Line } from '../../formats/viper/line.ts';
import { type Archive, writeArchive } from '../../formats/viper/archive.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { buildTrack } from '../../jobs/build-track.ts';
import { type NewTrackOptions, newTrack } from '../../jobs/new-track.ts';
import type { TrackSummary } from '../../track/compile/compile.ts';
import { titleFrom } from '../../track/project/project-scene.ts';
import { fromFolder } from '../work/folder-files.ts';
import { serve } from '../work/serve.ts';
import type { Design } from './design.ts';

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

/** Lets a rebuild reuse the textures of the build before it. */
const cache = new Cache();

/** From the very text that is saved, and by the job that the command runs, so the bytes are the same. */
async function build(
  project: NamedFile,
  { others, home }: Pick<Design, 'others' | 'home'>,
  reporter: Reporter,
  showDraft: (bytes: Uint8Array) => unknown,
): Promise<Preview> {
  const input = inputAmong(project, others);
  const sources = new Map<string, NamedFile>();
  async function beside(name: string) {
    const bytes = await input.beside(name);
    if (bytes) sources.set(name, { name, bytes });
    return bytes ?? (home === undefined ? undefined : fromFolder(home, name));
  }
  const onDraft = (draft: Archive) => showDraft(writeArchive(draft));
  const { archive, bytes, summary, shift } = await buildTrack(
    { ...input, beside },
    { onDraft },
    reporter,
    cache,
  );
  const centre = openTrack(archive).get('centre') ?? { nodes: [] };
  return { bytes, summary, centre, shift, sources: [...sources.values()] };
}

/** A project whose points follow an outline, and the map that it names, if the outline was one. */
async function trace(outline: NamedFile, options: TraceOptions, reporter: Reporter) {
  const [project, , ...others] = await newTrack(
    { ...options, title: titleFrom(outline.name), from: inputAmong(outline) },
    reporter,
  );
  return { project, others };
}

const workshop = { build, trace };

export type Workshop = typeof workshop;
serve(workshop);
