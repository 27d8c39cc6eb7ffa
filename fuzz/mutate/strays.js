// One number, or one whole object, at a size that is far out. Work that grows with a distance shows at once.
import { groupBy } from '../../src/base/collections.ts';

export const STRAY_SIZES = [1e3, -4e3, 1e4, 1e5, 1e6, 1e30, 1e-30, NaN];

const NUMBER = /(?<![\w.#])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/g;

/** The indices of the lines under each heading that differ only in their numbers, as an object's vertices do. */
function kindsOf(lines) {
  let heading = 0;
  const kinds = groupBy([...lines.keys()], (at) => {
    const shape = lines[at].replace(NUMBER, '#');
    if (shape !== lines[at]) return `${heading} ${shape}`;
    heading = at;
    return undefined;
  });
  kinds.delete(undefined);
  return [...kinds.values()].map((kind) => new Set(kind));
}

/** Functions from a size to the text: with one number of a kind of line at that size, or all of them scaled by it. */
export function straysOf(text) {
  const lines = text.split('\n');
  const changed = (chosen, change) =>
    lines.map((line, at) => (chosen.has(at) ? line.replace(NUMBER, change) : line)).join('\n');
  return kindsOf(lines).flatMap((kind) => {
    const [first] = kind;
    const withOneAt = (index) => (size) =>
      changed(new Set([first]), (old, at) => (at === index ? size : old));
    const singles = Array.from(lines[first].matchAll(NUMBER), ({ index }) => withOneAt(index));
    return [...singles, (size) => changed(kind, (old) => old * size)];
  });
}
