// What cars can touch in a labelled model.
import { triangleComponents } from '../../mesh/components.ts';
import { type Face, FaceIndex, isDrivable, newFace } from '../faces.ts';
import { type Item, itemsWith, trianglesOfItem } from './items.ts';
import { splitAuto } from './label/auto.ts';
import { fittedBox, fittedSphere, fittedTube, isExactly } from './solids/fit.ts';
import { type OwnedSolid, type Panel, cliffPanels, panelsOf, solidOfPanel } from './solids/panels.ts';
import { simplifiedPanels } from './solids/wall-runs.ts';
import { clipToWorld } from './world.ts';

/** A mesh with more corners than a box is followed face by face if it is longer than this. */
const LONGEST_FITTED_BOX = 6;

const collisionTriangles = (item: Item) => trianglesOfItem(item).flatMap(clipToWorld);

/** A shape for each loose piece of the solid items, or panels where no box would do. */
function fitSolids(items: readonly Item[]): { shapes: OwnedSolid[]; panels: Panel[] } {
  const shapes: OwnedSolid[] = [];
  const irregular: Panel[][] = [];
  for (const item of items) {
    const { words } = item.label;
    const owner = item.object.name;
    const fit = words.includes('sphere') ? fittedSphere : words.includes('tube') ? fittedTube : fittedBox;
    const triangles = collisionTriangles(item);
    for (const members of triangleComponents(triangles)) {
      const piece = members.map((member) => triangles[member]);
      const solid = fit(piece);
      const isLong = solid.kind === 'box' && 2 * solid.halfExtents[2] > LONGEST_FITTED_BOX;
      if (isLong && !isExactly(solid, piece)) irregular.push(panelsOf(piece, owner));
      else shapes.push({ solid, owner });
    }
  }
  return { shapes, panels: irregular.flat() };
}

/** The items, with the collision faces and solids that follow from them. A repair changes the model through `edit`. */
export class CollisionModel {
  items: readonly Item[] = [];
  faces: Face[] = [];
  /** Those of the faces that can carry a wheel. */
  ground = new FaceIndex([]);
  solids: OwnedSolid[] = [];

  constructor(items: readonly Item[]) {
    this.edit(items);
  }

  /** Whether there were new items to take. */
  edit(items: readonly Item[] | undefined): boolean {
    if (!items) return false;
    const named = itemsWith(items, 'ground').flatMap((item) =>
      collisionTriangles(item).map((corners) => newFace(corners, item.label.surface, item.object.name)),
    );
    const auto = splitAuto(itemsWith(items, 'auto'), named);
    const walls = itemsWith(items, 'wall').flatMap((item) =>
      panelsOf(collisionTriangles(item), item.object.name),
    );
    const { shapes, panels } = fitSolids(itemsWith(items, 'solid'));
    const boxes = simplifiedPanels(walls.concat(auto.panels, cliffPanels(named), panels)).map(solidOfPanel);
    this.items = items;
    this.faces = named.concat(auto.ground);
    this.ground = new FaceIndex(this.faces.filter(isDrivable));
    this.solids = boxes.concat(shapes);
    return true;
  }
}
