import { type Vec3, between, distance } from '../../../geometry/vector.ts';
import type { SolidShape } from '../../track-scene.ts';
import type { Collision } from '../collision.ts';
import { boxOfPanel } from './boxes.ts';
import type { Panel } from './panels.ts';
import { SolidIndex } from './solid-index.ts';

/** A solid, with the name of its object, and its panel if it is part of a wall. */
export interface OwnedSolid {
  solid: SolidShape;
  owner: string;
  panel?: Panel;
}

/** Ground that cars need. */
export interface Clearing {
  points: readonly Vec3[];
  /** What comes this near a point is in the way. */
  reach: number;
  /** A wall that is in the way is opened this far round the points. */
  opening: number;
}

/** A wall is opened a piece at a time. */
const PIECE_METRES = 2;

function piecesOf(panel: Panel): Panel[] {
  const count = Math.ceil(distance(panel.from, panel.to) / PIECE_METRES);
  const at = (step: number) => between(panel.from, panel.to, step / count);
  return Array.from({ length: count }, (_, step) => ({ ...panel, from: at(step), to: at(step + 1) }));
}

export const solidOfPanel = (panel: Panel): OwnedSolid => ({
  solid: boxOfPanel(panel),
  owner: panel.owner,
  panel,
});

export const solidsOf = ({ walls, shapes }: Collision): OwnedSolid[] => [
  ...walls.map(solidOfPanel),
  ...shapes,
];

export const indexOfSolids = (solids: readonly OwnedSolid[]): SolidIndex =>
  new SolidIndex(solids.map(({ solid }) => solid));

/** The solids, less those in the way. `onBlocked` hears of each of those. */
export function clearedOf(
  solids: readonly OwnedSolid[],
  { points, reach, opening }: Clearing,
  onBlocked?: (owner: string, at: Vec3) => void,
): OwnedSolid[] {
  const index = indexOfSolids(solids);
  const blockedAt = new Map(
    points.flatMap((point) => index.touching(point, reach).map((solid) => [solid, point] as const)),
  );
  const pieces: OwnedSolid[] = [];
  const kept = solids.filter(({ solid, owner, panel }) => {
    const point = blockedAt.get(solid);
    if (!point) return true;
    onBlocked?.(owner, point);
    if (panel) pieces.push(...piecesOf(panel).map(solidOfPanel));
    return false;
  });
  const nearby = indexOfSolids(pieces);
  const opened = new Set(points.flatMap((point) => nearby.touching(point, opening)));
  return kept.concat(pieces.filter(({ solid }) => !opened.has(solid)));
}
