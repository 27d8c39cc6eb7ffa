// Paints a livery on the body in three dimensions, and gives the skin that results.
import { namedFile } from '../../base/beside.ts';
import type { ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { mix, radians } from '../../geometry/scalar.ts';
import { type Vec3, cross, dot, addScaled, pointAt, scale, subtract } from '../../geometry/vector.ts';
import { fillCircle } from '../../media/draw.ts';
import { decodeForGame } from '../../media/image-file.ts';
import { type Image, blankImage } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { resizeImage } from '../../media/resize.ts';
import { SKIN_SIDE } from '../body/skin-layout.ts';
import { depthTest, fromSide } from '../raster/id-buffer.ts';
import { placeIn } from './bodywork.ts';
import { BLACK, WHITE, colourNamed, inkFor } from './colours.ts';
import type { Decal, Livery, Stripe } from './schema.ts';
import { type Spot, type Surface, type ViewSide, clearSpot } from './surface.ts';

/** A picture, laid on from one side. */
interface Sticker extends Spot {
  image: Image;
  side: ViewSide;
  turnDegrees?: number;
}

const VIEWS: Record<Decal['on'], ViewSide[]> = {
  sides: ['left', 'right'],
  left: ['left'],
  right: ['right'],
  top: ['above'],
  front: ['front'],
  rear: ['behind'],
};

/** About as fine as the samples are. */
const PIXELS_PER_METRE = 128;
/** What lies deeper than this behind the outermost surface is hidden, and gets no decal. */
const HIDDEN_METRES = 0.25;

const LEAST_DISC_RADIUS = 0.15;

const colourOr = (text: string | undefined, usual: Vec3) => colourNamed(text ?? '') ?? usual;

/** Gives a test of whether a place, as `placeIn` has it, lies in the stripe. */
function stripeTest({ runs, at, width, slant }: Stripe, { bounds: { min, max } }: Surface) {
  const [wide, tall, long] = subtract(max, min);
  const slope = Math.tan(radians(slant));
  const offset = {
    over: ([out, , back]: Vec3) => out - (slope * (back - 0.5) * 2 * long) / wide,
    side: ([, up, back]: Vec3) => up - (slope * (back - 0.5) * long) / tall,
    across: ([, up, back]: Vec3) => back - (slope * (up - 0.5) * tall) / long,
  }[runs];
  // A stripe at either end takes in the corner that its slant would leave.
  const [least, most] = [at === 0 ? -Infinity : at - width / 2, at === 100 ? Infinity : at + width / 2];
  return (place: Vec3) => 100 * offset(place) > least && 100 * offset(place) < most;
}

function paintBody(image: Image, { colour, stripes }: Livery, surface: Surface): void {
  const { bodywork, bounds, positions } = surface;
  const body = colourNamed(colour ?? '');
  const topFirst = stripes
    .map((stripe) => ({ covers: stripeTest(stripe, surface), colour: colourNamed(stripe.colour) }))
    .reverse();
  bodywork.shares.forEach((share, sample) => {
    if (share === 0) return;
    const place = placeIn(bounds, pointAt(positions, sample));
    const paint = topFirst.find(({ covers }) => covers(place))?.colour ?? body;
    for (let i = 0, at = 4 * sample; paint && i < 3; i++, at++)
      image.data[at] = Math.min(255, mix(image.data[at], paint[i] * bodywork.shades[sample], share));
  });
}

/** Gives the number of samples that it covers. */
function stick(skin: Image, { image, side, centre, radius, turnDegrees = 0 }: Sticker, surface: Surface) {
  const { positions, normals, viewFrom } = surface;
  const [view, towards] = [viewFrom(side), fromSide[side]];
  // On the top it is read from in front of the car.
  const upright: Vec3 = side === 'above' ? fromSide.behind : fromSide.above;
  const level = cross(towards, upright);
  const [cos, sin] = [Math.cos(radians(turnDegrees)), Math.sin(radians(turnDegrees))];
  const perMetre = image.width / (2 * radius);
  const right = scale(addScaled(scale(level, cos), upright, -sin), perMetre);
  const down = scale(addScaled(scale(level, -sin), upright, -cos), perMetre);
  const [left, top] = [image.width / 2 - dot(centre, right), image.height / 2 - dot(centre, down)];
  let covered = 0;
  for (let sample = 0; sample < positions.length / 3; sample++) {
    const point = pointAt(positions, sample);
    const x = Math.floor(left + dot(point, right));
    const y = Math.floor(top + dot(point, down));
    if (x < 0 || x >= image.width || y < 0 || y >= image.height) continue;
    const isHidden = depthTest(view, point).behind > HIDDEN_METRES;
    if (isHidden || dot(pointAt(normals, sample), towards) < 0.2) continue;
    const from = 4 * (y * image.width + x);
    for (let i = 0, at = 4 * sample; i < 3; i++, at++)
      skin.data[at] = 0.5 + mix(skin.data[at], image.data[from + i], image.data[from + 3] / 255);
    covered++;
  }
  return covered;
}

function roundel(number: string): Image {
  const image = blankImage(64, 64);
  fillCircle(image, [32, 32], 30, BLACK);
  fillCircle(image, [32, 32], 28, WHITE);
  drawText(image, number, [32, 32], {
    size: 30,
    colour: BLACK,
    align: 'centre',
    weight: 0.22,
    mostWidth: 42,
  });
  return image;
}

function lettering(text: string, colour: Vec3, width: number): Image {
  const size = Math.min(width, (1.3 * width) / text.length);
  const image = blankImage(width, Math.ceil(1.7 * size));
  const style = { size, colour, align: 'centre', weight: 0.22, slant: 0.15, mostWidth: 0.9 * width } as const;
  drawText(image, text, [width / 2, 0.8 * size], style);
  return image;
}

async function decalImage({ picture, text = '', colour, width }: Decal, ink: Vec3, beside: ReadBeside) {
  const pixels = Math.ceil(PIXELS_PER_METRE * width);
  if (picture === undefined) return lettering(text, colourOr(colour, ink), pixels);
  const image = await decodeForGame(await namedFile(beside, picture));
  return pixels < image.width
    ? resizeImage(image, pixels, Math.ceil((pixels * image.height) / image.width))
    : image;
}

/** Gives a function that paints a livery. `label` names it in warnings. */
export function painterFor(surface: Surface, beside: ReadBeside, reporter: Reporter) {
  const { min, max } = surface.bounds;
  const placeAt = (across: number, up: number, along: number): Vec3 => [
    mix(min[0], max[0], across / 100),
    mix(min[1], max[1], up / 100),
    mix(max[2], min[2], along / 100),
  ];
  const door = clearSpot(surface, 'right', { centre: placeAt(100, 40, 44), radius: 0.26 });
  const bonnet = clearSpot(surface, 'above', { centre: placeAt(50, 60, 17), radius: 0.3 });
  const onCentreLine: Vec3 = [(min[0] + max[0]) / 2, bonnet.centre[1], bonnet.centre[2]];
  const discs: (Spot & { side: ViewSide })[] = [
    ...VIEWS.sides.map((side) => ({
      side,
      centre: door.centre,
      radius: Math.max(LEAST_DISC_RADIUS, door.radius),
    })),
    ...(bonnet.radius > LEAST_DISC_RADIUS
      ? [{ side: 'above' as const, centre: onCentreLine, radius: bonnet.radius }]
      : []),
  ];

  /** Where it is told to be; or else on clear paint, where it may have to shrink by up to a half. */
  function spotFor({ on, across, up, along, width }: Decal, image: Image, taken: readonly Spot[]): Spot {
    const wanted = { centre: placeAt(across ?? 50, up ?? 40, along ?? 58), radius: width / 2 };
    if ((across ?? up ?? along) !== undefined) return wanted;
    const side = on === 'left' ? 'right' : VIEWS[on][VIEWS[on].length - 1];
    const { centre, radius } = clearSpot(surface, side, {
      ...wanted,
      aspect: image.height / image.width,
      taken,
    });
    return { centre, radius: Math.max(width / 4, radius) };
  }

  return async ({ number, ...livery }: Livery, label: string): Promise<Image> => {
    const skin = { ...surface.skin, data: surface.skin.data.slice() };
    paintBody(skin, livery, surface);
    const ink = inkFor(colourOr(livery.colour, surface.bodywork.colour));
    const taken: Spot[] = number === undefined ? [] : [...discs];
    for (const decal of livery.decals) {
      const image = await decalImage(decal, ink, beside);
      const spot = spotFor(decal, image, taken);
      taken.push(spot);
      const sticker = { ...spot, image, turnDegrees: decal.turn };
      if (VIEWS[decal.on].map((side) => stick(skin, { ...sticker, side }, surface)).includes(0))
        reporter.warn(`In ${label}, the decal "${decal.picture ?? decal.text}" misses the body.`, {
          code: 'car/decal-misses',
          remedy: 'Move it nearer the middle.',
        });
    }
    if (number !== undefined) {
      const image = roundel(String(number));
      for (const disc of discs) stick(skin, { ...disc, image }, surface);
    }
    return resizeImage(skin, SKIN_SIDE, SKIN_SIDE);
  };
}
