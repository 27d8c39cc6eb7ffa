import type { Triangle } from '../../../geometry/triangle-soup.ts';
import {
  UP,
  type Vec3,
  lerp,
  distance,
  faceNormal,
  inPlan,
  addScaled,
  normalised,
  subtract,
} from '../../../geometry/vector.ts';
import { type Face, FaceIndex, type Layer, isDrivable, isTooSteep } from '../../faces.ts';
import { type Box, standingBox } from '../../scenery/visuals.ts';
import { SolidIndex } from '../../solids/solid-index.ts';
import type { SolidShape } from '../../track-scene.ts';

/** An upright rectangle that a wall covers. Its ends are in plan view, at y = 0. */
export interface Panel {
  from: Vec3;
  to: Vec3;
  bottom: number;
  top: number;
  /** The name of its object, for messages. */
  owner: string;
}

/** A solid, with the name of its object, and its panel if it is part of a wall. */
export interface OwnedSolid {
  solid: SolidShape;
  owner: string;
  panel?: Panel;
}

/** The panel of a face that is steeper than about 45 degrees. */
export function panelOf(corners: Triangle, owner: string): Panel | undefined {
  const upward = Math.abs(normalised(faceNormal(...corners))[1]);
  const heights = corners.map(([, y]) => y);
  const [bottom, top] = [Math.min(...heights), Math.max(...heights)];
  if (upward > 0.7 || top - bottom < 0.01) return undefined;

  const edges = corners.map((from, index) => {
    const to = corners[(index + 1) % 3];
    const span = distance(inPlan(from), inPlan(to));
    return { from: inPlan(from), to: inPlan(to), span, levelness: span / (distance(from, to) || 1) };
  });
  // The longest edge of a leaning face is a diagonal, which would make the wall a zigzag.
  const leans = upward * (top - bottom) > 0.01;
  const [{ from, to, span }] = edges.sort((a, b) => (leans ? b.levelness - a.levelness : b.span - a.span));
  return span < 0.005 ? undefined : { from, to, bottom, top, owner };
}

export const panelsOf = (triangles: readonly Triangle[], owner: string): Panel[] =>
  triangles.flatMap((corners) => panelOf(corners, owner) ?? []);

export const directionOf = ({ from, to }: Panel): Vec3 => normalised(subtract(to, from));

/** Thin, because a car whose middle gets inside a box does not collide with it. */
const THICKNESS = 0.2;
/** Neighbours overlap by this at each end, so that a bend leaves no wedge open. */
const OVERLAP = 0.15;

export function solidOfPanel(panel: Panel): OwnedSolid {
  const { from, to, bottom, top, owner } = panel;
  const foot = addScaled(lerp(from, to, 0.5), UP, bottom);
  const size: Vec3 = [THICKNESS, top - bottom, distance(from, to) + 2 * OVERLAP];
  return { solid: standingBox(foot, directionOf(panel), size), owner, panel };
}

export const endOfBox = ({ centre, axes, halfExtents }: Box, side: number): Vec3 =>
  addScaled(centre, axes[2], side * halfExtents[2]);

/** The upright rectangles through the middles of the boxes: all that fences the road in. */
export function outlinePanels(solids: readonly OwnedSolid[]): Panel[] {
  return solids.flatMap(({ solid, owner, panel }) => {
    if (panel || solid.kind !== 'box') return panel ?? [];
    const { centre, axes, halfExtents } = solid;
    const reach = axes.reduce((sum, axis, index) => sum + Math.abs(axis[1]) * halfExtents[index], 0);
    const [from, to] = [-1, 1].map((side) => inPlan(endOfBox(solid, side)));
    return { from, to, bottom: centre[1] - reach, top: centre[1] + reach, owner };
  });
}

export const indexOfSolids = (solids: readonly OwnedSolid[]): SolidIndex =>
  new SolidIndex(solids.map(({ solid }) => solid));

/** The finished ground, and what stands on it. */
export interface CollisionWorld {
  ground: FaceIndex;
  solids: SolidIndex;
}

/** A cliff's wall stops this far below its top, clear of the cars up there. */
const CLIFF_CLEARANCE = 0.7;

/** Panels for the faces of the ground that are too steep to climb, where a car can get to their foot. */
export function cliffPanels(faces: readonly Face[]): Panel[] {
  const panels = faces.filter(isTooSteep).flatMap(({ corners, owner }) => panelOf(corners, owner) ?? []);
  const tall = panels.filter(({ bottom, top }) => top - bottom > 2 * CLIFF_CLEARANCE);
  if (tall.length === 0) return [];
  const ground = new FaceIndex(faces.filter((face) => face.normal[1] > 0 && isDrivable(face)));
  return tall.flatMap((panel) => {
    const { from, to, bottom, top } = panel;
    const isAtFoot = ({ height }: Layer) =>
      height > bottom - CLIFF_CLEARANCE && height < top - 2 * CLIFF_CLEARANCE;
    return ground.layersAt(lerp(from, to, 0.5), 1).some(isAtFoot)
      ? { ...panel, top: top - CLIFF_CLEARANCE }
      : [];
  });
}
