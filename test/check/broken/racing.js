import { gridSlots } from '../../../src/engine/grid.ts';
import { track } from '../good.js';

const nodesOf = (member, change) => track().edit(member, ({ nodes }) => nodes.forEach(change));
const nodeOf = (member, fields) => track().edit(member, ({ nodes }) => Object.assign(nodes[20], fields));
const atSpeed = (speed) => nodesOf('default.ili', (node) => (node.speed = speed));
const objects = (change) => track().edit('track.obt', ({ rows }) => change(rows));
const withRows = (text, count = 1) => objects((rows) => rows.splice(3, 0, ...new Array(count).fill([text])));
const withoutRows = (word) =>
  track().edit('track.obt', (table) => (table.rows = table.rows.filter(([text]) => !text.includes(word))));
const cameras = (change) => track().edit('camera.tab', ({ rows }) => change(rows));

const withSpeeds = (line, speed) => ({ ...line, nodes: line.nodes.map((node) => ({ ...node, speed })) });

function floodAround({ vertices, surfaces }, [x, , z]) {
  surfaces.forEach(
    (_, i) => Math.hypot(vertices[9 * i] - x, vertices[9 * i + 2] - z) < 70 && (surfaces[i] = 14),
  );
}

function remeasure(nodes) {
  let distance = 0;
  nodes.forEach((node, i) => {
    const next = nodes[(i + 1) % nodes.length];
    Object.assign(node, { distance, segmentLength: Math.hypot(next.x - node.x, next.z - node.z) });
    distance += node.segmentLength;
  });
}

/** Leans each tangent toward a point, so that the point is ahead of every node and no segment ends beyond it. */
const leanToward = (x, z) => (node) => {
  const size = Math.hypot(node.x - x, node.z - z) / node.segmentLength;
  const [east, north] = [(node.x - x) / size, (node.z - z) / size];
  Object.assign(node, { tangentX: -north - east / 1000, tangentZ: east - north / 1000 });
};

function barelyClaimed({ nodes }) {
  nodes.forEach(leanToward(0, 0));
  const { x, z } = nodes[1];
  Object.assign(nodes[1], { tangentX: (x * 3e-6 - z) / 16, tangentZ: (x + z * 3e-6) / 16 });
}

function slotUnclaimed({ nodes }, mod) {
  nodes.forEach(leanToward(...gridSlots(mod.read('track.ild'))[0].position));
}

const coneScaled = (factors) =>
  track().edit('cone.mod', ({ vertices: { positions } }) =>
    positions.forEach((_, at) => (positions[at] *= factors[at % 3])),
  );

