import svgpath from 'svgpath';
import { addToGroup } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { loopArea } from '../../geometry/polyline.ts';
import { onBezier } from '../../geometry/spline.ts';
import { boundsOf } from '../../geometry/vector.ts';
import { type Drawing, type Stroke, outlinePoint } from './drawing.ts';
import { type XmlElement, walkXml } from './xml.ts';

const STEPS_PER_CURVE = 16;

/** What these hold is not drawn where it stands. */
const undrawn = new Set(['defs', 'clipPath', 'mask', 'marker', 'pattern', 'symbol', 'metadata']);

function roundedBox(x: number, y: number, width: number, height: number, rx: number, ry: number): string {
  const arc = (dx: number, dy: number) => `a${rx} ${ry} 0 0 1 ${dx * rx} ${dy * ry}`;
  const [across, down] = [width - 2 * rx, height - 2 * ry];
  return `M${x + rx} ${y}h${across}${arc(1, 1)}v${down}${arc(-1, 1)}h${-across}${arc(-1, -1)}v${-down}${arc(1, -1)}z`;
}

const sizeIn = (element: XmlElement, name: string) => parseFloat(element.attributes[name] ?? '') || 0;

/** Any shape as path data. */
function pathDataOf(element: XmlElement): string | undefined {
  const size = (name: string) => sizeIn(element, name);
  const points = element.attributes.points?.trim();
  const [rx, ry] = [size('rx') || size('ry') || size('r'), size('ry') || size('rx') || size('r')];
  switch (element.name) {
    case 'path':
      return element.attributes.d;
    case 'polyline':
      return points && `M${points}`;
    case 'polygon':
      return points && `M${points}z`;
    case 'line':
      return `M${size('x1')} ${size('y1')}L${size('x2')} ${size('y2')}`;
    case 'circle':
    case 'ellipse':
      return roundedBox(size('cx') - rx, size('cy') - ry, 2 * rx, 2 * ry, rx, ry);
    case 'rect': {
      // With square corners it is never a lap, even alone; with round ones it may be an oval.
      if (rx === 0) return undefined;
      const [width, height] = [size('width'), size('height')];
      const radii = [Math.min(rx, width / 2), Math.min(ry, height / 2)] as const;
      return roundedBox(size('x'), size('y'), width, height, ...radii);
    }
    default:
      return undefined;
  }
}

/** One stroke for each subpath. */
function strokesOfPath(data: string, transform: string, name: string | undefined): Stroke[] {
  const path = svgpath(data);
  const { err: fault } = path as { err?: string };
  if (fault)
    throw new PaddockError(`A path cannot be read (${fault}).`, {
      code: 'outline/bad-path',
      remedy: 'Export it again.',
    });

  const strokes: Stroke[] = [];
  // A drawing's y points down the page.
  const place = (x: number, y: number) => outlinePoint(x, -y);
  const plain = path.abs().unshort().unarc().transform(transform);
  plain.iterate(([command, ...numbers], _, x, y) => {
    const values = command === 'H' ? [numbers[0], y] : command === 'V' ? [x, numbers[0]] : numbers;
    const controls = [place(x, y)];
    for (let i = 0; i < values.length; i += 2) controls.push(place(Number(values[i]), Number(values[i + 1])));
    if (command === 'M') return void strokes.push({ name, points: [controls[1]] });

    const stroke = strokes[strokes.length - 1];
    if (controls.length === 1) stroke.isClosed = true;
    else if (controls.length === 2) stroke.points.push(controls[1]);
    else
      for (let i = 1; i <= STEPS_PER_CURVE; i++) stroke.points.push(onBezier(controls, i / STEPS_PER_CURVE));
    enforceLimit('outlinePoints', stroke.points.length);
  });
  return strokes;
}

const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden/;

/** Illustrator hides a layer by giving it a class. */
function hiddenClassesIn(styleSheet: string): string[] {
  const selectors = styleSheet
    .split('}')
    .filter((rule) => HIDING.test(rule))
    .flatMap((rule) => rule.split('{')[0].split(','));
  return selectors.flatMap((selector) => /^\.([\w-]+)$/.exec(selector.trim())?.[1] ?? []);
}

function isHidden(element: XmlElement, hiddenClasses: ReadonlySet<string>): boolean {
  const value = (name: string) => element.attributes[name] ?? '';
  const style = `display:${value('display')};visibility:${value('visibility')};${value('style')}`;
  const classes = value('class').split(/\s/);
  return HIDING.test(style) || classes.some((name) => hiddenClasses.has(name));
}

/** A box, perhaps with slightly rounded corners, is a background or a frame. */
function isBox({ points }: Stroke): boolean {
  const { min, max } = boundsOf(points.map(([x, , z]) => [x, 0, z]));
  const boxArea = (max[0] - min[0]) * (max[2] - min[2]);
  return boxArea > 0 && Math.abs(loopArea(points)) > 0.98 * boxArea;
}

/** A `<use>` or a style may come before or after what it names, so the whole drawing is gathered first. */
function gather(text: string) {
  const children = new Map<XmlElement | undefined, XmlElement[]>();
  const byId = new Map<string | undefined, XmlElement>();
  const hiddenClasses = new Set<string>();
  let count = 0;
  walkXml(text, (element) => {
    enforceLimit('outlinePoints', ++count);
    addToGroup(children, element.parent, element);
    byId.set(element.attributes.id, element);
    if (element.name === 'style') for (const name of hiddenClassesIn(element.text)) hiddenClasses.add(name);
  });
  return { childrenOf: (parent?: XmlElement) => children.get(parent) ?? [], byId, hiddenClasses };
}

export function readSvg(text: string): Drawing {
  const { childrenOf, byId, hiddenClasses } = gather(text);
  const strokes: Stroke[] = [];
  // A <use> of a group of <use>s multiplies, so all that is drawn counts toward the limit.
  let amount = 0;

  function draw(element: XmlElement, outerTransform: string, depth: number, isUsed = false): void {
    enforceLimit('nesting', depth);
    enforceLimit('outlinePoints', ++amount);
    if (isHidden(element, hiddenClasses) || (!isUsed && undrawn.has(element.name))) return;

    const transform = `${outerTransform} ${element.attributes.transform ?? ''}`;
    if (element.name === 'use') {
      const link = element.attributes.href ?? element.attributes['xlink:href'] ?? '';
      const used = byId.get(link.slice(1));
      const shift = `translate(${sizeIn(element, 'x')} ${sizeIn(element, 'y')})`;
      return used && draw(used, `${transform} ${shift}`, depth + 1, true);
    }
    const data = pathDataOf(element);
    if (!data) return childrenOf(element).forEach((child) => draw(child, transform, depth + 1));
    const name = element.attributes['inkscape:label'] ?? element.attributes.id;
    for (const stroke of strokesOfPath(data, transform, name)) {
      strokes.push(stroke);
      amount += stroke.points.length;
    }
  }

  for (const root of childrenOf()) draw(root, '', 0);
  const shapes = strokes.filter((stroke) => !(stroke.isClosed && isBox(stroke)));
  return { strokes: shapes.length > 0 ? shapes : strokes, scale: 'none' };
}
