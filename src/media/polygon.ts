import earcut from 'earcut';
import { type Vec3, add, dot, faceNormal } from '../geometry/vector.ts';

/** Triangles that fill a polygon, concave or not, as places in its list of corners. They face the way it does. */
export function triangulated(corners: readonly Vec3[]): number[] {
  const fan = corners.slice(2).map((corner, index) => faceNormal(corners[0], corners[index + 1], corner));
  const normal = fan.reduce(add);
  if (fan.every((part) => dot(part, normal) >= 0))
    return fan.flatMap((_, index) => [0, index + 1, index + 2]);

  const sizes = normal.map(Math.abs);
  const flattest = sizes.indexOf(Math.max(...sizes));
  const order = earcut(corners.flatMap((corner) => [corner[(flattest + 1) % 3], corner[(flattest + 2) % 3]]));
  for (let at = 0; at < order.length; at += 3) {
    const [a, b, c] = order.slice(at, at + 3);
    if (dot(faceNormal(corners[a], corners[b], corners[c]), normal) < 0)
      [order[at + 1], order[at + 2]] = [c, b];
  }
  return order;
}

/** The triangles of a strip or a fan, as places in its list of vertices. Those that only join two strips are left out. */
export function stripTriangles(vertices: ArrayLike<number>, isFan = false): number[] {
  const places: number[] = [];
  for (let third = 2; third < vertices.length; third++) {
    const [first, second] = [isFan ? 0 : third - 2, third - 1];
    const [a, b, c] = [vertices[first], vertices[second], vertices[third]];
    if (a === b || b === c || a === c) continue;
    // Every other triangle of a strip is wound backwards.
    if (!isFan && third % 2 === 1) places.push(second, first, third);
    else places.push(first, second, third);
  }
  return places;
}
