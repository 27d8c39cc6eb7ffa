import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { action, advice } from '../../base/advice.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { total } from '../../geometry/series.ts';
import { reversedLine } from '../line-query.ts';
import { type Course, readCourse } from '../physics/course.ts';
import { openTrack, trackMembers } from '../track-file.ts';

/** A track as the game loads it for a race. Both lines run in the race's direction. */
export interface RaceTrack {
  course: Course;
  centre: Line;
  racing: Line;
}

/** The game hangs or crashes on a line that this refuses. */
export function assertFollowable(line: Line, member?: string): Line {
  const { nodes } = line;
  const damaged = nodes.findIndex(
    ({ x, z, tangentX, tangentZ, segmentLength, distance, speed }) =>
      !Number.isFinite(x + z + tangentX + tangentZ + segmentLength + distance + speed) ||
      segmentLength < 0.001,
  );
  if (nodes.length < 4 || damaged >= 0 || !(lapLength(line) > 0)) {
    throw new PaddockError('This line is too damaged to follow.', {
      code: 'race/damaged-line',
      member,
      field: damaged < 0 ? undefined : `nodes[${damaged}]`,
      remedy: advice`${action('check')} says what is wrong with it.`,
    });
  }
  enforceLimit('lapMetres', Math.max(lapLength(line), total(nodes.map((node) => node.segmentLength))), {
    member,
  });
  return line;
}

export function readRaceTrack(archive: Archive, isReversed = false): RaceTrack {
  const track = openTrack(archive);
  const line = (part: 'centre' | 'forward' | 'reverse') =>
    assertFollowable(track.need(part), trackMembers[part]);
  const course = readCourse(archive);
  if (!isReversed) return { course, centre: line('centre'), racing: line('forward') };
  const racing = track.get('reverse') ? line('reverse') : reversedLine(line('forward'));
  return { course, centre: reversedLine(line('centre')), racing };
}
