// Land too steep for grass, whose picture would be smeared down it, is faced with stone.
import { type Vec2, type Vec3, faceNormal, planLength } from '../../geometry/vector.ts';
import { groundMaterials } from './ground-materials.ts';
import type { Ground } from './ground.ts';

/** Metres of rise for each metre. A sheer face stands before its retaining wall, where the next would show as a ledge. */
const SLOPES = { steep: 1.2, sheer: 6, bySheer: 0.6 };
const LEAST_RISE_METRES = 0.5;
const HIGHEST_MASONRY_METRES = 18;
/** Faces that look about the same way share a direction, so that the courses of stone carry on. */
const DIRECTIONS = 8;

const riseOf = (a: Vec3, b: Vec3, c: Vec3) => Math.max(a[1], b[1], c[1]) - Math.min(a[1], b[1], c[1]);

function alongIfSteeper(slope: number, a: Vec3, b: Vec3, c: Vec3): Vec2 | undefined {
  if (riseOf(a, b, c) < LEAST_RISE_METRES) return undefined;
  const normal = faceNormal(a, b, c);
  if (planLength(normal[0], normal[2]) <= slope * Math.abs(normal[1])) return undefined;
  const step = (2 * Math.PI) / DIRECTIONS;
  const bearing = step * Math.round(Math.atan2(normal[2], normal[0]) / step);
  return [Math.fround(-Math.sin(bearing)), Math.fround(Math.cos(bearing))];
}

/** The level direction that the picture of a steep triangle runs in. Nothing if it is not steep. */
export const alongSteepFace = (a: Vec3, b: Vec3, c: Vec3): Vec2 | undefined =>
  alongIfSteeper(SLOPES.steep, a, b, c);

/** A picture laid square to the map, or stood upright `along` a direction. */
export const projectedUv = (place: Vec3, metres: number, along?: Vec2): Vec2 =>
  along
    ? [(along[0] * place[0] + along[1] * place[2]) / metres, -place[1] / metres]
    : [place[0] / metres, -place[2] / metres];

/** Land between two legs of the road becomes masonry, and other land a cliff. A verge keeps its own picture. */
export function faceSteepLand({ faces, triangles, twins, vertices, borders }: Ground): void {
  const byVerges = new Set(borders.flat());
  const cornersOf = (i: number) =>
    [vertices[triangles[3 * i]], vertices[triangles[3 * i + 1]], vertices[triangles[3 * i + 2]]] as const;
  const faceIfSteeper = (slope: number, i: number) => {
    const face = faces[i];
    const corners = cornersOf(i);
    const along = alongIfSteeper(slope, corners[0], corners[1], corners[2]);
    if (!along || groundMaterials[face.material].across === 'stretched') return;
    const isBetweenLegs = face.patches.length > 0 || corners.every((corner) => byVerges.has(corner));
    const facing = isBetweenLegs && riseOf(...corners) < HIGHEST_MASONRY_METRES ? 'masonry' : 'rock';
    faces[i] = { ...face, material: face.isTrack ? face.material : facing, along };
  };
  for (let i = 0; i < faces.length; i++) faceIfSteeper(SLOPES.steep, i);
  faces.forEach(({ material }, i) => {
    if (material !== 'masonry' || !alongIfSteeper(SLOPES.sheer, ...cornersOf(i))) return;
    for (const twin of twins.subarray(3 * i, 3 * i + 3))
      if (twin >= 0) faceIfSteeper(SLOPES.bySheer, Math.floor(twin / 3));
  });
}
