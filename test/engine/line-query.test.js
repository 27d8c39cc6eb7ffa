import { describe, expect, it } from 'vitest';
import { gridSlots, recoveryOffset, resetMetres, resetPoint } from '../../src/engine/grid.ts';
import { besideLine, claimMargin, claims, pointOnLine, reversedLine } from '../../src/engine/line-query.ts';
import { lineThrough } from '../../src/track/lines/nodes.ts';

/** A 1,000 x 100 m rectangle driven anticlockwise, with node 0 at the origin, heading east. */
function rectangle() {
  const side = (count, place) => Array.from({ length: count }, (_, i) => place(10 * i));
  const line = lineThrough([
    ...side(50, (m) => [m, 0]),
    ...side(10, (m) => [500, m]),
    ...side(100, (m) => [500 - m, 100]),
    ...side(10, (m) => [-500, 100 - m]),
    ...side(50, (m) => [m - 500, 0]),
  ]);
  for (const node of line.nodes) Object.assign(node, { width: 12, sector: node.index < 30 ? 1 : 2 });
  return line;
}

const near = (...values) => values.map((value) => expect.closeTo(value, 3));

describe('claims', () => {
  it('ignore how far a point is to the side', () => {
    expect(claims(rectangle(), 0, 4, -900)).toBe(true);
    expect(claims(rectangle(), 1, 4, 0)).toBe(false);
  });

  it('fail exactly on a node boundary', () => {
    expect(claimMargin(rectangle(), 0, -1)).toBe(0);
    expect(claimMargin(rectangle(), 3, -1)).toBeCloseTo(3);
  });
});

it('puts the grid behind the line, the first car on the right', () => {
  const [first, second] = gridSlots(rectangle());
  expect([first.position, second.position]).toEqual([near(-28, -4), near(-43, 4)]);
  expect(gridSlots(reversedLine(rectangle()))[0]).toEqual({ position: near(28, 4), heading: near(-1, 0) });
});

it('resets a car 2.5 m from the left edge', () => {
  expect(resetPoint(rectangle(), { segment: 2, t: 0.5 }).position).toEqual(near(25, 3.5));
});

it('renumbers the sectors of a reversed line from its start', () => {
  const sectors = reversedLine(rectangle()).nodes.map(({ sector }) => sector);
  expect([sectors[0], sectors.indexOf(2), sectors.at(-1)]).toEqual([1, 190, 2]);
});

it('lets a car recover on either side, 5 m from the edge', () => {
  const point = pointOnLine(rectangle(), { segment: 2, t: 0.5 });
  const points = [-1, 1].map((side) => besideLine(point, side * recoveryOffset(rectangle().nodes[2])));
  expect(points).toEqual([near(25, 1), near(25, -1)]);
});

it('moves a reset back, 7 m at a time, until it is clear of the last ones', () => {
  expect([resetMetres(100, [120], 900), resetMetres(100, [103, 90], 900), resetMetres(4, [2], 900)]).toEqual([
    100, 79, 893,
  ]);
});
