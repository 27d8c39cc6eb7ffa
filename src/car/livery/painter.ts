// Paints a livery on the body in three dimensions, and gives the skin that results.
import { namedFile } from '../../base/beside.ts';
import type { ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { mix } from '../../geometry/scalar.ts';
import { type Vec3, cross, dot, moved, pointAt, scale, subtract } from '../../geometry/vector.ts';
import { fillCircle } from '../../media/draw.ts';
import { decodeImage } from '../../media/image-file.ts';
import { type Image, blankImage } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { resizeImage } from '../../media/resize.ts';
import { SKIN_SIDE } from '../body/skin-layout.ts';
import { fromSide, project } from '../mesh/id-buffer.ts';
import { placeIn } from './bodywork.ts';
import { BLACK, WHITE, colourNamed, inkFor } from './colours.ts';
import type { Decal, Livery, Stripe } from './schema.ts';
import { type Surface, type ViewSide, clearSpot } from './surface.ts';

/** A picture, laid on from one side. */
interface Sticker {
  image: Image;
  side: ViewSide;
  centre: Vec3;
  widthMetres: number;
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

const radians = (degrees: number) => (degrees * Math.PI) / 180;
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
function stick(
  skin: Image,
  { image, side, centre, widthMetres, turnDegrees = 0 }: Sticker,
  surface: Surface,
) {
  const { positions, normals, views } = surface;
  const [view, towards] = [views[side], fromSide[side]];
  // On the top it is read from in front of the car.
  const upright: Vec3 = side === 'above' ? fromSide.behind : fromSide.above;
  const level = cross(towards, upright);
  const [cos, sin] = [Math.cos(radians(turnDegrees)), Math.sin(radians(turnDegrees))];
  const perMetre = image.width / widthMetres;
  const right = scale(moved(scale(level, cos), upright, -sin), perMetre);
  const down = scale(moved(scale(level, -sin), upright, -cos), perMetre);
  const [left, top] = [image.width / 2 - dot(centre, right), image.height / 2 - dot(centre, down)];
  let covered = 0;
  for (let sample = 0; sample < positions.length / 3; sample++) {
    const point = pointAt(positions, sample);
    const x = Math.floor(left + dot(point, right));
    const y = Math.floor(top + dot(point, down));
    if (x < 0 || x >= image.width || y < 0 || y >= image.height) continue;
    const [column, row, depth] = project(view, point);
    const isHidden = view.depths[Math.floor(row) * view.width + Math.floor(column)] - depth > HIDDEN_METRES;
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
  fillCircle(image, [32, 32], 32, BLACK);
  fillCircle(image, [32, 32], 30, WHITE);
  drawText(image, number, [32, 32], {
    size: 32,
    colour: BLACK,
    align: 'centre',
    weight: 0.22,
    mostWidth: 44,
  });
  return image;
}

function lettering(text: string, colour: Vec3, width: number): Image {
  const size = Math.min(width, (1.3 * width) / text.length);
  const image = blankImage(width, Math.ceil(2 * size));
  const style = { size, colour, align: 'centre', weight: 0.22, slant: 0.15, mostWidth: 0.9 * width } as const;
  drawText(image, text, [width / 2, size], style);
  return image;
}

async function decalImage({ picture, text = '', colour, width }: Decal, ink: Vec3, beside: ReadBeside) {
  const pixels = Math.ceil(PIXELS_PER_METRE * width);
  if (picture === undefined) return lettering(text, colourOr(colour, ink), pixels);
  const image = await decodeImage(await namedFile(beside, picture));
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
  const door = clearSpot(surface, 'right', placeAt(100, 40, 44), 0.26);
  const bonnet = clearSpot(surface, 'above', placeAt(50, 60, 17), 0.3);
  const onCentreLine: Vec3 = [(min[0] + max[0]) / 2, 0, bonnet.centre[2]];
  const discs = [
    ...VIEWS.sides.map((side) => ({
      side,
      centre: door.centre,
      widthMetres: 1.85 * Math.max(0.16, door.radius),
    })),
    ...(bonnet.radius > 0.15
      ? [{ side: 'above' as const, centre: onCentreLine, widthMetres: 1.85 * bonnet.radius }]
      : []),
  ];

  return async (livery: Livery, label: string): Promise<Image> => {
    const skin = { ...surface.skin, data: surface.skin.data.slice() };
    paintBody(skin, livery, surface);
    const ink = inkFor(colourOr(livery.colour, surface.bodywork.colour));
    for (const decal of livery.decals) {
      const { on, across, up, along, width: widthMetres, turn: turnDegrees } = decal;
      const image = await decalImage(decal, ink, beside);
      const sticker = { image, centre: placeAt(across, up, along), widthMetres, turnDegrees };
      if (VIEWS[on].map((side) => stick(skin, { ...sticker, side }, surface)).includes(0))
        reporter.warn(`In ${label}, the decal "${decal.picture ?? decal.text}" misses the body.`, {
          code: 'car/decal-misses',
          remedy: 'Move it nearer the middle.',
        });
    }
    if (livery.number !== undefined) {
      const image = roundel(String(livery.number));
      for (const disc of discs) stick(skin, { ...disc, image }, surface);
    }
    return resizeImage(skin, SKIN_SIDE, SKIN_SIDE);
  };
}