export const brokenRacing = {
  'track/member-missing': () => track().remove('track.sol'),
  'track/line-missing': () => track().remove('default.ili'),
  'track/world-plane-missing': () => track().remove('track.bsp'),
  'track/world-plane': () => track().edit('track.bsp', { triangleOffset: 0 }),
  'track/ai-setup-missing': () => track().remove('aidef.ccs'),
  'track/extra-missing': () => track().remove('Trackmap.stp'),

  'line/backward-tangent': {
    make: () =>
      track().edit('track.ild', ({ nodes }) => {
        nodes[20].tangentX *= -1;
        nodes[20].tangentZ *= -1;
      }),
    also: ['ai/wrong-offset'],
  },
  'line/node-count': () => track().edit('default.ili', { nodes: [] }),
  'line/bad-node': () => nodeOf('default.ili', { segmentLength: 0 }),
  'line/out-of-world': () => nodesOf('default.ili', (node) => (node.x += 4900)).named('lines.res'),
  'line/wrong-distance': () => nodeOf('default.ili', { distance: 0 }),
  'line/stale-length': () =>
    nodesOf('default.ili', (node) =>
      Object.assign(node, { segmentLength: 1.5 * node.segmentLength, distance: 1.5 * node.distance }),
    ),
  'line/uneven': () =>
    track().edit('track.ild', ({ nodes }) => {
      nodes.splice(41, 3);
      remeasure(nodes);
    }),
  'line/sectors': () => nodesOf('track.ild', (node) => (node.sector = 1)),
  'line/point-to-point': () =>
    nodesOf(
      'track.ild',
      (node, i, all) =>
        (node.sector = 1 + ([0.35, 0.5, 0.65].filter((share) => i >= share * all.length).length % 2)),
    ),
  'line/too-many-sectors': () => nodesOf('track.ild', (node, i) => (node.sector += i < 55 ? 0 : 1)),
  'line/origin-unclaimed': () => nodesOf('track.ild', leanToward(0, 0)),
  'line/origin-marginal': () => track().edit('track.ild', barelyClaimed),
  'line/corridor-negative': () => nodesOf('track.ild', (node) => (node.width = -20_000)),
  'line/corridor-narrow': () => nodesOf('track.ild', (node) => (node.width = 4)),

  'ai/no-speed': () => nodeOf('default.ili', { speed: 0 }),
  'ai/too-fast': { make: () => atSpeed(50), also: ['lap/no-ground', 'lap/off-road'] },
  'ai/too-slow': { make: () => atSpeed(0.5), also: ['lap/loses-control'] },
  'ai/no-braking-ramp': () =>
    nodeOf('default.ili', { speed: 50 }).edit('default.ili', ({ nodes }) => (nodes[21].speed = 10)),
  'ai/nodes-too-close': () => track().put('default.ili', withSpeeds(track().read('track.ild'), 20)),
  'ai/no-apexes': () => nodesOf('default.ili', (node) => (node.toApex = 0)),
  'ai/wrong-offset': () => nodesOf('default.ili', (node) => (node.offset = 0)),
  'ai/line-off-road': {
    make: () => nodesOf('default.ili', (node) => (node.x += 30)),
    also: ['ai/wrong-offset'],
  },
  'ai/wrong-direction': {
    make: () => track().put('rdefault.ili', track().read('default.ili')),
    also: ['ai/wrong-offset'],
  },
  'lap/unfinished': {
    make: () => track().edit('track.bpp', ({ triangles }) => floodAround(triangles, track().spot(400))),
    also: ['road/water', 'reset/blocked', 'lap/off-road'],
  },
  'lap/loses-control': { make: () => atSpeed(0.5), also: ['ai/too-slow'] },
  'lap/no-ground': { make: () => atSpeed(50), also: ['ai/too-fast', 'lap/off-road'] },

  'grid/outside-last-sector': () =>
    nodesOf('track.ild', (node, i, all) => (node.sector = i < all.length - 10 ? 1 : 2)),
  'grid/short-stage': () => nodesOf('track.ild', (node) => (node.sector = node.distance < 200 ? 1 : 2)),
  'grid/unclaimed': {
    make: () => track().edit('default.ili', slotUnclaimed),
    also: ['ai/too-fast', 'lap/unfinished', 'lap/off-road', 'lap/loses-control', 'line/backward-tangent'],
  },
  'reset/off-road': () => nodeOf('track.ild', { width: 19 }),
  'reset/blocked': () => nodeOf('track.ild', { width: 40 }),

  'objects/no-checkpoint': () => withoutRows('checkpoint'),
  'objects/unknown-shape': () => withRows('obj obstacle cone cone.mod 30,109:0 5'),
  'objects/text-too-long': () => withRows(`obj checkpoint ${'n'.repeat(32)} 0,0 1,1`),
  'objects/weightless': () => withRows('obj obstacle cube cone.mod 30,109:0 0'),
  'objects/row-skipped': () => withRows('obj obstacle cube cone.mod 30,109'),
  'objects/model-missing': () => track().remove('cone.mod'),
  'objects/no-ground': () => withRows('obj obstacle cube cone.mod -30,-20:0 5'),
  'lap/hits-obstacle': () => {
    const { x, z } = track().read('default.ili').nodes[20];
    return withRows(`obj obstacle cube cone.mod ${x},${z}:0 5`);
  },
  'budget/objects': {
    make: () => withRows('obj obstacle cube cone.mod 30,109:0 5', 495),
    also: ['budget/replay'],
  },
  'budget/objects-tight': {
    make: () => withRows('obj obstacle cube cone.mod 30,109:0 5', 480),
    also: ['budget/replay'],
  },
  'budget/replay': () => withRows('obj obstacle cube cone.mod 30,109:0 5', 32),
  'budget/replay-tight': () => withRows('obj obstacle cube cone.mod 30,109:0 5', 12),
  'objects/flat': () => coneScaled([1, 1, 0]),
  'objects/too-wide': () => coneScaled([4, 1, 1]),
  'wobble/id': () => withRows('obj wobble pole 512'),
  'wobble/no-row': () => withoutRows('wobble'),

  'camera/too-many': () => cameras((rows) => rows.push(...new Array(33 - rows.length).fill(rows[1]))),
  'camera/columns': () =>
    track().edit('camera.tab', ({ rows, columnWidths }) =>
      [columnWidths, ...rows].forEach((cells) => cells.splice(4)),
    ),
  'camera/unknown-type': () => cameras((rows) => (rows[1][0] = 'crane')),
  'camera/none-for-tv': () => cameras((rows) => rows.splice(1)),
  'camera/underground': () => cameras((rows) => rows[1].splice(1, 3, '30', '-9', '100')),
};
