// Finds the road of a model in which no name says what is road. Where the evidence is weak, the user chooses.
import { advice, option } from '../../../base/advice.ts';
import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatCount, formatNumber } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { column, loopLength, resampledPath } from '../../../geometry/polyline.ts';
import { median } from '../../../geometry/series.ts';
import { fanOf } from '../../../geometry/triangle-soup.ts';
import { type Vec3, distance, lerp } from '../../../geometry/vector.ts';
import { newMaterial, newObject } from '../../../media/parts.ts';
import { areaOf, isHardSurface } from '../../faces.ts';
import { labelOfName, plainLabel } from '../../names.ts';
import { partOfTriangles } from '../../solids/shapes.ts';
import { LEAST_WIDTH, STATION_METRES } from '../../stations.ts';
import { type Item, facesOfItems, itemsWith, withFacesAs } from '../items.ts';
import { NARROWEST_WAY_METRES } from '../lap/trace-road.ts';
import { pictureOfLoops } from '../loop-picture.ts';
import { DIRECTIONS, type SceneOptions } from '../options.ts';
import { APPEARANCES, type Appearance, pictureNameOf, usualAppearanceOf } from './appearance.ts';
import { WIDEST_ROAD } from './land.ts';
import { type Ribbon, ribbonsAmong } from './ribbons.ts';
import { type WideLoop, areSideBySide } from './separate-loops.ts';

interface Candidate extends Ribbon, WideLoop {
  look: Appearance | undefined;
  isEven: boolean;
}

/** An even ribbon keeps this near its usual width, for this share of its length. */
const EVEN = { mostChange: 0.15, leastShare: 0.9 };
const CLEARLY_WIDER = 1.25;
/** One sign alone does not tell a road from its verge. */
const LEAST_LEAD = 2;
/** A separate loop with less than this share of the road's area is a roundabout or a kart track. */
const LEAST_RIVAL_AREA = 0.3;

function candidateOf(ribbon: Ribbon): Candidate {
  const middles = ribbon.rungs.map(([from, to]) => [...lerp(from, to, 0.5), distance(from, to)]);
  const stations = resampledPath(ribbon.isClosed ? [...middles, middles[0]] : middles, STATION_METRES);
  const widths = column(stations, 3);
  const width = median(widths);
  const usual = widths.filter((metres) => Math.abs(metres - width) < EVEN.mostChange * width);
  return {
    ...ribbon,
    loop: stations.map(([x, y, z]): Vec3 => [x, y, z]),
    width,
    look: usualAppearanceOf(ribbon.faces),
    isEven: usual.length > EVEN.leastShare * widths.length,
  };
}

/** How many more signs speak for `a` being the road than for `b`. A name counts twice. */
function leadOf(a: Candidate, b: Candidate, isFlanked: (each: Candidate) => boolean): number {
  const signsFor = (own: Candidate, other: Candidate) =>
    [
      own.isEven,
      own.width > CLEARLY_WIDER * other.width,
      isFlanked(own),
      own.look === 'paved',
      own.look === 'paved' ||
        (own.look && other.look && APPEARANCES.indexOf(own.look) < APPEARANCES.indexOf(other.look)),
    ].filter(Boolean).length;
  return signsFor(a, b) - signsFor(b, a);
}

