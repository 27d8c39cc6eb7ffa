import { pointOnLine } from '../../../src/engine/line-query.ts';
import { onGround, triangleAt } from '../../../src/engine/ground-query.ts';
import { groundTriangleColumns } from '../../../src/formats/viper/ground.ts';
import { quadtreeColumns } from '../../../src/formats/viper/solids.ts';
import { withQuadtree } from '../../../src/track/compile/quadtree.ts';
import { buildGround } from '../../../src/track/ground-tree/build.ts';
import { VERGE, track, trackFrom } from '../good.js';

const triangleNear = (mod, metres, right) => {
  const [x, , z] = mod.spot(metres, right);
  return triangleAt(mod.read('track.bpp'), x, z);
};

function answerInstead({ nodes }, right, wrong) {
  for (const slots of [nodes.lessTriangle, nodes.greaterTriangle])
    slots.set(slots.map((slot) => (slot === right ? wrong : slot)));
}

/** The tree gives another answer wherever it gave the triangle of the verge 400 m into the lap. */
const misanswered = (answerOf) =>
  track().edit('track.bpp', (ground, mod) => answerInstead(ground, triangleNear(mod, 400, 8), answerOf(mod)));

const bank = { corners: [50, 0, 0, 60, 2, 0, 50, 0, 10], surface: 10 };

const patch = [
  { corners: [50, 0, 0, 50.1, 0, 0, 50, 0, 0.1], surface: 10 },
  { corners: [50.1, 0, 0.1, 50.1, 0, 0, 50, 0, 0.1], surface: 16 },
];

/** A sound tree over other triangles. `change` maps each `{ corners, surface, near }` to none, one or more. */
export function reground(change) {
  const mod = track();
  const { vertices, surfaces } = mod.read('track.bpp').triangles;
  const spots = new Map();
  const triangles = [...surfaces].flatMap((surface, i) => {
    const corners = [...vertices.subarray(9 * i, 9 * i + 9)];
    const near = (metres, within) => {
      const [x, , z] = spots.get(metres) ?? spots.set(metres, mod.spot(metres)).get(metres);
      return Math.hypot(corners[0] - x, corners[2] - z) < within;
    };
    return change({ corners, surface, near, isLast: i === surfaces.length - 1 });
  });
  const mesh = {
    corners: Float32Array.from(triangles.flatMap(({ corners }) => corners)),
    surfaces: Int16Array.from(triangles, ({ surface }) => surface),
  };
  return mod.put('track.bpp', buildGround(mesh));
}

const lifted = (corners, metres) => corners.map((value, i) => value + (i % 3 === 1 ? metres : 0));
const resurfaced = (metres, within, surface) =>
  reground((triangle) => (triangle.near(metres, within) ? { ...triangle, surface } : triangle));

/** Eight faces of a spike, 5 m tall, in the infield. */
export const spike = Array.from({ length: 8 }, (_, i) => {
  const rim = (k) => [50 + Math.cos((k * Math.PI) / 4), 0, Math.sin((k * Math.PI) / 4)];
  return { corners: [50, 5, 0, ...rim(i), ...rim((i + 1) % 8)], surface: 10 };
});

/** The ground with copies of a triangle of the road, raised by `metres`, that the tree does not know of. */
function withCopies(count, metres) {
  return track().edit('track.bpp', (ground) => {
    const old = ground.triangles;
    const [first, road] = [old.surfaces.length, old.surfaces.indexOf(0)];
    ground.triangles = groundTriangleColumns.create(first + count);
    for (const [column, values] of Object.entries(old)) ground.triangles[column].set(values);
    for (let copy = first; copy < first + count; copy++) {
      ground.triangles.vertices.set(
        lifted([...old.vertices.subarray(9 * road, 9 * road + 9)], metres),
        9 * copy,
      );
      ground.triangles.normals.set(old.normals.subarray(3 * road, 3 * road + 3), 3 * copy);
      ground.triangles.offsets[copy] = old.offsets[road] - metres * old.normals[3 * road + 1];
    }
  });
}

/** Tilts a triangle to a slope of 4 in 3, about its first corner. */
function tilt({ normals, offsets, vertices }, triangle) {
  const corners = vertices.subarray(9 * triangle, 9 * triangle + 9);
  for (const at of [3, 6]) corners[at + 1] = corners[1] - (4 / 3) * (corners[at] - corners[0]);
  normals.set([0.8, 0.6, 0], 3 * triangle);
  offsets[triangle] = -0.8 * corners[0] - 0.6 * corners[1];
}

const wallOf = ({ solids }) => solids.find(({ kind }) => kind === 'box');
const wall = (fields) => track().edit('track.sol', (content) => Object.assign(wallOf(content), fields));

/** The track with a second wall, which nothing draws. */
export function withWall([x, y, z], halfExtents = [1, 1, 0.1]) {
  const mod = track();
  const content = mod.read('track.sol');
  const added = {
    ...wallOf(content),
    centre: [x, y + 1, z],
    halfExtents,
    largestHalfExtent: Math.max(...halfExtents),
  };
  return mod.put('track.sol', withQuadtree([...content.solids, added]));
}

const POST = [0.2, 1, 0.2];
function postAt(placeOf) {
  const mod = track();
  return onGround(mod.read('track.bpp'), placeOf(mod));
}

/** A quadtree from rows of first, end and children. */
function tree(content, index, rows) {
  const column = (i) => Uint16Array.from(rows, (row) => row[i]);
  const nodes = {
    ...quadtreeColumns.create(rows.length),
    first: column(0),
    end: column(1),
    children: column(2),
  };
  Object.assign(content, { index: Uint16Array.from(index), nodes });
}
const oneCell = (...index) =>
  track().edit('track.sol', (content) => tree(content, index, [[0, index.length, 0]]));

