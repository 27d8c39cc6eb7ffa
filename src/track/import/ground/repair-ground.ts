import type { Reporter } from '../../../base/reporter.ts';
import { counted, figure } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { centroidOf, weld } from '../../../geometry/triangle-soup.ts';
import type { GroundMesh } from '../../track-scene.ts';
import { APRON, type Face, FaceIndex, canCarry, cornersOfFaces, isSliver, isTooSteep } from '../faces.ts';
import { keyOfTriangle } from '../pieces.ts';
import { simplifyGround } from '../simplify/ground.ts';
import { Tally } from '../tally.ts';
import { crackPatches } from './cracks.ts';
import { resolveOverlaps } from './overlaps.ts';
import { withSeamsClosed } from './seams.ts';

/** A face that looks down is flipped ground, unless its own object lies on top of it. */
function withoutUndersides(faces: Face[]): Face[] {
  if (faces.every(({ normal }) => normal[1] > 0)) return faces;
  const tops = new FaceIndex(faces.filter(({ normal }) => normal[1] > 0));
  return faces.filter(({ corners, normal, owner }) => {
    if (normal[1] > 0) return true;
    const middle = centroidOf(corners);
    return !tops
      .layersAt(middle)
      .some(({ face, height }) => face.owner === owner && height > middle[1] + 0.01);
  });
}

/** The faces that can carry a wheel, each once. */
function usableFaces(faces: readonly Face[], reporter: Reporter): Face[] {
  const [steep, slivers, duplicates] = [new Tally(), new Tally(), new Tally()];
  const welded = weld(cornersOfFaces(faces));
  const seen = new Set<string>();
  const faultOf = (face: Face, index: number) => {
    if (isTooSteep(face)) return steep;
    if (isSliver(face)) return slivers;
    const key = `${face.surface} ${keyOfTriangle(welded, index)}`;
    if (seen.has(key)) return duplicates;
    seen.add(key);
    return undefined;
  };
  const usable = faces.filter((face, index) => {
    const fault = faultOf(face, index);
    fault?.add(face.owner, centroidOf(face.corners));
    return !fault;
  });
  const report = (tally: Tally, what: string) =>
    tally.note(reporter, 'scene/faces-left-out', `Left ${counted(tally.count, what)} out of the ground`);
  report(steep, 'upright face');
  report(slivers, 'sliver');
  report(duplicates, 'duplicate face');
  return withoutUndersides(usable);
}

/** The faces as one surface, and where they overlapped. */
function oneSurfaceOf(faces: readonly Face[], cracks: Tally) {
  const overlaps = new Tally();
  const patches = new Set(crackPatches(faces, cracks));
  const resolved = resolveOverlaps([...faces, ...patches], (loser, winner) => {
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
  const faces = withSeamsClosed(usableFaces(given, reporter), cracks).filter(canCarry);
  const budget = gameLimits.advisedGroundTriangles;
  let surface = faces.length <= budget ? oneSurfaceOf(faces, cracks) : undefined;
  let errorMetres: number | undefined;
  for (const share of BUDGET_SHARES) {
    if (surface && surface.faces.length <= budget) break;
    const simpler = await simplifyGround(faces, Math.floor(share * Math.min(budget, faces.length)));
    // A thin face that has become steep stays, or it would leave a slit.
    const kept = simpler.faces.filter((face) => !isSliver(face));
    surface = oneSurfaceOf(kept, cracks);
    errorMetres = simpler.errorMetres;
    if (simpler.faces.length > share * budget) break;
  }
  const { faces: ground, overlaps } = surface ?? oneSurfaceOf(faces, cracks);
  if (errorMetres !== undefined && ground.length < faces.length) {
    reporter.note(
      `Simplified the ground that cars feel from ${figure(faces.length)} triangles to ${figure(ground.length)}, ` +
        `moving it by about ${figure(100 * errorMetres, 1)} cm at most.`,
      { code: 'scene/ground-simplified' },
    );
  }
  cracks.note(reporter, 'scene/cracks-closed', 'Closed cracks in the ground');
  overlaps.note(reporter, 'scene/overlaps-cut', 'Kept one surface where two overlap');
  return ground;
}

export function groundMeshOf(faces: readonly Face[]): GroundMesh {
  return {
    corners: Float32Array.from(faces.flatMap(({ corners }) => corners.flat())),
    surfaces: Int16Array.from(faces, ({ surface }) => (surface === APRON ? Surface.road : surface)),
  };
}
