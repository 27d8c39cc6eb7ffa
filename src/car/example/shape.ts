// The example car's body: cross-sections along z, with the nose at +z and the road at y = 0.
import { mix } from '../../geometry/scalar.ts';
import { type Vec3, lerp } from '../../geometry/vector.ts';

export const WHEELS = { z: 1.28, radius: 0.335, track: 1.58, width: 0.25 };
const ARCH_RADIUS = 0.385;
const FLOOR = 0.14;

/** z, then the half width, and the heights of the lower edge, the waist and the top. */
// prettier-ignore
const sections = [
  [ 2.16, 0.62, 0.24, 0.50, 0.52],
  [ 2.08, 0.76, 0.17, 0.58, 0.60],
  [ 1.88, 0.87, FLOOR, 0.68, 0.69],
  [ 1.55, 0.92, FLOOR, 0.79, 0.77],
  [ 1.20, 0.93, FLOOR, 0.84, 0.83],
  [ 0.62, 0.90, FLOOR, 0.83, 0.88],
  [ 0.30, 0.89, FLOOR, 0.83, 1.06],
  [ 0.00, 0.89, FLOOR, 0.83, 1.19],
  [-0.35, 0.90, FLOOR, 0.84, 1.23],
  [-0.75, 0.92, FLOOR, 0.87, 1.20],
  [-1.28, 0.95, FLOOR, 0.90, 1.06],
  [-1.75, 0.92, 0.17, 0.87, 0.91],
  [-2.02, 0.86, 0.24, 0.86, 0.90],
  [-2.12, 0.80, 0.30, 0.88, 0.93],
];

const archEdges = [-1, 1].flatMap((end) =>
  [-1, -0.92, -0.68, -0.36, 0, 0.36, 0.68, 0.92, 1].map((share) => end * WHEELS.z + share * ARCH_RADIUS),
);
const isClear = (z: number) => archEdges.every((edge) => Math.abs(edge - z) > 0.07);

/** Where the mesh has a row of vertices, from nose to tail. */
const stations = [...sections.map(([z]) => z).filter(isClear), ...archEdges].sort((a, b) => b - a);
export const ROWS = stations.length - 1;

/** The right half at `z`: seven points from the middle of the top to the lower edge, then two underneath. */
function halfSection(z: number): Vec3[] {
  const next = Math.max(
    1,
    sections.findIndex(([at]) => at <= z),
  );
  const [ahead, behind] = [sections[next - 1], sections[next]];
  const [, width, sill, waist, top] = ahead.map((value, i) =>
    mix(value, behind[i], (ahead[0] - z) / (ahead[0] - behind[0])),
  );
  const offAxle = Math.abs(Math.abs(z) - WHEELS.z);
  const edge =
    offAxle < 0.99 * ARCH_RADIUS ? WHEELS.radius + Math.sqrt(ARCH_RADIUS ** 2 - offAxle ** 2) : sill;
  const cabin = Math.max(0, top - waist - 0.04);
  const roof = 0.7 * width - 0.3 * cabin;
  const outline = [
    [0, top],
    [0.6 * roof, top - 0.012],
    [roof, top - 0.012 - 0.13 * cabin],
    [0.85 * width, waist],
    [0.96 * width, Math.max(edge + 0.03, waist - 0.07)],
    [width, Math.max(edge + 0.015, mix(sill, waist, 0.6))],
    [mix(0.95, 1, (edge - sill) / 0.6) * width, edge],
    [0.66 * width, edge],
    [0.66 * width, sill],
  ];
  return outline.map(([x, y]) => [x, y, z]);
}

const rows = stations.map(halfSection);

/** `step` counts points from the middle of the top, negative to the left; `along` is 0 at the nose. */
export function bodyPoint(step: number, along: number): Vec3 {
  const [row, point] = [
    Math.min(ROWS - 1, Math.floor(along * ROWS)),
    Math.min(7, Math.floor(Math.abs(step))),
  ];
  const [ahead, behind] = [rows[row], rows[row + 1]].map((half) =>
    lerp(half[point], half[point + 1], Math.abs(step) - point),
  );
  const [x, y, z] = lerp(ahead, behind, along * ROWS - row);
  return [step < 0 ? -x : x, y, z];
}
