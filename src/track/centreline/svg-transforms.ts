// What moves an SVG element besides its `transform` attribute: CSS, and the viewport of an <svg> or a <symbol>.
import { degrees } from '../../geometry/scalar.ts';
import type { XmlElement } from '../../base/xml.ts';

/** What turns each unit into pixels or degrees. */
// prettier-ignore
const UNITS: Partial<Record<string, number>> = {
  in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 4 / 3, pc: 16, rad: degrees(1), grad: 0.9, turn: 360,
};

function parseLength(text = ''): number {
  const [, number, unit] = /^\s*([-+]?[\d.]+(?:e[-+]?\d+)?)([a-z%]*)/i.exec(text) ?? [];
  return unit === '%' ? NaN : Number(number) * (UNITS[unit?.toLowerCase()] ?? 1);
}

/** A CSS transform in the attribute's syntax, which has no units and no functions for one axis. */
export function fromCss(transform: string): string {
  return Array.from(transform.matchAll(/(\w+)\(([^)]*)\)/g), ([, name, list]) => {
    const values = list.split(',').map((value) => parseLength(value) || 0);
    const [first] = values;
    const rewritten: Partial<Record<string, string>> = {
      scalex: `scale(${first} 1)`,
      scaley: `scale(1 ${first})`,
      translatex: `translate(${first} 0)`,
      translatey: `translate(0 ${first})`,
      translate3d: `translate(${first} ${values[1]})`,
      rotatez: `rotate(${first})`,
      // Seen from the front, a turn about an axis of the page squeezes the other.
      rotatex: `scale(1 ${Math.cos(first / degrees(1))})`,
      rotatey: `scale(${Math.cos(first / degrees(1))} 1)`,
    };
    return rewritten[name.toLowerCase()] ?? `${name}(${values.join(' ')})`;
  }).join(' ');
}

/** `transform` about a `transform-origin`, whose shares and keywords are of a viewport of `size`. */
export function aboutOrigin(transform: string, origin: string, size: readonly number[]): string {
  const KEYWORDS: Partial<Record<string, number>> = { left: 0, top: 0, center: 50, right: 100, bottom: 100 };
  const [first, second = 'center'] = origin.trim().split(/\s+/);
  const words = /top|bottom/.test(first) || /left|right/.test(second) ? [second, first] : [first, second];
  const [x, y] = words.map((word, axis) => {
    const percent = KEYWORDS[word] ?? (word.endsWith('%') ? parseFloat(word) : undefined);
    return (percent === undefined ? parseLength(word) : (percent * size[axis]) / 100) || 0;
  });
  return `translate(${x} ${y}) ${transform} translate(${-x} ${-y})`;
}

/** How an element fits its `viewBox` into its width and height, and the size of what it holds. */
export function viewportOf(attributes: XmlElement['attributes'], outer: readonly number[]) {
  const box =
    attributes.viewBox
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  const hasBox = box[2] > 0 && box[3] > 0;
  const size = [attributes.width, attributes.height].map(
    (side, axis) => parseLength(side) || outer[axis] || box[2 + axis],
  );
  if (!hasBox) return { transform: '', size };
  const fit = attributes.preserveAspectRatio ?? '';
  const stretches = size.map((side, axis) => side / box[2 + axis]);
  const even = (fit.includes('slice') ? Math.max : Math.min)(...stretches);
  const scales = fit.includes('none') ? stretches : [even, even];
  const shifts = ['x', 'Y'].map((letter, axis) => {
    const share = fit.includes(`${letter}Min`) ? 0 : fit.includes(`${letter}Max`) ? 1 : 0.5;
    return share * (size[axis] - scales[axis] * box[2 + axis]) - scales[axis] * box[axis];
  });
  return { transform: `translate(${shifts.join(' ')}) scale(${scales.join(' ')})`, size: box.slice(2) };
}