export const brokenCollision = {
  'ground/bad-link': () => track().edit('track.bpp', ({ nodes, root }) => (nodes.less[root] = 1e6)),
  'ground/shared-node': () =>
    track().edit('track.bpp', ({ nodes, root }) => (nodes.less[root] = nodes.greater[root])),
  'ground/bad-plane': () => track().edit('track.bpp', ({ triangles }) => (triangles.offsets[7] += 1)),
  'ground/contact-code': () =>
    track().edit('track.bpp', ({ triangles }, mod) => (triangles.surfaces[triangleNear(mod, 400, 8)] = 110)),
  'ground/many-triangles': () => withCopies(33_000, 0),
  'ground/hole': () => misanswered(() => -1),
  'ground/wrong-answer': () => misanswered((mod) => triangleNear(mod, 650, 8)),
  'ground/blurred-edge': () =>
    // Two small triangles in the infield, both answered with the first.
    reground((triangle) => (triangle.isLast ? [triangle, ...patch] : triangle)).edit(
      'track.bpp',
      (ground) => {
        const [first, second] = [50.025, 50.075].map((x) => triangleAt(ground, x, x - 50));
        answerInstead(ground, second, first);
      },
    ),
  'ground/two-levels': () => withCopies(1, 6),
  'ground/overlap': () =>
    withCopies(1, 0).edit('track.bpp', ({ triangles: { surfaces } }) => surfaces.fill(10, -1)),

  'road/hole': {
    make: () => reground((triangle) => (triangle.surface === 0 && triangle.near(400, 14) ? [] : triangle)),
    also: ['reset/blocked', 'lap/no-ground'],
  },
  'road/out-of-world': {
    make: () => reground((triangle) => ({ ...triangle, corners: lifted(triangle.corners, 3100) })),
    also: ['scenery/road-invisible'],
  },
  'road/step': () =>
    reground((triangle) =>
      triangle.near(400, 14) ? { ...triangle, corners: lifted(triangle.corners, 0.4) } : triangle,
    ),
  'objects/on-slope': () =>
    reground((triangle) => (triangle.isLast ? [triangle, bank] : triangle)).edit('track.obt', ({ rows }) =>
      rows.splice(3, 0, ['obj obstacle cube cone.mod 53,3:0 5']),
    ),
  'road/water': {
    make: () => resurfaced(400, 14, 14),
    also: ['reset/blocked', 'lap/off-road', 'lap/unfinished'],
  },
  'lap/off-road': { make: () => resurfaced(400, 20, 20), also: ['reset/off-road'] },
  'road/steep': {
    make: () => track().edit('track.bpp', (ground, mod) => tilt(ground.triangles, triangleNear(mod, 400, 0))),
    also: ['scenery/road-not-drawn', 'road/step', 'scenery/invisible-object'],
  },
  'grid/off-road': { make: () => resurfaced(-43, 20, 20), also: ['lap/off-road', 'reset/off-road'] },
  'scenery/invisible-object': () =>
    reground((triangle) => (triangle.isLast ? [triangle, ...spike] : triangle)),

  'solid/unknown-shape': () =>
    track().edit('track.sol', (content) =>
      Object.assign(wallOf(content), { kind: 'unknown', tag: '\0\0\0\0', shape: new Uint8Array(136) }),
    ),
  'solid/not-finite': () => wall({ centre: [NaN, 0, 0] }),
  'solid/bad-frame': () => wall({ halfExtents: [1, -1, 0.1] }),
  'solid/misshapen': () =>
    track().edit(
      'track.sol',
      ({ solids }) => (solids.find(({ kind }) => kind === 'tube').firstCapRadius = 0),
    ),
  'solid/bad-link': () => oneCell(0, 1, 2),
  'solid/hidden': () => oneCell(1),
  'solid/listed-twice': () => oneCell(0, 1, 0),
  'solid/found-late': {
    // The wall stands just east of x = 0, and is listed only in the eastern cells.
    make: () =>
      track().edit('track.sol', (content) => {
        wallOf(content).centre = [1.4, 1, VERGE[2]];
        const box = content.solids.indexOf(wallOf(content));
        tree(
          content,
          [1 - box, box],
          [
            [0, 1, 1],
            [0, 0, 0],
            [1, 2, 0],
            [0, 0, 0],
            [1, 2, 0],
          ],
        );
      }),
    also: ['scenery/invisible-boundary'],
  },
  'wobble/no-solid': () =>
    track().edit('track.sol', ({ solids }) => solids.forEach((solid) => (solid.wobbleId = -1))),

  'scenery/invisible-wall': () => withWall(track().spot(400, -7.5), [0.3, 1, 0.3]),
  'scenery/invisible-boundary': () => withWall([50, 0, 0]),
  'grid/blocked': {
    make: () => withWall(track().spot(-28, 4), [0.2, 1, 0.2]),
    also: ['scenery/invisible-wall', 'reset/blocked'],
  },
  'lap/hits-solid': () => {
    // The builder steers its lines round the sign, so the old line is put back.
    const line = track().read('default.ili');
    const foot = postAt(() => pointOnLine(line, { segment: 7, t: 0 }).position);
    return trackFrom(({ signs }) => (signs[0].foot = foot)).put('default.ili', line);
  },
  'ai/line-hits-solid': {
    make: () =>
      withWall(
        postAt((mod) => pointOnLine(mod.read('default.ili'), { segment: 7, t: 0 }).position),
        POST,
      ),
    also: ['scenery/invisible-wall', 'reset/blocked'],
  },
  'road/blocked': {
    make: () => withWall(track().spot(400), [8, 1, 8]),
    also: ['scenery/invisible-wall', 'reset/blocked', 'ai/line-hits-solid'],
  },
};
