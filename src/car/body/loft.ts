// A car in a handful of cross-sections. Far away this keeps its outline better than collapsing edges does.
import { mix } from '../../geometry/scalar.ts';
import { smallest } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { newMaterial } from '../../media/parts.ts';
import { gridMesh } from '../../assets/shapes.ts';
import { flankSlices } from '../mesh/id-buffer.ts';
import { type CarMesh, meshOfParts } from '../mesh/car-mesh.ts';

/** A slice of the body: upright sides to the waist, which then lean in to the top. */
interface Section {
  z: number;
  halfWidth: number;
  waist: number;
  top: number;
  topHalfWidth: number;
}

const measures = ['halfWidth', 'waist', 'top', 'topHalfWidth'] as const;

/** `flank` runs from top to bottom. Mirrors and aerials are narrow, so they do not count. */
function sectionOf(flank: Vec3[]): Section {
  const halfWidth = Math.max(
    0.05,
    flank.map(([x]) => x).sort((a, b) => a - b)[Math.floor(0.7 * flank.length)],
  );
  const highestPast = (share: number) => flank.find(([x]) => x >= share * halfWidth) ?? flank[0];
  const [, top, z] = highestPast(0.35);
  const [topHalfWidth] = flank.find(([, y]) => y < 0.93 * top) ?? [halfWidth];
  return {
    z,
    halfWidth,
    waist: Math.min(highestPast(0.93)[1], 0.9 * top),
    top,
    topHalfWidth: Math.min(topHalfWidth, halfWidth),
  };
}

/** How far the sections between two chosen ones lie from a straight line between those. */
function misfit(sections: readonly Section[], from: number, to: number): number {
  let sum = 0;
  for (let at = from + 1; at < to; at++) {
    for (const measure of measures) {
      const straight = mix(sections[from][measure], sections[to][measure], (at - from) / (to - from));
      sum += (measure === 'top' ? 8 : 1) * (sections[at][measure] - straight) ** 2;
    }
  }
  return sum;
}

/** The sections' indices, from the one that is missed least to the two ends. */
function byImportance(sections: readonly Section[]): number[] {
  const kept = [...sections.keys()];
  const dropped: number[] = [];
  const lossOf = (place: number) => {
    if (place === 0 || place === kept.length - 1) return Infinity;
    const [before, at, after] = kept.slice(place - 1, place + 2);
    return misfit(sections, before, after) - misfit(sections, before, at) - misfit(sections, at, after);
  };
  while (kept.length > 2) {
    const losses = kept.map((_, place) => lossOf(place));
    dropped.push(...kept.splice(losses.indexOf(smallest(losses)), 1));
  }
  return [...dropped, ...kept];
}

/** Gives a function that makes the loft with so many sections, or nothing if the body shows no flank. */
export function loftsOf(body: CarMesh): ((count: number) => CarMesh) | undefined {
  const sections = flankSlices(body, [56, 40]).map(sectionOf);
  if (sections.length < 2) return undefined;
  const order = byImportance(sections);
  const material = newMaterial('loft');
  const corner = ({ z, halfWidth, waist, top, topHalfWidth }: Section, side: number, level: number): Vec3 =>
    level === 2 ? [side * topHalfWidth, top, z] : [side * halfWidth, level * waist, z];
  return (count) => {
    const keys = order
      .slice(-Math.max(2, count))
      .sort((a, b) => a - b)
      .map((at) => sections[at]);
    const [tail, nose] = [keys[0], keys[keys.length - 1]];
    const around = (u: number, v: number) => {
      const step = Math.round(5 * u);
      return corner(
        keys[Math.round((1 - v) * (keys.length - 1))],
        step < 3 ? -1 : 1,
        Math.min(step, 5 - step),
      );
    };
    return meshOfParts([
      gridMesh([5, keys.length - 1], material, around),
      gridMesh([1, 2], material, (u, v) => corner(tail, 2 * u - 1, 2 - 2 * v)),
      gridMesh([1, 2], material, (u, v) => corner(nose, 1 - 2 * u, 2 - 2 * v)),
      gridMesh([1, 1], material, (u, v) => corner(v === 0 ? tail : nose, 2 * u - 1, 0)),
    ]);
  };
}
