import { formatNumber } from '../../src/base/words.ts';
import { groundNodeColumns } from '../../src/formats/viper/ground.ts';
import { readModel } from '../../src/media/model-file.ts';
import { readInput } from '../../src/node/files.ts';
import { sceneToGround } from '../../src/assets/ground.ts';
import { buildGround } from '../../src/track/ground-tree/build.ts';
import { lacksShared, samplePath } from '../../test/support/shared.js';
import { timeCall } from '../timing.js';

const LANE_EDGES = [-27, -7, -6, 6, 7, 27];

/** The kind of ground that vrmod was timed on: a hilly loop of road, kerbs and verges, ten triangles to 5 m. */
function ribbon(triangles) {
  const rows = triangles / 10;
  const size = (5 * rows) / 7;
  const point = (row, lane) => {
    const angle = (2 * Math.PI * (row % rows)) / rows;
    const radius = size * (1 + 0.2 * Math.cos(2 * angle) + 0.1 * Math.sin(5 * angle)) + LANE_EDGES[lane];
    return [radius * Math.cos(angle), 30 * Math.sin(3 * angle), radius * Math.sin(angle)];
  };
  const corners = new Float32Array(9 * triangles);
  for (let quad = 0; quad < triangles / 2; quad++) {
    const [row, lane] = [Math.floor(quad / 5), quad % 5];
    const [a, b, c, d] = [
      point(row, lane),
      point(row + 1, lane),
      point(row + 1, lane + 1),
      point(row, lane + 1),
    ];
    corners.set([a, b, c, a, c, d].flat(), 18 * quad);
  }
  return { corners, surfaces: new Int16Array(triangles) };
}

/** One round polygon, cut into slivers from a corner as exporters do. */
function fan(triangles) {
  const rim = (i) => {
    const angle = (2 * Math.PI * i) / (triangles + 2);
    return [500 * Math.cos(angle), 0, 500 * Math.sin(angle)];
  };
  const faces = Array.from({ length: triangles }, (_, i) => [rim(0), rim(i + 1), rim(i + 2)]);
  return { corners: Float32Array.from(faces.flat(2)), surfaces: new Int16Array(triangles) };
}

const depthOf = (nodes, node) =>
  node < 0 ? 0 : 1 + Math.max(depthOf(nodes, nodes.less[node]), depthOf(nodes, nodes.greater[node]));

async function row(job, mesh, repeats) {
  let ground;
  const seconds = await timeCall(() => (ground = buildGround(mesh)), repeats);
  const perTriangle = groundNodeColumns.count(ground.nodes) / mesh.surfaces.length;
  return {
    job,
    seconds,
    note: `${perTriangle.toFixed(2)} nodes per triangle, depth ${depthOf(ground.nodes, ground.root)}`,
  };
}

async function tenThousand() {
  if (lacksShared) return ribbon(10_000);
  return sceneToGround(await readModel(await readInput(samplePath('peer/collision-10000.obj'))));
}

export async function* measure({ scale }) {
  for (const [mesh, peerSeconds] of [
    [await tenThousand(), 15.08],
    [ribbon(2000), 2.63],
    [ribbon(20_000), 31.84],
  ]) {
    const job = `Ground tree, ${formatNumber(mesh.surfaces.length)} triangles`;
    yield { ...(await row(job, mesh, 7)), peerSeconds, targetSeconds: (peerSeconds * scale) / 100 };
  }
  yield row('Ground tree, 160,000 triangles', ribbon(160_000), 3);
  for (const slivers of [10_000, 100_000])
    yield row(`Ground tree, a fan of ${formatNumber(slivers)} slivers`, fan(slivers), 3);
}
