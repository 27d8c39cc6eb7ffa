// Small models, made as an author would make them. All is in the game's frame.
import { newMaterial, newObject } from '../../src/media/parts.ts';
import { partOfTriangles, trianglesOfSolid } from '../../src/track/solids/shapes.ts';
import { standingBox } from '../../src/track/scenery/visuals.ts';

export const mesh = (name, triangles, material = newMaterial('Material'), changes = {}) =>
  newObject(name, [partOfTriangles(triangles, material)], changes);

/** Two triangles. The corners run clockwise as seen from the side that shows. */
export const quad = (a, b, c, d) => [
  [a, b, c],
  [a, c, d],
];

export const flipped = (triangles) => triangles.map(([a, b, c]) => [a, c, b]);

export const block = (foot, size, forward = [0, 0, 1]) => trianglesOfSolid(standingBox(foot, forward, size));

/** A rectangle of the plan in `cells` by `cells` quads, at a height or at `height(x, z)`. */
export function sheet([west, south, east, north], height = 0, cells = 1) {
  const at = (column, row) => {
    const [x, z] = [west + ((east - west) * column) / cells, south + ((north - south) * row) / cells];
    return [x, typeof height === 'number' ? height : height(x, z), z];
  };
  return Array.from({ length: cells * cells }, (_, cell) => {
    const [column, row] = [cell % cells, Math.floor(cell / cells)];
    return quad(at(column, row), at(column, row + 1), at(column + 1, row + 1), at(column + 1, row));
  }).flat();
}

export const OVAL = { radius: 50, halfStraight: 150, centreX: 40 };

/**
 * A clockwise stadium, off the origin, by the share of the lap. It starts at the west end of the north
 * straight, which runs along z = 50 from x = -110 to x = 190.
 */
export function oval(share) {
  const { radius, halfStraight, centreX } = OVAL;
  const half = 2 * halfStraight + Math.PI * radius;
  const metres = (((share % 1) + 1) % 1) * 2 * half;
  const [side, along] = metres < half ? [1, metres] : [-1, metres - half];
  const angle = Math.max(0, along - 2 * halfStraight) / radius;
  const x = Math.min(along, 2 * halfStraight) - halfStraight + radius * Math.sin(angle);
  return [centreX + side * x, 0, side * radius * Math.cos(angle)];
}

/** How far a point lies outside the middle of the oval's road. */
export function offOval([x, , z]) {
  return Math.hypot(Math.max(0, Math.abs(x - OVAL.centreX) - OVAL.halfStraight), z) - OVAL.radius;
}

/** A point `right` metres to the side of a path and `up` above it. */
export function beside(path, share, right, up = 0) {
  const [[x, y, z], ahead, behind] = [path(share), path(share + 1e-5), path(share - 1e-5)];
  const [dx, dz] = [ahead[0] - behind[0], ahead[2] - behind[2]];
  const length = Math.hypot(dx, dz);
  return [x + (right * dz) / length, y + up, z - (right * dx) / length];
}

/** A band between two edges, each `[right, up]`, along a path from share `from` to share `to`. */
export function band(path, leftEdge, rightEdge, { steps = 120, from = 0, to = 1 } = {}) {
  const at = (step, edge) => beside(path, from + ((to - from) * step) / steps, ...edge);
  return Array.from({ length: steps }, (_, step) =>
    quad(at(step, leftEdge), at(step + 1, leftEdge), at(step + 1, rightEdge), at(step, rightEdge)),
  ).flat();
}

export const road = (path = oval, width = 12, options = {}) => band(path, [-width / 2], [width / 2], options);

export const FIELD = [-200, -100, 280, 100];

/** A road on a field. */
export const plainCircuit = () => [mesh('Road', road()), mesh('Grass', sheet(FIELD, -0.05, 4))];
