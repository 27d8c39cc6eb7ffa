import { sumOver } from '../../base/collections.ts';
import { Surface } from '../../engine/surfaces.ts';
import { type Triangle, areaOfTriangle, trianglesOf } from '../../geometry/triangle-soup.ts';
import { type Bounds, type Vec3, boundsOf, centreOfBounds, subtract } from '../../geometry/vector.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import type { Material, MeshPart, SceneObject } from '../../media/scene.ts';
import { surfaceColour } from '../../assets/ground.ts';
import { partOfTriangles } from '../props/shapes.ts';
import { isPaved } from './faces.ts';
import { type Label, plainLabel } from './names.ts';
import type { Role } from './roles.ts';

/** The parts of one object that have the same label. A marker has none. */
export interface Item {
  object: SceneObject;
  label: Label;
  parts: MeshPart[];
  /** No name said what it is, so it is scenery. */
  isUnnamed: boolean;
}

export const itemsWith = (items: readonly Item[], role: Role): Item[] =>
  items.filter(({ label }) => label.role === role);

export const namesOf = (items: readonly Item[]): Set<string> =>
  new Set(items.map(({ object }) => object.name));

export const partsOfItems = (items: readonly Item[]): MeshPart[] => items.flatMap(({ parts }) => parts);

export const withParts = (item: Item, change: (part: MeshPart) => MeshPart): Item => ({
  ...item,
  parts: item.parts.map(change),
});

export const trianglesOfItem = ({ parts }: Item): Triangle[] => parts.flatMap(trianglesOf);

export const boundsOfParts = (parts: readonly MeshPart[]): Bounds =>
  boundsOf(parts.map(({ positions }) => positions));

/** The middle of a mesh, whose origin may be anywhere, or else the place of an empty. */
export const middleOf = ({ object, parts }: Item): Vec3 =>
  parts.length > 0 ? centreOfBounds(boundsOfParts(parts)) : object.position;

/** The middle of the underside of the box round some parts, and the size of that box. */
export function footOf(parts: readonly MeshPart[]): { foot: Vec3; size: Vec3 } {
  const { min, max } = boundsOfParts(parts);
  const [x, , z] = centreOfBounds({ min, max });
  return { foot: [x, min[1], z], size: subtract(max, min) };
}

export const areaOfPart = (part: MeshPart): number => sumOver(trianglesOf(part), areaOfTriangle);

/** Road, kerb, or a mesh that may hold them. */
export const isRoadItem = ({ label }: Item): boolean =>
  label.role === 'auto' || (label.role === 'ground' && isPaved(label.surface));

export const isTerrainItem = (item: Item): boolean => item.label.role === 'ground' && !isRoadItem(item);

/** Road that the model lacks, to be treated as if it were there. */
export function addedRoad(name: string, triangles: readonly Triangle[]): Item {
  const parts = [partOfTriangles(triangles, newMaterial(name, { colour: surfaceColour(Surface.road) }))];
  return { object: newObject(name), label: plainLabel('road'), parts, isUnnamed: false };
}

/**
 * White road on white grass would be no track, so ground of a known surface with no look of its own gets
 * one.
 */
export function painted(item: Item): Item {
  const { role, surface } = item.label;
  if (role !== 'ground' || !Object.values<number>(Surface).includes(surface)) return item;
  return withParts(item, (part) => {
    const { material, colours } = part;
    const [red, green, blue, alpha] = material.colour;
    const isBlank = !material.texture?.image && !colours && red > 0.75 && red === green && red === blue;
    if (!isBlank || /line|mark|paint/i.test(item.object.name + material.name)) return part;
    return {
      ...part,
      material: { ...material, colour: surfaceColour(surface).with(3, alpha) as Material['colour'] },
    };
  });
}
