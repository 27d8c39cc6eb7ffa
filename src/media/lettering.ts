import { mix } from '../geometry/scalar.ts';
import { type Point, drawLines } from './draw.ts';
import type { Colour, Image } from './image.ts';
import { GLYPH_PATHS, STAND_INS } from './stroke-font.ts';

export interface TextStyle {
  /** The height of capitals, in pixels. */
  size: number;
  /** White when absent. */
  colour?: Colour;
  /** Which part of the text stands at the given x; `left` when absent. */
  align?: 'left' | 'centre' | 'right';
  /** The pen's width as a share of the size: 0.14 when absent, and 0.2 is bold. */
  weight?: number;
  /** How far the letters lean to the right: 0.2 is italic. */
  slant?: number;
  /** Longer text is made smaller until it fits this many pixels. */
  mostWidth?: number;
  /** A rim round the letters, which keeps them readable on a picture. */
  outline?: Colour;
}

const CAPITAL_UNITS = 10;
const GAP_UNITS = 1.3;
const SPACE_UNITS = 2.2;
const CURVE_STEPS = 6;
const USUAL_WEIGHT = 0.14;

const partWay = (a: Point, b: Point, t: number): Point => [mix(a[0], b[0], t), mix(a[1], b[1], t)];

function strokeOf(path: string): Point[] {
  const nodes = path.split(' ').map((word) => {
    const [x, y] = word.replace('~', '').split(',').map(Number);
    return { point: [x, y] as Point, isCorner: word.startsWith('~') };
  });
  return nodes.flatMap(({ point, isCorner }, index) => {
    if (!isCorner) return [point];
    const [from, to] = [nodes[index - 1], nodes[index + 1]].map((other) =>
      other.isCorner ? partWay(point, other.point, 0.5) : other.point,
    );
    return Array.from({ length: CURVE_STEPS }, (_, step) => {
      const t = (step + 1) / CURVE_STEPS;
      return partWay(partWay(from, point, t), partWay(point, to, t), t);
    });
  });
}

/** Accents are folded away, and a character that the font lacks leaves a space. */
function laidOut(text: string, { size, weight = USUAL_WEIGHT, mostWidth = Infinity }: TextStyle) {
  const pen = (weight * CAPITAL_UNITS) / (1 - weight);
  const folded = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/./gu, (one) => STAND_INS[one] ?? one);
  const strokes: Point[][] = [];
  let left = 0;
  for (const character of folded) {
    const glyph = GLYPH_PATHS[character]?.split('|').map(strokeOf);
    for (const stroke of glyph ?? []) strokes.push(stroke.map(([x, y]) => [left + pen / 2 + x, y]));
    left += (glyph ? Math.max(...glyph.flat().map(([x]) => x)) + pen : SPACE_UNITS) + GAP_UNITS;
  }
  const units = Math.max(0, left - GAP_UNITS);
  const scale = Math.min(size / (CAPITAL_UNITS + pen), mostWidth / units);
  return { strokes, scale, width: units * scale, penWidth: pen * scale };
}

/** Draws one line of text, with the middle of its capitals at height `y`. */
export function drawText(image: Image, text: string, [x, y]: Point, style: TextStyle): void {
  const { colour = [255, 255, 255], align = 'left', slant = 0, outline } = style;
  const { strokes, scale, width, penWidth } = laidOut(text, style);
  const left = x - width * { left: 0, centre: 0.5, right: 1 }[align];
  const lines = strokes.map((stroke) =>
    stroke.map(([across, down]): Point => {
      const belowMiddle = (down - CAPITAL_UNITS / 2) * scale;
      return [left + across * scale - slant * belowMiddle, y + belowMiddle];
    }),
  );
  if (outline) drawLines(image, lines, penWidth + Math.max(2, penWidth), outline);
  drawLines(image, lines, penWidth, colour);
}
