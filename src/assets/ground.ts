import { groupBy } from '../base/collections.ts';
import { PaddockError } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { formatList } from '../base/words.ts';
import { Surface } from '../engine/surfaces.ts';
import type { Ground } from '../formats/viper/ground.ts';
import { cornersAt } from '../geometry/triangle-index.ts';
import type { Triangle } from '../geometry/triangle-soup.ts';
import { faceNormal, pointAt } from '../geometry/vector.ts';
import { newMaterial, newObject, partsOf } from '../media/parts.ts';
import { meshOfTriangles } from '../mesh/from-triangles.ts';
import { triangleCountOf } from '../mesh/mesh.ts';
import { welded } from '../mesh/weld.ts';
import { type Material, type Scene, noTriangles } from '../media/scene.ts';

const COLOURS: Record<number, Material['colour'] | undefined> = {
  [Surface.road]: [0.35, 0.35, 0.38, 1],
  [Surface.grass]: [0.25, 0.55, 0.2, 1],
  [Surface.smoothGrass]: [0.45, 0.7, 0.3, 1],
  [Surface.water]: [0.2, 0.45, 0.85, 1],
  [Surface.kerb]: [0.85, 0.2, 0.2, 1],
  [Surface.dirt]: [0.65, 0.5, 0.3, 1],
};

export const surfaceColour = (code: number): Material['colour'] =>
  COLOURS[code] ?? [0.9, 0.3 + 0.1 * (code & 7), 0.9 - 0.25 * (code & 3), 1];

/** Each faces up, however it is stored. */
export function groundTriangles({
  triangles: { vertices, surfaces },
}: Pick<Ground, 'triangles'>): Triangle[] {
  return Array.from(surfaces, (_, triangle) => {
    const [a, b, c] = cornersAt(vertices, triangle);
    return faceNormal(a, b, c)[1] < 0 ? [a, c, b] : [a, b, c];
  });
}

/** The ground as one object for each surface code with the material `surface<code>`. */
export function groundToScene(ground: Pick<Ground, 'triangles'>): Scene {
  const { surfaces } = ground.triangles;
  const triangles = groundTriangles(ground);
  const byCode = groupBy(surfaces.keys(), (triangle) => surfaces[triangle]);
  const objects = [...byCode]
    .sort(([a], [b]) => a - b)
    .map(([code, own]) => {
      const mesh = meshOfTriangles(own.map((triangle) => triangles[triangle]));
      const material = newMaterial(`surface${code}`, { colour: surfaceColour(code) });
      return newObject(material.name, [welded({ ...mesh, material })]);
    });
  return { objects };
}

/** The code in a name such as `surface10`, `Surface_10` or `surface10.001`. */
export function surfaceCodeIn(name: string): number | undefined {
  const digits = /(?:^|[^a-z])surface[ _]?(-?\d+)/i.exec(name)?.[1];
  if (digits === undefined) return undefined;
  if (Math.abs(Number(digits)) <= 0x7fff) return Number(digits);
  throw new PaddockError(`"${name}" gives a surface code above 32,767, the most that the game stores.`, {
    code: 'ground/surface-code',
  });
}

/**
 * A scene's triangles with their surface codes, for `buildGround`. The code comes from the name of the
 * material, or failing that of the object; with neither it is road.
 */
export function sceneToGround(
  scene: Scene,
  reporter: Reporter = silent,
): { corners: Float32Array; surfaces: Int16Array } {
  const count = triangleCountOf(partsOf(scene));
  if (count === 0) throw noTriangles();
  const corners = new Float32Array(9 * count);
  const surfaces = new Int16Array(count);
  const uncoded = new Set<string>();
  let first = 0;
  for (const { name, parts } of scene.objects) {
    for (const { positions, indices, material } of parts) {
      const code = surfaceCodeIn(material.name) ?? surfaceCodeIn(name);
      if (code === undefined) uncoded.add(`"${material.name || name}"`);
      indices.forEach((vertex, at) => corners.set(pointAt(positions, vertex), 9 * first + 3 * at));
      surfaces.fill(code ?? Surface.road, first, (first += indices.length / 3));
    }
  }
  if (uncoded.size > 0) {
    reporter.warn(
      `Taken as road: ${formatList([...uncoded])}. Name a material like "surface10" to give it a code.`,
      { code: 'ground/taken-as-road' },
    );
  }
  return { corners, surfaces };
}
