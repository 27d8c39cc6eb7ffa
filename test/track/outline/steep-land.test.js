import { expect, test } from 'vitest';
import { groundFinder, meshOf, paperclip, sceneOf, trianglesOf } from './support.js';

// One straight lies 20 m above the other, and close beside it.
const terraces = paperclip(30, (angle) => 10 * Math.sin(angle), 800);

/** The triangles of a drawn mesh, each with how many times its picture is stretched over it. */
function drawn(scene, texture, metres) {
  const { positions, uvs, indices } = meshOf(scene, texture);
  const corners = Float32Array.from([...indices].flatMap((k) => [...positions.subarray(3 * k, 3 * k + 3)]));
  return trianglesOf({ corners, surfaces: { length: indices.length / 3 } }).map(({ normal, points }, i) => {
    const [a, b, c] = [...indices.subarray(3 * i, 3 * i + 3)].map((k) => uvs.subarray(2 * k, 2 * k + 2));
    const pictured = Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) * metres ** 2;
    const heights = points.map(([, y]) => y);
    return { rise: Math.max(...heights) - Math.min(...heights), stretch: Math.hypot(...normal) / pictured };
  });
}

test.each(['rally', 'mountain'])(
  'steep %s land is stone, with no smeared picture and no tree',
  async (style) => {
    const { scene } = await sceneOf(terraces, { style, shadows: false });
    const [grass, stone] = [drawn(scene, 'pdterrain.tex', 24), drawn(scene, 'pdstone.tex', 4)];
    expect(stone.filter(({ rise }) => rise > 8).length).toBeGreaterThan(4);
    expect([...grass, ...stone].filter(({ rise, stretch }) => rise > 1 && stretch > 2)).toEqual([]);

    const groundAt = groundFinder(scene.ground);
    const slopeAt = ([x, , z]) => Math.abs(groundAt(x, z + 0.01).height - groundAt(x, z).height) / 0.01;
    const trunks = scene.solids.filter(({ kind }) => kind === 'tube');
    expect(trunks.filter(({ from }) => slopeAt(from) > 1.25)).toEqual([]);
  },
);
