import svgpath from 'svgpath';
import { addToGroup } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { loopArea } from '../../geometry/polyline.ts';
import { onBezier } from '../../geometry/spline.ts';
import { boundsOf } from '../../geometry/vector.ts';
import { type Drawing, type Stroke, outlinePoint } from './drawing.ts';
import { aboutOrigin, fromCss, viewportOf } from './svg-transforms.ts';
import { type XmlElement, walkXml } from '../../base/xml.ts';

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

type Style = Partial<Record<string, string>>;

const declarationsIn = (text = ''): Style =>
  Object.fromEntries(
    Array.from(text.matchAll(/([\w-]+)\s*:([^;!]*)/g), ([, name, value]) => [name, value.trim()]),
  );

/** Adds the rules for a single tag, class or id. Illustrator hides a layer by giving it a class. */
function addRules(styleSheet: string, bySelector: Map<string, Style>): void {
  for (const rule of styleSheet.split('}')) {
    const [selectors, body] = rule.split('{');
    for (const selector of selectors.split(',').map((each) => each.trim()))
      bySelector.set(selector, { ...bySelector.get(selector), ...declarationsIn(body) });
  }
}

/** An element's CSS, with later sources winning over earlier ones. */
function styleOf({ name, attributes }: XmlElement, bySelector: ReadonlyMap<string, Style>): Style {
  const classes = (attributes.class ?? '').split(/\s+/).map((each) => `.${each}`);
  const ruled = [name, ...classes, `#${attributes.id}`].map((selector) => bySelector.get(selector));
  return Object.assign({}, ...ruled, declarationsIn(attributes.style)) as Style;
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
  const rules = new Map<string, Style>();
  let count = 0;
  walkXml(text, (element) => {
    enforceLimit('outlinePoints', ++count);
    addToGroup(children, element.parent, element);
    byId.set(element.attributes.id, element);
    if (element.name === 'style') addRules(element.text, rules);
  });
  return { childrenOf: (parent?: XmlElement) => children.get(parent) ?? [], byId, rules };
}

export function readSvg(text: string): Drawing {
  const { childrenOf, byId, rules } = gather(text);
  const strokes: Stroke[] = [];
  // A <use> of a group of <use>s multiplies, so all that is drawn counts toward the limit.
  let amount = 0;

  /** `use` is the element that draws this one by reference. */
  function draw(
    element: XmlElement,
    outer: { transform: string; size: number[] },
    depth: number,
    use?: XmlElement,
  ): void {
    enforceLimit('nesting', depth);
    enforceLimit('outlinePoints', ++amount);
    const { attributes } = element;
    const style = styleOf(element, rules);
    const { display, visibility, 'transform-origin': origin } = { ...attributes, ...style };
    if (display === 'none' || visibility === 'hidden' || (!use && undrawn.has(element.name))) return;

    const own = style.transform ? fromCss(style.transform) : (attributes.transform ?? '');
    const isViewport = element.name === 'svg' || element.name === 'symbol';
    const shift =
      isViewport || element.name === 'use'
        ? `translate(${sizeIn(element, 'x')} ${sizeIn(element, 'y')})`
        : '';
    const viewport = isViewport ? viewportOf({ ...attributes, ...use?.attributes }, outer.size) : undefined;
    const transform = [
      outer.transform,
      origin ? aboutOrigin(own, origin, outer.size) : own,
      shift,
      viewport?.transform,
    ].join(' ');
    const inner = { transform, size: viewport?.size ?? outer.size };
    if (element.name === 'use') {
      const used = byId.get((attributes.href ?? attributes['xlink:href'] ?? '').slice(1));
      return used && draw(used, inner, depth + 1, element);
    }
    const data = pathDataOf(element);
    if (!data) return childrenOf(element).forEach((child) => draw(child, inner, depth + 1));
    const name = element.attributes['inkscape:label'] ?? element.attributes.id;
    for (const stroke of strokesOfPath(data, transform, name)) {
      strokes.push(stroke);
      amount += stroke.points.length;
    }
  }

  for (const root of childrenOf()) draw(root, { transform: '', size: [] }, 0);
  const shapes = strokes.filter((stroke) => !(stroke.isClosed && isBox(stroke)));
  return { strokes: shapes.length > 0 ? shapes : strokes, scale: 'none' };
}
