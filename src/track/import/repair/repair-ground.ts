import type { Reporter } from '../../../base/reporter.ts';
import { formatCount, formatNumber } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { type Triangle, centroidOf, cornersOf } from '../../../geometry/triangle-soup.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { hubsOf } from '../../../mesh/fans.ts';
import { loadSimplifier } from '../../../mesh/simplifier.ts';
import { keyOfTriangle, weldPoints } from '../../../mesh/weld.ts';
import {
  type Face,
  FaceIndex,
  cornersOfFaces,
  isDrivable,
  isPaved,
  isSliver,
  isTooSteep,
  withCorners,
} from '../../faces.ts';
import { ChangeReport } from '../change-report.ts';
import { resolveOverlaps } from '../clipping.ts';
import { simplifiedIndices } from '../simplify/part.ts';
import { crackPatches, withSeamsClosed } from './cracks.ts';

/** How far a surface may move, tried in turn. The road is allowed far less error than the terrain. */
const STAGES = [
  { metres: 0.005, movesRoad: true },
  { metres: 0.015, movesRoad: true },
  { metres: 0.05, movesRoad: false },
  { metres: 0.12, movesRoad: false },
  { metres: 0.03, movesRoad: true },
  { metres: 0.2, movesRoad: false },
  { metres: 0.05, movesRoad: true },
];

/** One mesh, with a vertex for each place and surface, so that borders between surfaces stay closed. */
function meshOf(faces: readonly Face[]) {
  const corners = cornersOf(
    faces.map(({ corners: [a, b, c], normal }): Triangle => (normal[1] > 0 ? [a, b, c] : [a, c, b])),
  );
  const vertices: { point: Vec3; face: Face }[] = [];
  const vertexByKey = new Map<number, number>();
  const indices = Uint32Array.from(weldPoints(corners), (first, corner) => {
    const face = faces[Math.floor(corner / 3)];
    const key = (2 * face.surface + Number(face.isOverhead)) * corners.length + first;
    const vertex = vertexByKey.get(key) ?? vertices.push({ point: corners[first], face }) - 1;
    vertexByKey.set(key, vertex);
    return vertex;
  });
  return { vertices, indices };
}

/** About `target` faces, or more where fewer would change the ground too much; and how far it moved. */
async function simplifyGround(
  faces: readonly Face[],
  target: number,
): Promise<{ faces: Face[]; errorMetres: number }> {
  const simplifier = await loadSimplifier();
  const mesh = meshOf(faces);
  const positions = Float32Array.from(mesh.vertices.flatMap(({ point }) => point));
  const isRoad = Uint8Array.from(mesh.vertices, ({ face }) => Number(isPaved(face.surface)));
  const placeOf = simplifier.generatePositionRemap(positions, 3);
  let indices: Uint32Array = mesh.indices;
  let errorMetres = 0;
  for (const [stage, { metres, movesRoad }] of STAGES.entries()) {
    if (indices.length <= 3 * target) break;
    const locks = movesRoad ? undefined : isRoad;
    if (hubsOf(indices, placeOf).size > 0) {
      indices = simplifiedIndices({ positions, indices }, simplifier, { metres, locks });
      errorMetres = Math.max(errorMetres, metres);
      continue;
    }
    // Nothing is lost in the first stage, so it goes as far as it can.
    const goal = stage === 0 ? 0 : 3 * target;
    // prettier-ignore
    const [fewer, error] = simplifier.simplifyWithAttributes(
      indices, positions, 3, new Float32Array(), 0, [], locks ?? null, goal, metres, ['ErrorAbsolute'],
    );
    indices = fewer;
    errorMetres = Math.max(errorMetres, error);
  }
  const simplified = Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => mesh.vertices[indices[3 * triangle + corner]]);
    return withCorners(a.face, [a.point, b.point, c.point]);
  });
  return { faces: simplified, errorMetres };
}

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
  const [steep, slivers, duplicates] = [new ChangeReport(), new ChangeReport(), new ChangeReport()];
  const welded = weldPoints(cornersOfFaces(faces));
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
  const report = (log: ChangeReport, what: string) =>
    log.note(reporter, 'scene/faces-left-out', `Left ${formatCount(log.count, what)} out of the ground`);
  report(steep, 'upright face');
  report(slivers, 'sliver');
  report(duplicates, 'duplicate face');
  return withoutUndersides(usable);
}

/** The faces as one surface, and where they overlapped. */
function oneSurfaceOf(faces: readonly Face[], cracks: ChangeReport) {
  const overlaps = new ChangeReport();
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
  const cracks = new ChangeReport();
  const faces = withSeamsClosed(usableFaces(given, reporter), cracks).filter(isDrivable);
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
      `Simplified the ground that cars drive on from ${formatNumber(faces.length)} triangles to ${formatNumber(ground.length)}, ` +
        `moving it by about ${formatNumber(100 * errorMetres, 1)} cm at most.`,
      { code: 'scene/ground-simplified' },
    );
  }
  cracks.note(reporter, 'scene/cracks-closed', 'Closed cracks in the ground');
  overlaps.note(reporter, 'scene/overlaps-cut', 'Kept one surface where two overlap');
  return ground;
}
