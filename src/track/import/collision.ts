import { Surface } from '../../engine/surfaces.ts';
import { wrap } from '../../geometry/scalar.ts';
import { total } from '../../geometry/series.ts';
import { type Triangle, islandsOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import { between } from '../../geometry/vector.ts';
import type { MeshPart } from '../../media/scene.ts';
import type { SolidShape } from '../track-scene.ts';
import { splitAuto } from './auto.ts';
import { type Face, FaceIndex, type Layer, newFace } from './faces.ts';
import { canCarry, isTooSteep } from './ground/repair-ground.ts';
import { type Item, itemsWith, trianglesOfItem } from './items.ts';
import { panelOfBox } from './solids/boxes.ts';
import { fittedBox, fittedSphere, fittedTube, isExactly } from './solids/fit.ts';
import { type Panel, panelOf, panelsOf } from './solids/panels.ts';
import { simplifiedPanels } from './solids/wall-runs.ts';

/** What cars can touch, as modelled. */
export interface Collision {
  faces: Face[];
  walls: Panel[];
  shapes: { solid: SolidShape; owner: string }[];
}

/** Whether a triangle is painted green, judged at its middle. */
function isGreen({ material, uvs, colours, indices }: MeshPart, triangle: number): boolean {
  const corners = indices.subarray(3 * triangle, 3 * triangle + 3);
  const image = material.texture?.image;
  const pixelAlong = (axis: number, size: number) => {
    const middle = total(Array.from(corners, (vertex) => uvs?.[2 * vertex + axis] ?? 0)) / 3;
    return wrap(Math.floor(size * middle), size);
  };
  const texel = image ? 4 * (pixelAlong(1, image.height) * image.width + pixelAlong(0, image.width)) : 0;
  const [red, green, blue] = [0, 1, 2].map(
    (channel) =>
      material.colour[channel] *
      (image?.data[texel + channel] ?? 255) *
      (colours?.[4 * corners[0] + channel] ?? 255),
  );
  return green > 1.15 * red && green > 1.15 * blue;
}

function autoFacesOf({ object, parts }: Item): Face[] {
  return parts.flatMap((part) =>
    trianglesOf(part).map((corners, triangle) =>
      newFace(corners, isGreen(part, triangle) ? Surface.grass : Surface.road, object.name),
    ),
  );
}

const islandsOfTriangles = (triangles: readonly Triangle[]) =>
  islandsOf(triangles).map((members) => members.map((member) => triangles[member]));

/** A mesh with more corners than a box is followed face by face if it is longer than this. */
const LONGEST_FITTED_BOX = 6;

function addSolid(item: Item, collision: Collision): void {
  const { words } = item.label;
  const owner = item.object.name;
  for (const island of islandsOfTriangles(trianglesOfItem(item))) {
    const fit = words.includes('sphere') ? fittedSphere : words.includes('tube') ? fittedTube : fittedBox;
    const solid = fit(island);
    const isSprawling =
      solid.kind === 'box' && 2 * solid.halfExtents[2] > LONGEST_FITTED_BOX && !isExactly(solid, island);
    if (isSprawling) for (const panel of panelsOf(island, owner)) collision.walls.push(panel);
    else collision.shapes.push({ solid, owner });
  }
}

/** A cliff's wall stops this far below its brink, clear of the cars up there. */
const BRINK_METRES = 0.7;

/** Walls for the faces of the ground that are too steep to climb, where a car can get to their foot. */
function cliffsAmong(faces: readonly Face[]): Panel[] {
  const panels = faces.filter(isTooSteep).flatMap(({ corners, owner }) => panelOf(corners, owner) ?? []);
  const tall = panels.filter(({ bottom, top }) => top - bottom > 2 * BRINK_METRES);
  const ground = new FaceIndex(
    tall.length > 0 ? faces.filter((face) => face.normal[1] > 0 && canCarry(face)) : [],
  );
  return tall.flatMap((panel) => {
    const [x, , z] = between(panel.from, panel.to, 0.5);
    const isAtFoot = ({ height }: Layer) =>
      height > panel.bottom - BRINK_METRES && height < panel.top - 2 * BRINK_METRES;
    return ground.layersAt(x, z, 1).some(isAtFoot) ? { ...panel, top: panel.top - BRINK_METRES } : [];
  });
}

export function collisionOf(items: readonly Item[]): Collision {
  const named = itemsWith(items, 'ground').flatMap((item) =>
    trianglesOfItem(item).map((corners) => newFace(corners, item.label.surface, item.object.name)),
  );
  const autoFaces = itemsWith(items, 'auto').flatMap(autoFacesOf);
  const auto = autoFaces.length > 0 ? splitAuto(autoFaces, named) : { ground: [], panels: [] };
  const walls = itemsWith(items, 'wall').flatMap((item) => panelsOf(trianglesOfItem(item), item.object.name));
  const collision: Collision = {
    faces: named.concat(auto.ground),
    walls: walls.concat(auto.panels, cliffsAmong(named)),
    shapes: [],
  };
  for (const item of itemsWith(items, 'solid')) addSolid(item, collision);
  return { ...collision, walls: simplifiedPanels(collision.walls) };
}

/** Everything that fences the road in. */
export const fencesOf = ({ walls, shapes }: Collision): Panel[] =>
  walls.concat(shapes.flatMap(({ solid, owner }) => (solid.kind === 'box' ? panelOfBox(solid, owner) : [])));
