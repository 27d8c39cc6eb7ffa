// A model may hold several separate loops that could each be the road. Colour is too weak to choose by, so the user does.
import { advice, option } from '../../../base/advice.ts';
import { PaddockError } from '../../../base/error.ts';
import { formatNumber } from '../../../base/words.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { loopLength } from '../../../geometry/polyline.ts';
import { SHORTEST_LAP_METRES } from '../../centreline/dimensions.ts';
import { type Face, areaOf } from '../../faces.ts';
import type { Loop } from '../../stations.ts';
import type { Item } from '../items.ts';
import { traceRoad } from '../lap/trace-road.ts';
import { pictureOfLoops } from '../loop-picture.ts';

/** Unbroken ground that may be a road. */
export interface RoadCandidate {
  faces: Face[];
  width: number;
  /** Of its material and its object. */
  names: string[];
  /** A name says that it is road. */
  isNamed: boolean;
}

type CandidateLoop<C> = C & { loop: Loop; metres: number };

/** A loop that is shorter than this share of another is a roundabout or a car park. */
export const LEAST_LAP_SHARE = 0.6;
/** Loops with less than this between them are one road and its verge. */
const VERGE_GAP_METRES = 3;

export type WideLoop = { loop: Loop; width: number };

/** How much of one loop runs on or beside another. */
export function shareBeside(a: WideLoop, b: WideLoop): number {
  const index = indexPoints(b.loop);
  const reach = (a.width + b.width) / 2 + VERGE_GAP_METRES;
  return a.loop.filter((point) => index.nearest(point, reach) !== undefined).length / a.loop.length;
}

export const areSideBySide = (a: WideLoop, b: WideLoop) => shareBeside(a, b) > 0.5;

function question(choices: readonly CandidateLoop<RoadCandidate>[], items: readonly Item[]): PaddockError {
  const ownNames = choices.map((choice) =>
    choice.names.find(
      (name) => name && choices.every((other) => other === choice || !other.names.includes(name)),
    ),
  );
  const captions = choices.map(
    ({ names, metres, width }, at) =>
      `${at + 1}: "${ownNames[at] ?? names.at(-1)}", ${formatNumber(metres)} m long and ${formatNumber(width)} m wide`,
  );
  return new PaddockError(
    `The model has ${choices.length} loops, and no name says which is the road: ${captions.join('; ')}.`,
    {
      code: 'scene/lap-unclear',
      picture: pictureOfLoops(
        items,
        choices.map((choice, at) => ({ ...choice, caption: captions[at] })),
      ),
      choices: captions.map((label, at) => ({ option: 'loop', value: at + 1, label })),
      remedy: advice`Choose, as with ${option('loop', 1)}, or draw the lap and name it "centreline".`,
    },
  );
}

/** The candidates that make loops of their own, apart from one that is named as road. With none named, `chosen` is its number, or it asks. */
export function loopsBesideTheLap<C extends RoadCandidate>(
  candidates: readonly C[],
  items: readonly Item[],
  chosen = Infinity,
): C[] {
  const long = candidates.filter(({ faces, width }) => areaOf(faces) > width * SHORTEST_LAP_METRES);
  if (long.length < 2) return [];
  const loops = long.flatMap((candidate) => {
    const loop = traceRoad(candidate.faces, [])?.points;
    return loop ? { ...candidate, loop, metres: loopLength(loop) } : [];
  });
  const named = loops.filter(({ isNamed }) => isNamed);
  const apartFrom = (roads: WideLoop[]) =>
    loops.filter((loop) => !roads.some((road) => areSideBySide(loop, road)));
  if (named.length > 0) return apartFrom(named);
  const longest = Math.max(...loops.map(({ metres }) => metres));
  const choices = loops
    .filter(({ metres }) => metres > LEAST_LAP_SHARE * longest)
    .sort((a, b) => areaOf(b.faces) - areaOf(a.faces));
  if (choices.every((choice) => areSideBySide(choice, choices[0]))) return [];
  const road = choices.at(chosen - 1);
  if (!road) throw question(choices, items);
  return apartFrom([road]);
}
