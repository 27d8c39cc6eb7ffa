import { litVertexColumns } from '../../../src/formats/viper/graphics.ts';
import { textureFormat } from '../../../src/formats/viper/texture.ts';
import { board, body, texture, track } from '../good.js';

const graphics = (change) => track().edit('track.grf', ({ nodes }) => change(nodes));
const first = (nodes, kind) => nodes.find((node) => node.kind === kind);
const wobbleModel = (fields) => graphics((nodes) => Object.assign(first(nodes, 'placed'), fields));

/** Hangs a chain of nodes under the root. With a `parent`, they hang under that, and it under the root. */
export function hang(nodes, chain, parent) {
  if (parent) hang(nodes, [{ ...parent, child: -1 }]);
  const above = parent ? nodes.at(-1) : nodes[0];
  for (const node of chain) above.child = nodes.push({ child: -1, ...node, sibling: above.child }) - 1;
}

const copies = (nodes, count, fields) =>
  Array.from({ length: count }, (_, i) => ({ ...first(nodes, 'placed'), kind: 'mesh', ...fields?.(i) }));
const band = (near, far) => ({ kind: 'band', centre: [0, 0, 0], near, far });
const sphere = (centre, radius) => ({ kind: 'sphere', culls: 1, unread: new Uint8Array(3), centre, radius });

/** The track with further textures, each on a mesh of its own. */
export function withTextures(count) {
  const names = Array.from({ length: count }, (_, i) => `extra${i}.tex`);
  return graphics((nodes) => {
    const [material] = first(nodes, 'placed').materials;
    hang(
      nodes,
      copies(nodes, count, (i) => ({ materials: [{ ...material, texture: names[i] }] })),
    );
  }).add(...names.map((name) => textureFormat.toMember(name, texture())));
}

/** A mesh node of `side` x `side` vertices, in the infield. */
function sheet(side) {
  const mesh = body('lawn.tex', side);
  const vertices = {
    ...litVertexColumns.create(side * side),
    positions: mesh.vertices.positions,
    uvs: mesh.vertices.uvs,
  };
  return { ...mesh, kind: 'mesh', modelHandle: -1, vertices };
}

const withRoadDrawnLower = (isThere) =>
  graphics((nodes) => {
    for (const { positions } of nodes.flatMap((node) => (node.kind === 'mesh' ? node.vertices : []))) {
      for (let at = 0; at < positions.length; at += 3)
        if (isThere(positions[at]) && positions[at] < 227) positions[at + 1] -= 1;
    }
  });

export const brokenGraphics = {
  'graphics/too-many-vertices': () => graphics((nodes) => hang(nodes, [sheet(40)])),
  'graphics/shared-node': () =>
    graphics((nodes) => (nodes.findLast((node) => node.sibling === -1).sibling = 1)),
  'graphics/not-finite': () =>
    track().edit('track.grf', ({ nodes }) => (nodes.find(({ kind }) => kind === 'sphere').radius = NaN)),
  'graphics/mode': () => graphics((nodes) => hang(nodes, [{ ...first(nodes, 'placed'), mode: 3 }])),
  'graphics/wobble-id': () => graphics((nodes) => hang(nodes, [first(nodes, 'placed')])),
  'graphics/child-of-mesh': () => graphics((nodes) => hang(nodes, copies(nodes, 1), first(nodes, 'mesh'))),
  'graphics/sphere-too-small': () =>
    graphics((nodes) => hang(nodes, copies(nodes, 1), sphere([50, 0, 0], 5))),
  'graphics/empty-band': () => graphics((nodes) => hang(nodes, copies(nodes, 1), band(200, 100))),

  'budget/textures': () => withTextures(116),
  'budget/textures-tight': () => withTextures(79),
  'budget/models': () => graphics((nodes) => hang(nodes, copies(nodes, 2448), band(0, 10))),
  'budget/models-tight': () => graphics((nodes) => hang(nodes, copies(nodes, 2300), band(0, 10))),
  'budget/polygons': () => graphics((nodes) => hang(nodes, new Array(40).fill(sheet(31)))),
  'budget/frame': () => graphics((nodes) => hang(nodes, copies(nodes, 1024))),

  'wobble/no-model': () => wobbleModel({ mode: 2 }),
  'wobble/mismatch': () => wobbleModel({ position: [0, 0, 0] }),

  'scenery/drive-through': () =>
    graphics((nodes) => {
      const [node] = copies(nodes, 1);
      const positions = Float32Array.from(board(track().spot(400), 6).positions);
      hang(nodes, [{ ...node, vertices: { ...node.vertices, positions } }]);
    }),
  'scenery/road-not-drawn': () => withRoadDrawnLower((x) => x > 215),
  'scenery/road-invisible': () => withRoadDrawnLower(() => true),
};
