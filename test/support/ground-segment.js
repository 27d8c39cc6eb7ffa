// The game's search for where a segment meets the ground, in float32 as it is there (docs/formats/viper-tracks.md).
import { lerp, dot, pointAt } from '../../src/geometry/vector.ts';

const single = Math.fround;
const MILLIMETRE = single(0.001);

const sideOf = (a, b, c, x, z) => single(single(single(b * z) + single(a * x)) + c);

function heightAbove({ triangles }, triangle, point) {
  return single(dot(pointAt(triangles.normals, triangle), point) + triangles.offsets[triangle]);
}

function coversInPlan({ triangles: { vertices } }, triangle, [x, , z]) {
  const sides = [0, 1, 2].map((corner) => {
    const from = pointAt(vertices, 3 * triangle + corner);
    const to = pointAt(vertices, 3 * triangle + ((corner + 1) % 3));
    return (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0]);
  });
  return sides.every((side) => side >= -0.0001) || sides.every((side) => side <= 0.0001);
}

function crossing(ground, triangle, start, end) {
  const startHeight = heightAbove(ground, triangle, start);
  const endHeight = heightAbove(ground, triangle, end);
  if (Math.abs(startHeight) < MILLIMETRE) return start;
  if (Math.abs(endHeight) < MILLIMETRE) return end;
  const drop = startHeight - endHeight;
  const share = startHeight / drop;
  return Math.abs(drop) >= MILLIMETRE && share >= -0.0001 && share <= 1.0001
    ? lerp(start, end, share)
    : undefined;
}

/** The first hit of a segment in the game's search order, which is not always the nearest. */
export function segmentOnGround(ground, start, end) {
  const { nodes } = ground;
  const sign = (node, [x, , z]) => {
    const side = sideOf(nodes.a[node], nodes.b[node], nodes.c[node], single(x), single(z));
    return Math.abs(side) < MILLIMETRE ? 0 : Math.sign(side);
  };
  const branch = (node, isGreater) =>
    isGreater
      ? { node: nodes.greater[node], triangle: nodes.greaterTriangle[node] }
      : { node: nodes.less[node], triangle: nodes.lessTriangle[node] };

  const pending = [{ node: ground.root, triangle: -1 }];
  // A sound tree has two branches to a node; the budget ends the search in one with a circle.
  for (let budget = 2 * nodes.a.length + 1, next; budget > 0 && (next = pending.pop()); budget--) {
    const { node, triangle } = next;
    if (node === -1) {
      const point = triangle >= 0 ? crossing(ground, triangle, start, end) : undefined;
      if (point && coversInPlan(ground, triangle, point)) return { triangle, point };
      continue;
    }
    const startIsGreater = sign(node, start) > 0;
    if (sign(node, end) !== (startIsGreater ? 1 : -1)) pending.push(branch(node, !startIsGreater));
    pending.push(branch(node, startIsGreater));
  }
  return undefined;
}
