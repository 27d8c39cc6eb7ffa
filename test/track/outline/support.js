// Outlines made from formulas, and measurements of the scenes built round them.
import { inputAmong } from '../../../src/base/files.ts';
import { seededRandom } from '../../../src/base/random.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';

/** Rows of east, north and any further values, from a function of the angle round the lap. */
export const traced = (count, at) => Array.from({ length: count }, (_, i) => at((2 * Math.PI * i) / count));

/** Lopsided, so that a mirror image would not match. */
export const kidney = (angle) => [
  420 * Math.cos(angle) + 40 * Math.sin(2 * angle),
  230 * Math.sin(angle) + 110 * Math.cos(2 * angle) * Math.sin(angle) + 60 * Math.cos(2 * angle),
];

/** Two straights `apart` metres from centre to centre, joined by half circles. */
export function paperclip(apart, heightAt = () => 0, length = 400) {
  const half = [
    ...Array.from({ length: length / 4 }, (_, i) => [4 * i - length / 2, -apart / 2]),
    ...traced(24, (angle) => [
      length / 2 + (apart / 2) * Math.sin(angle),
      (-apart / 2) * Math.cos(angle),
    ]).slice(0, 12),
  ];
  const lap = [...half, ...half.map(([east, north]) => [-east, -north])];
  return lap.map((place, i) => [...place, heightAt((2 * Math.PI * i) / lap.length)]);
}

/** Adds roughly normal errors with this standard deviation to every value. */
export function shaken(rows, metres, seed = 1) {
  const random = seededRandom(seed);
  return rows.map((row) => row.map((value) => value + 2 * metres * (random() + random() + random() - 1.5)));
}

export const csvOf = (rows) =>
  [['x', 'y', 'height', 'width'].slice(0, rows[0].length), ...rows].map((row) => row.join(',')).join('\n');

export async function sceneOf(rows, settings = {}, reporter = listener()) {
  const { beside } = inputAmong(textFile('', ''), [textFile('lap.csv', csvOf(rows))]);
  return projectScene({ formatVersion: 1, source: 'lap.csv', ...settings }, beside, reporter);
}

export function distanceToLoop([x, z], loop) {
  let least = Infinity;
  loop.forEach(([ax, az], i) => {
    const [dx, dz] = [loop[(i + 1) % loop.length][0] - ax, loop[(i + 1) % loop.length][1] - az];
    const share = Math.min(1, Math.max(0, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz || 1)));
    least = Math.min(least, (x - ax - share * dx) ** 2 + (z - az - share * dz) ** 2);
  });
  return Math.sqrt(least);
}

export function trianglesOf({ corners, surfaces }) {
  return Array.from(surfaces, (surface, i) => {
    const [a, b, c] = [0, 3, 6].map((at) => [...corners.subarray(9 * i + at, 9 * i + at + 3)]);
    const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    return {
      surface,
      points: [a, b, c],
      normal,
      area: normal[1] / 2,
      slope: Math.hypot(normal[0], normal[2]) / normal[1],
    };
  });
}

/** Finds the ground under a place by testing triangles, with none of the code under test. */
export function groundFinder(ground) {
  const CELL = 16;
  const cells = new Map();
  for (const triangle of trianglesOf(ground)) {
    const [east, north] = [0, 2].map((axis) =>
      triangle.points.map((point) => Math.floor(point[axis] / CELL)),
    );
    for (let x = Math.min(...east); x <= Math.max(...east); x++)
      for (let z = Math.min(...north); z <= Math.max(...north); z++)
        cells.set(1000 * x + z, [...(cells.get(1000 * x + z) ?? []), triangle]);
  }
  return (x, z) => {
    const holds = ({ points }) =>
      points.every((a, i) => {
        const b = points[(i + 1) % 3];
        return (b[0] - a[0]) * (z - a[2]) - (b[2] - a[2]) * (x - a[0]) <= 1e-9;
      });
    const { surface, normal, points } = cells
      .get(1000 * Math.floor(x / CELL) + Math.floor(z / CELL))
      .find(holds);
    const [[ax, ay, az]] = points;
    return { surface, height: ay - (normal[0] * (x - ax) + normal[2] * (z - az)) / normal[1] };
  };
}

/** The place a share of the way from the middle of the road (0) to its right edge (1). */
export function acrossRoad(centreline, i, share) {
  const [before, here, after] = [i - 1, i, i + 1].map((k) => centreline.at(k % centreline.length));
  const [east, north] = [0, 2].map((axis) => after.position[axis] - before.position[axis]);
  const reach = (share * here.width) / 2 / Math.hypot(east, north);
  return [here.position[0] + north * reach, here.position[2] - east * reach];
}

/** Drives three lanes of the road: how much of it is not road, and the sharpest change of grade in 2 m. */
export function rideOf({ ground, centreline }) {
  const groundAt = groundFinder(ground);
  const ride = { offRoad: 0, jolt: 0, joltMetres: 0 };
  for (const share of [-0.7, 0, 0.7]) {
    const places = centreline.map((_, i) => acrossRoad(centreline, i, share));
    const spots = places.map(([x, z]) => groundAt(x, z));
    ride.offRoad += spots.filter(({ surface }) => surface !== 0).length;
    const grades = spots.map(({ height }, i) => {
      const [x, z] = places.at(i - 1);
      return (height - spots.at(i - 1).height) / Math.max(1, Math.hypot(places[i][0] - x, places[i][1] - z));
    });
    grades.forEach((grade, i) => {
      const jolt = Math.abs(grade - grades.at(i - 1));
      if (jolt > ride.jolt) Object.assign(ride, { jolt, joltMetres: 2 * i });
    });
  }
  return ride;
}

/** The least distance in plan view from any box to the road's edge. */
export function solidClearance({ solids, centreline }) {
  let least = Infinity;
  for (const { centre, axes, halfExtents } of solids.filter(({ kind }) => kind === 'box')) {
    // Seen from above. A box on a slope leans, and its height then adds to its length.
    const [east, , north] = axes[0];
    const inPlan = (k) => halfExtents[k] * Math.hypot(axes[k][0], axes[k][2]);
    for (const { position, width } of centreline) {
      const [x, z] = [position[0] - centre[0], position[2] - centre[2]];
      const across = Math.max(0, Math.abs(x * east + z * north) - inPlan(0));
      const along = Math.max(0, Math.abs(x * north - z * east) - inPlan(1) - inPlan(2));
      if (Math.abs(position[0] - centre[0]) < 60)
        least = Math.min(least, Math.hypot(across, along) - width / 2);
    }
  }
  return least;
}

/** How far a car that leaves the road square-on gets before it meets a box. */
export function metresToWall({ solids, centreline }, i, side) {
  const boxes = solids.filter(({ kind }) => kind === 'box');
  const [middle, edge] = [0, side].map((share) => acrossRoad(centreline, i, share));
  const half = centreline[i].width / 2;
  const reaches = boxes.map(({ centre, axes: [right, , forward], halfExtents }) => {
    const along = (axis, [x, z]) => (x - centre[0]) * axis[0] + (z - centre[2]) * axis[2];
    const share = along(right, middle) / (along(right, middle) - along(right, edge));
    const hit = middle.map((value, k) => value + share * (edge[k] - value));
    return share > 0 && Math.abs(along(forward, hit)) <= halfExtents[2] ? (share - 1) * half : Infinity;
  });
  return Math.min(...reaches);
}

export const meshOf = ({ visuals }, texture) => visuals.find((visual) => visual.texture === texture);
