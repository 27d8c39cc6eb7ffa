import type { Cache } from '../../base/cache.ts';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { gameLimits } from '../../engine/limits.ts';
import { UP } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import { triangleCountOf, vertexCountOf } from '../../mesh/mesh.ts';
import { type Shadows, lit } from '../compile/light.ts';
import type { CentrePoint, TrackScene, TrackTexture, Visual } from '../track-scene.ts';
import { type Caster, ShadowMap } from './shadow-map.ts';
import { skyAt } from './sky.ts';
import { subdivided } from './subdivide.ts';
import { type TimeOfDay, daylights } from './times.ts';

/** Of the limit on drawn triangles. The compiler repeats some vertices. */
const BUDGET_SHARE = 0.92;
const MOST_ADDED_FACES = 14_000;
/** Shadows get sharp edges in the squares of this size that the road passes through or beside. */
const SQUARE_METRES = 8;
const SHORTEST_EDGE_METRES = { byRoad: 3, offRoad: 8 };
/** How far the shade along an edge may differ from a blend between its ends. */
const TOLERANCE = 0.4;
/** A picture that is mostly holes, such as a wire fence, casts no shadow. */
const LEAST_COVER = 0.22;
/** A lap with more of it in shadow is under a roof or a painted sky. */
const MOST_SHADED_SHARE = 0.95;

function coverOf({ data }: Image): number {
  const step = 4 * (1 + 2 * (data.length >> 14));
  let [covered, all] = [0, 0];
  for (let at = 3; at < data.length; at += step, all++) if (data[at] >= 128) covered++;
  return covered / all;
}

function castersOf({ visuals, textures }: TrackScene): Caster[] {
  const coverIn = memoise((texture?: TrackTexture) =>
    texture && texture.transparency !== 'opaque' ? coverOf(texture.image) : 1,
  );
  return visuals.flatMap(({ positions, indices, uvs, texture: name }) => {
    const texture = textures.get(name);
    const cover = coverIn(texture);
    return cover < LEAST_COVER
      ? []
      : { positions, indices, uvs, cutOut: cover < 1 ? texture?.image : undefined };
  });
}

const squareOf = (x: number, z: number) =>
  4096 * Math.round(x / SQUARE_METRES) + Math.round(z / SQUARE_METRES);

function squaresByRoad(centreline: readonly CentrePoint[]): Set<number> {
  const squares = new Set<number>();
  for (let i = 0; i < centreline.length; i += 2) {
    const { position, width } = centreline[i];
    const reach = Math.round(width / 2 / SQUARE_METRES + 0.4);
    const middle = squareOf(position[0], position[2]);
    for (let east = -reach; east <= reach; east++)
      for (let north = -reach; north <= reach; north++) squares.add(middle + 4096 * east + north);
  }
  return squares;
}

const shadeOver = ({ sun, sky }: Shadows, x: number, y: number, z: number) =>
  sun.shadeAt(x, y + 1, z) + sky.shadeAt(x, y + 1, z);

/** Whether an edge is in one of the squares, if there are any, and the shade along it is not a blend between its ends. */
function crossesShadow(
  shadows: Shadows,
  squares: Set<number> | undefined,
  positions: readonly number[],
  from: number,
  to: number,
): boolean {
  const x = positions[from];
  const y = positions[from + 1];
  const z = positions[from + 2];
  const east = positions[to] - x;
  const up = positions[to + 1] - y;
  const north = positions[to + 2] - z;
  const shortest = squares ? SHORTEST_EDGE_METRES.byRoad : SHORTEST_EDGE_METRES.offRoad;
  const steps = Math.min(16, Math.ceil(Math.sqrt(east * east + north * north) / shortest));
  if (steps < 2 || (squares && !squares.has(squareOf(x + east / 2, z + north / 2)))) return false;
  const first = shadeOver(shadows, x, y, z);
  const change = shadeOver(shadows, x + east, y + up, z + north) - first;
  for (let step = 1; step < steps; step++) {
    const share = step / steps;
    const shade = shadeOver(shadows, x + share * east, y + share * up, z + share * north);
    if (Math.abs(shade - first - share * change) > TOLERANCE) return true;
  }
  return false;
}

function shadowsOf(scene: TrackScene, time: TimeOfDay, reporter: Reporter): Shadows | undefined {
  const casters = castersOf(scene);
  const [sun, sky] = [daylights[time].sun, UP].map((toLight) => new ShadowMap(casters, toLight));
  const roofed = scene.centreline.filter(({ position: [x, y, z] }) => sky.shadeAt(x, y + 1, z) > 0.5);
  if (roofed.length <= MOST_SHADED_SHARE * scene.centreline.length) return { sun, sky };
  reporter.note('The whole lap is under a roof or a painted sky, so there are no shadows.', {
    code: 'light/no-shadows',
  });
  return undefined;
}

export interface Lighting {
  time?: TimeOfDay;
  shadows?: boolean;
  /** The author chose the sky, so it stays as it is. */
  keepsSky?: boolean;
  /** A model's faces may be so large that one corner in a tunnel would darken a whole field. */
  cutsOffRoad?: boolean;
}

/** The scene with its light in the colours of its vertices and its sky. Visuals that are lit already are only tinted. */
export function litScene(
  scene: TrackScene,
  { time = 'afternoon', shadows: hasShadows = true, keepsSky, cutsOffRoad }: Lighting,
  reporter: Reporter,
  cache: Cache,
): TrackScene {
  const daylight = daylights[time];
  const unlit = scene.visuals.filter(({ isLit }) => !isLit);
  const shadows = hasShadows && unlit.length > 0 ? shadowsOf(scene, time, reporter) : undefined;
  const used = Math.max(triangleCountOf(scene.visuals), vertexCountOf(scene.visuals));
  const spare = Math.min(MOST_ADDED_FACES, BUDGET_SHARE * gameLimits.advisedDrawnTriangles - used);
  function cutFiner(meshes: readonly Visual[], squares?: Set<number>): readonly Visual[] {
    if (!shadows) return meshes;
    const left = spare - (triangleCountOf(meshes) - triangleCountOf(unlit));
    return subdivided(
      meshes,
      (positions, from, to) => crossesShadow(shadows, squares, positions, from, to),
      left,
    );
  }
  // The road has first call on the budget.
  const byRoad = cutFiner(unlit, squaresByRoad(scene.centreline));
  const fine = cutsOffRoad ? cutFiner(byRoad) : byRoad;
  let next = 0;
  const inLight = (visual: Visual) => lit(visual, daylight);
  return {
    ...scene,
    visuals: scene.visuals.map((visual) => lit(visual.isLit ? visual : fine[next++], daylight, shadows)),
    signs: scene.signs.map((sign) => ({ ...sign, visuals: sign.visuals.map(inLight) })),
    billboards: scene.billboards.map((board) => ({
      ...board,
      visuals: board.visuals.map((visual) => inLight({ ...visual, isLit: true })),
    })),
    sky: keepsSky ? scene.sky : cache.get('lit sky', [scene.sky, time], () => skyAt(scene.sky, daylight)),
  };
}
