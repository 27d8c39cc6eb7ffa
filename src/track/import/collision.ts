import { splitAuto } from './auto.ts';
import { type Face, newFace } from './faces.ts';
import { type Item, itemsWith, trianglesOfItem } from './items.ts';
import { piecesOf, trianglesOfFaces } from './pieces.ts';
import { fittedBox, fittedSphere, fittedTube, isExactly } from './solids/fit.ts';
import { cliffPanels } from './solids/ground-walls.ts';
import { type OwnedSolid, type Panel, panelsOf, solidOfPanel } from './solids/panels.ts';
import { simplifiedPanels } from './solids/wall-runs.ts';
import { withinReach } from './world.ts';

/** What cars can touch, as modelled. */
export interface Collision {
  faces: Face[];
  solids: OwnedSolid[];
}

/** A mesh with more corners than a box is followed face by face if it is longer than this. */
const LONGEST_FITTED_BOX = 6;

const feltTriangles = (item: Item) => trianglesOfItem(item).flatMap(withinReach);

/** A shape for each loose piece of the solid items, or panels where no box would do. */
function fitted(items: readonly Item[]): { shapes: OwnedSolid[]; panels: Panel[] } {
  const shapes: OwnedSolid[] = [];
  const sprawling: Panel[][] = [];
  for (const item of items) {
    const { words } = item.label;
    const owner = item.object.name;
    const fit = words.includes('sphere') ? fittedSphere : words.includes('tube') ? fittedTube : fittedBox;
    for (const piece of piecesOf(feltTriangles(item).map((corners) => ({ corners }))).map(trianglesOfFaces)) {
      const solid = fit(piece);
      const isLong = solid.kind === 'box' && 2 * solid.halfExtents[2] > LONGEST_FITTED_BOX;
      if (isLong && !isExactly(solid, piece)) sprawling.push(panelsOf(piece, owner));
      else shapes.push({ solid, owner });
    }
  }
  return { shapes, panels: sprawling.flat() };
}

export function collisionOf(items: readonly Item[]): Collision {
  const named = itemsWith(items, 'ground').flatMap((item) =>
    feltTriangles(item).map((corners) => newFace(corners, item.label.surface, item.object.name)),
  );
  const auto = splitAuto(itemsWith(items, 'auto'), named);
  const walls = itemsWith(items, 'wall').flatMap((item) => panelsOf(feltTriangles(item), item.object.name));
  const { shapes, panels } = fitted(itemsWith(items, 'solid'));
  const boxes = simplifiedPanels(walls.concat(auto.panels, cliffPanels(named), panels)).map(solidOfPanel);
  return { faces: named.concat(auto.ground), solids: boxes.concat(shapes) };
}
