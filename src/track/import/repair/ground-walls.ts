// Walls that nobody modelled, but that the shape of the ground calls for.
import type { Reporter } from '../../../base/reporter.ts';
import { formatCount } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { UP, type Vec3, lerp, cross, distance, inPlan, addScaled } from '../../../geometry/vector.ts';
import { isPaved } from '../../faces.ts';
import { ChangeReport } from '../change-report.ts';
import { type Item, itemsWith } from '../items.ts';
import { openEdgesOf } from '../open-edges.ts';
import {
  type CollisionWorld,
  type OwnedSolid,
  type Panel,
  directionOf,
  solidOfPanel,
} from '../solids/panels.ts';
import { simplifiedPanels } from '../solids/wall-runs.ts';
import { isInside, worldBounds } from '../world.ts';
import { WIDEST_CRACK } from './cracks.ts';

const STRETCH_METRES = { least: 0.5, most: 4 };
/** A wall stops this far below the top of the bank, clear of the cars up there. */
const BELOW_TOP_METRES = 0.2;
/** A car rides up a lower step, and is thrown into the air by a higher one. */
const LOWEST_BANK_METRES = 0.9;
/** Half a wall's thickness, and the distance at which the game has a car touch it. */
const SET_BACK_METRES = 0.3;
const EDGE_HEIGHT_METRES = 6;
/** The ground tree closes a gap this narrow, so it is no edge. */
const HAIRLINE_GAP = 0.02;
/** A wall this near the edge guards it already. */
const GUARDED_METRES = 1;

/** Panels along the foot of each bank that is left where the road lies sunk in the terrain. */
function bankPanels({ ground, solids }: CollisionWorld): Panel[] {
  const paved = ground.items.filter(({ surface }) => isPaved(surface));
  return openEdgesOf(paved, STRETCH_METRES.most).flatMap(({ from, to, middle, outward }) => {
    const brink = ground.topAt(addScaled(middle, outward, 0.05));
    if (!brink || isPaved(brink.face.surface) || brink.height - middle[1] < LOWEST_BANK_METRES) return [];
    if (solids.touches(middle, 0.5)) return [];
    const [bottom, top] = [Math.min(from[1], to[1]), brink.height - BELOW_TOP_METRES];
    return { from: inPlan(from), to: inPlan(to), bottom, top, owner: brink.face.owner };
  });
}

/** Panels along every edge of the ground beyond which a car would fall out of the world. */
function worldEdgePanels({ ground, solids }: CollisionWorld): Panel[] {
  const world = worldBounds();
  const edges = openEdgesOf(ground.items, STRETCH_METRES.most).filter(({ middle }) =>
    isInside(world, middle),
  );
  return edges.flatMap((edge) => {
    const isVoidBeyond = (point: Vec3) =>
      [0.1, WIDEST_CRACK].every(
        (metres) => !ground.topAt(addScaled(point, edge.outward, metres), HAIRLINE_GAP),
      );
    const panelsBetween = (from: Vec3, to: Vec3): Panel[] => {
      const probes = [0.05, 0.5, 0.95].map((share) => lerp(from, to, share));
      const voids = probes.filter(isVoidBeyond).length;
      if (voids === 0 || probes.every((probe) => solids.touches(probe, GUARDED_METRES))) return [];
      // Where other ground carries on from a part of the edge, that part must stay open.
      if (voids < probes.length && distance(from, to) > STRETCH_METRES.least)
        return [...panelsBetween(from, probes[1]), ...panelsBetween(probes[1], to)];
      const [bottom, top] = [Math.min(from[1], to[1]) - 1, Math.max(from[1], to[1]) + EDGE_HEIGHT_METRES];
      return [{ from: inPlan(from), to: inPlan(to), bottom, top, owner: edge.face.owner }];
    };
    return panelsBetween(edge.from, edge.to);
  });
}

/** The panel moved off the ground that it bounds, so that cars have all of that. */
function setBack(panel: Panel, isOnGround: (point: Vec3) => boolean): Panel {
  const across = cross(UP, directionOf(panel));
  const metres = isOnGround(addScaled(lerp(panel.from, panel.to, 0.5), across, SET_BACK_METRES))
    ? -SET_BACK_METRES
    : SET_BACK_METRES;
  return { ...panel, from: addScaled(panel.from, across, metres), to: addScaled(panel.to, across, metres) };
}

function logOf(panels: readonly Panel[]): ChangeReport {
  const log = new ChangeReport();
  for (const { owner, from, bottom } of panels) log.add(owner, [from[0], bottom + 1, from[2]]);
  return log;
}

/** Walls wherever the finished ground ends, or rises sheer from the road. */
export function groundWalls(world: CollisionWorld, items: readonly Item[], reporter: Reporter): OwnedSolid[] {
  if (itemsWith(items, 'unwalled').length > 0) return [];
  const [banks, edges] = [bankPanels(world), worldEdgePanels(world)].map(simplifiedPanels);
  logOf(banks).note(
    reporter,
    'scene/banks-solid',
    'Made the banks solid where the road is sunk in the terrain',
  );
  logOf(edges).note(
    reporter,
    'scene/edges-walled',
    `Closed the edge of the world with ${formatCount(edges.length, 'invisible wall')}`,
  );
  const isPavedAt = (point: Vec3) => isPaved(world.ground.topAt(point)?.face.surface ?? Surface.grass);
  return [
    ...banks.map((panel) => setBack(panel, isPavedAt)),
    ...edges.map((panel) => setBack(panel, (point) => world.ground.topAt(point) !== undefined)),
  ].map(solidOfPanel);
}