/** The loops that may be the road, the likeliest first, and whether the evidence settles it. */
function rankedLoops(ribbons: readonly Candidate[]): { loops: Candidate[]; isSure: boolean } {
  const rings = ribbons.filter(({ isClosed }) => isClosed);
  const roadLike = ribbons.filter(
    ({ width, look }) => width >= NARROWEST_WAY_METRES && width <= WIDEST_ROAD.paved && look !== 'land',
  );
  const closed = roadLike.filter(({ isClosed }) => isClosed).slice(0, 20);
  const flanked = closed.filter(
    (own) => rings.filter((other) => other !== own && areSideBySide(own, other)).length > 1,
  );
  const lead = (a: Candidate, b: Candidate) => leadOf(a, b, (each) => flanked.includes(each));
  const rulesOut = (road: Candidate, other: Candidate) =>
    areSideBySide(other, road)
      ? lead(road, other) >= LEAST_LEAD
      : areaOf(other.faces) < LEAST_RIVAL_AREA * areaOf(road.faces) && lead(road, other) >= 0;
  const loops = closed
    .filter((loop) => !closed.some((road) => rulesOut(road, loop)))
    .sort((a, b) => lead(b, a) || areaOf(b.faces) - areaOf(a.faces));
  if (loops.length !== 1) return { loops, isSure: false };
  const [road] = loops;
  // A verge may well close where the road beside it is broken.
  const mayBeVerge = roadLike.some(
    (other) => !other.isClosed && other.isEven && areSideBySide(road, other) && lead(other, road) > 0,
  );
  const isRoadShaped = road.isEven && road.width >= LEAST_WIDTH;
  return { loops, isSure: !mayBeVerge && (isRoadShaped || road.look === 'paved') };
}

function whichLoopError(loops: readonly Candidate[], items: readonly Item[], options: SceneOptions) {
  const labels = loops.map(
    ({ loop, width }, at) =>
      `${at + 1}: ${formatNumber(loopLength(loop))} m long and ${formatNumber(width)} m wide`,
  );
  const way =
    options.direction || itemsWith(items, 'start').length > 0
      ? ''
      : advice`, and say which way round with ${option('direction', DIRECTIONS[0])} or ${DIRECTIONS[1]}`;
  return new PaddockError(
    `Nothing in the model is named as road, and ${formatCount(loops.length, 'loop')} could be it. ${labels.join('; ')}.`,
    {
      code: 'scene/lap-unclear',
      picture: pictureOfLoops(
        items,
        loops.map((loop, at) => ({ ...loop, caption: labels[at] })),
      ),
      choices: labels.map((label, at) => ({ option: 'loop', value: at + 1, label })),
      remedy: advice`Choose, as with ${option('loop', 1)}${way}. If the road is not among them, put "road" in its name.`,
    },
  );
}

function centrelineOf({ rungs }: Ribbon): Item {
  const strip = rungs.flatMap((rung, at) => fanOf([...rung, ...rungs[(at + 1) % rungs.length].toReversed()]));
  const parts = [partOfTriangles(strip, newMaterial(''))];
  return { object: newObject('road'), label: plainLabel('centreline'), parts, isUnnamed: false };
}

const isPictureOfRoad = (name: string) => {
  const label = labelOfName(name);
  return label?.role === 'ground' && label.surface === Surface.road;
};

/** The items with their road; nothing if they have one already, or none can be found. */
export function withRoadFound(
  items: readonly Item[],
  options: SceneOptions,
  reporter: Reporter,
): Item[] | undefined {
  const mayHoldLap = ({ label }: Item) =>
    label.role === 'auto' || (label.role === 'ground' && isHardSurface(label));
  if (items.some((item) => item.parts.length > 0 && mayHoldLap(item))) return undefined;

  const faces = facesOfItems(itemsWith(items, 'scenery', 'ground'));
  const asRoad = (road: typeof faces, note: string) =>
    withFacesAs(items, reporter, { faces: road, surface: Surface.road, note });
  const { loops, isSure } = rankedLoops(ribbonsAmong(faces).map(candidateOf));
  if (loops.length === 0) {
    const pictured = faces.filter(({ part }) => isPictureOfRoad(pictureNameOf(part)));
    return pictured.length > 0 ? asRoad(pictured, 'The name of its picture makes this road') : undefined;
  }
  const road = loops.at((options.loop ?? (isSure ? 1 : Infinity)) - 1);
  if (!road) throw whichLoopError(loops, items, options);
  const named = asRoad(road.faces, `A loop ${formatNumber(road.width)} m wide is taken for the road`);
  return itemsWith(items, 'centreline').length > 0 ? named : [...named, centrelineOf(road)];
}
