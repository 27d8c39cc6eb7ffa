import type { Reporter } from '../../../base/reporter.ts';
import { counted, figure } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { centroidOf, cornersOf, weld } from '../../../geometry/triangle-soup.ts';
import { planLength } from '../../../geometry/vector.ts';
import type { GroundMesh } from '../../track-scene.ts';
import { Tally } from '../changes.ts';
import { type Face, FaceIndex } from '../faces.ts';
import { crackPatches } from './cracks.ts';
import { resolveOverlaps } from './overlaps.ts';
import { withSeamsClosed } from './seams.ts';
import { simplifyGround } from './simplify-ground.ts';

/** About 80 degrees. A wheel finds no hold on anything steeper. */
export const LEAST_UPWARD = 0.17;
const NARROWEST_FACE = 0.0005;
/** Cutting leaves scraps of the losing surface along the winner's seams. The ground tree closes such gaps. */
const NARROWEST_SCRAP = 0.002;

function isSliver({ corners, area, normal }: Face, narrowest = NARROWEST_FACE): boolean {
  const sides = corners.map((from, i) => {
    const to = corners[(i + 1) % 3];
    return planLength(to[0] - from[0], to[2] - from[2]);
  });
  return !(2 * area * Math.abs(normal[1]) > narrowest * Math.max(...sides));
}

export const isTooSteep = ({ normal, area }: Face): boolean => area > 0 && Math.abs(normal[1]) < LEAST_UPWARD;

export const canCarry = (face: Face): boolean => !isTooSteep(face) && !isSliver(face);

/** A face that looks down is flipped ground, unless its own object lies on top of it. */
function withoutUndersides(faces: Face[]): Face[] {
  if (faces.every(({ normal }) => normal[1] > 0)) return faces;
  const tops = new FaceIndex(faces.filter(({ normal }) => normal[1] > 0));
  return faces.filter(({ corners, normal, owner }) => {
    const [x, y, z] = centroidOf(corners);
    return (
      normal[1] > 0 ||
      !tops.layersAt(x, z).some(({ face, height }) => face.owner === owner && height > y + 0.01)
    );
  });
}

/** The faces that can carry a wheel, each once. */
export function usableFaces(faces: readonly Face[], reporter: Reporter): Face[] {
  const [steep, slivers, duplicates] = [new Tally(), new Tally(), new Tally()];
  const welded = weld(cornersOf(faces.map(({ corners }) => corners)));
  const seen = new Set<string>();
  const faultOf = (face: Face, index: number) => {
    if (isTooSteep(face)) return steep;
    if (isSliver(face)) return slivers;
    const key = `${face.surface} ${welded
      .slice(3 * index, 3 * index + 3)
      .sort()
      .join()}`;
    if (seen.has(key)) return duplicates;
    seen.add(key);
    return undefined;
  };
  const usable = faces.filter((face, index) => {
    const fault = faultOf(face, index);
    fault?.add(face.owner, centroidOf(face.corners));
    return !fault;
  });
  for (const [tally, what] of [
    [steep, 'upright face'],
    [slivers, 'sliver'],
    [duplicates, 'duplicate face'],
  ] as const) {
    if (tally.count > 0)
      reporter.note(`Left ${counted(tally.count, what)} out of the ground: ${tally.places}.`);
  }
  return withoutUndersides(usable);
}

/** Faces that do not overlap in plan view, without the scraps that cutting leaves. */
export function oneSurfaceOf(faces: readonly Face[], onCut?: (loser: Face, winner: Face) => void): Face[] {
  const whole = new Set(faces);
  return resolveOverlaps(faces, onCut).filter((face) => whole.has(face) || !isSliver(face, NARROWEST_SCRAP));
}

function joined(faces: readonly Face[], cracks: Tally) {
  const overlaps = new Tally();
  const patches = new Set(crackPatches(faces, (face, at) => cracks.add(face.owner, at)));
  const resolved = oneSurfaceOf([...faces, ...patches], (loser, winner) => {
    if (loser.isOverhead || patches.has(loser) || patches.has(winner)) return;
    const smaller = loser.area < winner.area ? loser : winner;
    const under = winner.owner === loser.owner ? 'itself' : `"${loser.owner}"`;
    overlaps.add(winner.owner, centroidOf(smaller.corners), `over ${under}`);
  });
  return { faces: resolved, overlaps };
}

/** Cutting overlaps adds faces, so simplifying aims below the budget, and lower each time it misses. */
const BUDGET_SHARES = [0.75, 0.45];

/** One surface without cracks or overlaps, within the budget where that does no harm. */
export async function repairGround(given: readonly Face[], reporter: Reporter): Promise<Face[]> {
  const cracks = new Tally();
  const faces = withSeamsClosed(given, (face, at) => cracks.add(face.owner, at)).filter(canCarry);
  const budget = gameLimits.advisedGroundTriangles;
  let result = faces.length <= budget ? joined(faces, cracks) : undefined;
  let errorMetres: number | undefined;
  for (const share of BUDGET_SHARES) {
    if (result && result.faces.length <= budget) break;
    const simpler = await simplifyGround(faces, Math.floor(share * Math.min(budget, faces.length)));
    // A thin face that has become steep stays, or it would leave a slit.
    result = joined(
      simpler.faces.filter((face) => !isSliver(face)),
      cracks,
    );
    errorMetres = simpler.errorMetres;
    if (simpler.faces.length > share * budget) break;
  }
  const { faces: ground, overlaps } = result ?? joined(faces, cracks);
  if (errorMetres !== undefined && ground.length < faces.length) {
    reporter.note(
      `Simplified the ground that cars feel from ${figure(faces.length)} triangles to ${figure(ground.length)}, ` +
        `moving it by about ${figure(100 * errorMetres, 1)} cm at most.`,
    );
  }
  if (cracks.count > 0) reporter.note(`Closed cracks in the ground: ${cracks.places}.`);
  if (overlaps.count > 0) reporter.note(`Kept one surface where two overlap: ${overlaps.places}.`);
  return ground;
}

export function groundMeshOf(faces: readonly Face[]): GroundMesh {
  return {
    corners: Float32Array.from(faces.flatMap(({ corners }) => corners.flat())),
    surfaces: Int16Array.from(faces, ({ surface }) => surface),
  };
}
