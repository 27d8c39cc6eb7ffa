import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { checkFile } from '../check/check.ts';
import { warnOf } from '../check/finding.ts';
import { pointsOf, scheduledSeconds } from '../engine/line-query.ts';
import { type OpenTrack, openTrack, trackMembers } from '../engine/track-file.ts';
import { archiveFormat, findMember, layoutOf, newArchive } from '../formats/viper/archive.ts';
import { lineFormat } from '../formats/viper/line.ts';
import type { Vec2 } from '../geometry/vector.ts';
import { readLap } from '../track/centreline/read-lap.ts';
import { aiLineMembers, aiLinesFor } from '../track/lines/ai-lines.ts';
import { lineThrough } from '../track/lines/nodes.ts';
import type { RoadLayout } from '../track/lines/road.ts';
import {
  type ChosenLap,
  type LapChoice,
  chooseLap,
  isRecording,
  readRecording,
} from './laps/recorded-laps.ts';

export interface LinesOptions {
  /** Multiplies the AI's target speeds. */
  pace?: number;
  /** The author's racing line: an outline file of any kind, one of the game's own lines, or the best lap of a ghost or replay. */
  line?: NamedFile;
  /** Another lap of that ghost or replay. */
  lap?: LapChoice;
}

export interface RedoneLines {
  bytes: Uint8Array;
  /** Simulated, with stand-ins for the game's tyre, car and drivers. */
  lapSeconds: { forward: number; reverse: number };
}

function courseIn(track: OpenTrack): RoadLayout {
  const { nodes } = track.need('centre');
  if (nodes.length < 4 || !nodes.every(({ x, z }) => Number.isFinite(x + z))) {
    throw new PaddockError('The centre line is too damaged to follow.', {
      code: 'track/centre-line-damaged',
      member: trackMembers.centre,
      remedy: 'Build the track again.',
    });
  }
  // Old add-ons have tangents of unit length, which would put a corner at every node.
  const centre = lineThrough(pointsOf({ nodes }));
  centre.nodes.forEach((node, index) => (node.width = nodes[index].width));
  return {
    centre,
    ground: track.need('ground'),
    solids: track.need('solids'),
    aiSetup: track.get('aiSetup'),
  };
}

/** A lap that the AI can learn from: a whole one, with no reset. */
function lineOf({ title, samples }: ChosenLap, { name }: NamedFile): Vec2[] {
  const hasReset = samples.some(({ isJustReset }) => isJustReset);
  if (!hasReset && samples[0].seconds < 2) return samples.map(({ position: [x, , z] }) => [x, z]);
  throw new PaddockError(
    `"${title}" ${hasReset ? 'has a reset in it' : 'is too long for a ghost, which keeps only its end'}.`,
    {
      code: 'replay/lap-broken',
      file: name,
      remedy: 'Give a replay with a clean lap.',
    },
  );
}

async function pointsIn(
  file: NamedFile,
  track: NamedFile,
  lap: LapChoice | undefined,
  reporter: Reporter,
): Promise<Vec2[]> {
  if (isRecording(file)) return lineOf(chooseLap(readRecording(file, track), lap), file);
  if (!lineFormat.detect(file.bytes, file.name))
    return (await readLap(file, reporter)).points.map(([x, , z]) => [x, z]);
  return pointsOf(within({ file: file.name }, () => lineFormat.read(file.bytes).content));
}

/** A track with new racing lines for both directions. No other member changes. */
export async function redoLines(
  track: NamedFile,
  options: LinesOptions,
  reporter: Reporter,
): Promise<RedoneLines> {
  const line = options.line && (await pointsIn(options.line, track, options.lap, reporter));
  return within({ file: track.name }, () => {
    const opened = openTrack(track);
    const { archive } = opened;
    const lines = aiLinesFor(courseIn(opened), { pace: options.pace, line }, reporter);
    const fresh = aiLineMembers(lines);
    const members = [
      ...archive.members.map((member) => findMember({ members: fresh }, member.name) ?? member),
      ...fresh.filter(({ name }) => !findMember(archive, name)),
    ];
    const bytes = archiveFormat.write({
      ...newArchive(members, layoutOf(archive)),
      trailing: archive.trailing,
    });

    for (const finding of checkFile({ name: track.name, bytes }, { testLaps: lines.testLaps })) {
      const isAboutLines = fresh.some(({ name }) => sameName(name, finding.member ?? ''));
      if (isAboutLines && finding.severity !== 'note') warnOf(finding, reporter);
    }
    return {
      bytes,
      lapSeconds: { forward: scheduledSeconds(lines.forward), reverse: scheduledSeconds(lines.reverse) },
    };
  });
}
