import type { Reporter } from '../../base/reporter.ts';
import { reversedLine } from '../../engine/line-query.ts';
import type { Lap } from '../../engine/race/test-lap.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { type Line, lineFormat } from '../../formats/viper/line.ts';
import { reversedLoop } from '../../geometry/polyline.ts';
import type { AiSettings } from '../track-scene.ts';
import { laidOnTrack } from './given-line.ts';
import { Rehearsal } from './rehearsal.ts';
import { type RoadLayout, type Span, drivableSpans } from './road.ts';

const SPAN_SPACING_METRES = 6;

export interface AiLines {
  forward: Line;
  reverse: Line;
  /** The last rehearsal of each, which spares the checker its test laps. */
  testLaps: [forward: Lap, reverse: Lap];
}

const facingBack = ({ position, heading, left, right }: Span): Span => ({
  position,
  heading: [-heading[0], -heading[1]],
  left: -right,
  right: -left,
});

/** A racing line for each direction, with its speeds and its schedule. */
export function aiLinesFor(layout: RoadLayout, { pace = 1, line }: AiSettings, reporter: Reporter): AiLines {
  const given = line && laidOnTrack(line, layout.centre, reporter);
  const spans = drivableSpans(layout, SPAN_SPACING_METRES);
  const turned = { ...layout, centre: reversedLine(layout.centre) };
  // Both are set up before either is driven: V8 drops the code that it optimised for an object literal when it makes a second.
  const [forward, reverse] = [
    new Rehearsal(layout, spans, pace, given),
    new Rehearsal(turned, reversedLoop(spans).map(facingBack), pace, given && reversedLoop(given)),
  ].map((rehearsal) => rehearsal.run());
  // As in shipped tracks.
  for (const node of reverse.line.nodes) node.sector = 1;
  return { forward: forward.line, reverse: reverse.line, testLaps: [forward.lap, reverse.lap] };
}

export function aiLineMembers({ forward, reverse }: AiLines): Member[] {
  return [
    lineFormat.toMember(trackMembers.forward, forward),
    lineFormat.toMember(trackMembers.reverse, reverse),
  ];
}
