// The text scene export of 3ds Max, which the old track tools took their centreline from.
import { parseDecimal } from '../../base/decimal.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { splitLines } from '../../base/text.ts';
import { column } from '../../geometry/polyline.ts';
import { rangeOf } from '../../geometry/series.ts';
import { type Drawing, type OutlinePoint, type Stroke, outlinePoint } from './drawing.ts';

function vertexOf(words: string[], line: number): OutlinePoint {
  // Max writes decimal commas on a system that uses them.
  const [x, y, z] = words.slice(1).map(parseDecimal);
  // Turned half round, as the old tools do, so that their meshes still fit the line.
  if (Number.isFinite(x + y + z)) return outlinePoint(-x, -y, z);
  throw new PaddockError('This vertex does not have an index and three numbers.', {
    code: 'outline/bad-number',
    line,
  });
}

function standsUpright({ points }: Stroke): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => rangeOf(column(points, axis)));
  return y > 0 && Math.min(x, z) < y / 2;
}

export function readAse(text: string, reporter: Reporter): Drawing {
  const strokes: Stroke[] = [];
  let name: string | undefined;
  splitLines(text).forEach((row, index) => {
    const [word, ...rest] = row.trim().split(/\s+/);
    const keyword = word.toUpperCase();
    if (keyword === '*NODE_NAME') name = rest.join(' ').replaceAll('"', '');
    const isVertex = keyword === '*SHAPE_VERTEX_KNOT' || keyword === '*SHAPE_VERTEX_INTERP';
    if (keyword === '*SHAPE_LINE' || (strokes.length === 0 && (isVertex || keyword === '*SHAPE_CLOSED')))
      strokes.push({ name, points: [] });
    if (keyword === '*SHAPE_CLOSED') strokes[strokes.length - 1].isClosed = true;
    if (isVertex) strokes[strokes.length - 1].points.push(vertexOf(rest, index + 1));
  });

  if (strokes.length === 0) {
    throw new PaddockError(`This has ${/\*GEOMOBJECT/i.test(text) ? 'meshes but ' : ''}no spline.`, {
      code: 'outline/no-line',
      remedy: 'In 3ds Max, draw the centreline as a line, and tick "Shapes" when you export.',
    });
  }
  if (strokes.every(standsUpright)) {
    throw new PaddockError('The spline stands upright, so it is no circuit when seen from above.', {
      code: 'outline/upright',
      remedy: 'Draw it in the Top viewport, or turn it so that Z is its height.',
    });
  }
  reporter.note("Took the file's units as metres, and turned it half round as the old track tools do.", {
    code: 'outline/units-assumed',
  });
  return { strokes, scale: 'metres' };
}
