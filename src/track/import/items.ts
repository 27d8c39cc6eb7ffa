import { surfaceColour } from '../../assets/ground.ts';
import { sumBy } from '../../base/collections.ts';
import type { Reporter } from '../../base/reporter.ts';
import { Surface } from '../../engine/surfaces.ts';
import { type Triangle, areaOfTriangle, trianglesOf } from '../../geometry/triangle-soup.ts';
import { type Vec3, centreOfBounds, pointAt } from '../../geometry/vector.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import type { Material, MeshPart, SceneObject } from '../../media/scene.ts';
import { boundsOfMeshes, triangleCountOf } from '../../mesh/mesh.ts';
import { withFaces, withoutFaces } from '../../mesh/select.ts';
import { isPaved } from '../faces.ts';
import { type Label, type Role, plainLabel } from '../names.ts';
import { type PartFace, facesByPart, facesOfParts } from '../scenery/pieces.ts';
import { partOfTriangles } from '../solids/shapes.ts';
import { ChangeReport } from './change-report.ts';

/** The parts of one object that have the same label. A marker has none. */
export interface Item {
  object: SceneObject;
  label: Label;
  parts: MeshPart[];
  /** No name said what it is, so it is scenery. */
  isUnnamed: boolean;
}

export const itemsWith = (items: readonly Item[], ...roles: Role[]): Item[] =>
  items.filter(({ label }) => roles.includes(label.role));

export const namesOf = (items: readonly Item[]): Set<string> =>
  new Set(items.map(({ object }) => object.name));

export const partsOfItems = (items: readonly Item[]): MeshPart[] => items.flatMap(({ parts }) => parts);

export const withParts = (item: Item, change: (part: MeshPart) => MeshPart): Item => ({
  ...item,
  parts: item.parts.map(change),
});

export const facesOfItems = (items: readonly Item[]): PartFace[] => facesOfParts(partsOfItems(items));

export const trianglesOfItem = ({ parts }: Item): Triangle[] => parts.flatMap(trianglesOf);

/** The middle of a mesh, whose origin may be anywhere, or else the place of an empty. */
export const middleOf = ({ object, parts }: Item): Vec3 =>
  parts.length > 0 ? centreOfBounds(boundsOfMeshes(parts)) : object.position;

export const areaOfPart = (part: MeshPart): number => sumBy(trianglesOf(part), areaOfTriangle);

/** Road, kerb, or a mesh that may hold them. */
export const isRoadItem = ({ label }: Item): boolean =>
  label.role === 'auto' || (label.role === 'ground' && isPaved(label.surface));

export const isTerrainItem = (item: Item): boolean => item.label.role === 'ground' && !isRoadItem(item);

/** Road that the model lacks, to be treated as if it were there. */
export function addedRoad(name: string, triangles: readonly Triangle[]): Item {
  const parts = [partOfTriangles(triangles, newMaterial(name, { colour: surfaceColour(Surface.road) }))];
  return { object: newObject(name), label: plainLabel('road'), parts, isUnnamed: false };
}

/** Whether a part has no look of its own. */
export function isBlank({ material, colours }: MeshPart): boolean {
  const [red, green, blue] = material.colour;
  return !material.texture?.image && !colours && red > 0.75 && red === green && red === blue;
}

/**
 * White road on white grass would be no track, so ground of a known surface with no look of its own gets
 * one.
 */
export function withDefaultColour(item: Item): Item {
  const { role, surface } = item.label;
  if (role !== 'ground' || !Object.values<number>(Surface).includes(surface)) return item;
  return withParts(item, (part) => {
    const { material } = part;
    const alpha = material.colour[3];
    if (!isBlank(part) || /line|mark|paint/i.test(item.object.name + material.name)) return part;
    return {
      ...part,
      material: { ...material, colour: surfaceColour(surface).with(3, alpha) as Material['colour'] },
    };
  });
}

/** Faces that are to be ground of this surface, or else wall, and what to tell the user of them. */
interface Resurfacing {
  faces: readonly PartFace[];
  surface?: number;
  note: string;
}

/** The items, with some of their faces made ground or wall. */
export function withFacesAs(items: readonly Item[], reporter: Reporter, ...changes: Resurfacing[]): Item[] {
  const changed = facesByPart(changes.flatMap(({ faces }) => faces));
  const choices = changes.map((change) => ({
    ...change,
    chosen: facesByPart(change.faces),
    log: new ChangeReport(),
  }));
  const result = items.flatMap((item) => {
    if (!item.parts.some((part) => changed.has(part))) return item;
    const grounds = choices.flatMap(({ chosen, surface, log }) => {
      if (!item.parts.some((part) => chosen.has(part))) return [];
      const label: Label =
        surface === undefined ? { ...item.label, role: 'wall' } : { ...item.label, role: 'ground', surface };
      const parts = item.parts.flatMap((part) =>
        chosen.has(part) ? withFaces(part, chosen.get(part) ?? []) : [],
      );
      const ground = { ...item, label, parts, isUnnamed: false };
      log.add(item.object.name, middleOf(ground));
      return ground;
    });
    const rest = withParts(item, (part) => withoutFaces(part, new Set(changed.get(part))));
    return triangleCountOf(rest.parts) > 0 ? [rest, ...grounds] : grounds;
  });
  for (const { log, note } of choices) log.note(reporter, 'scene/surface-assumed', note);
  return result;
}

/** The item with every vertex moved. */
export function displaceVertices(item: Item, move: (point: Vec3) => Vec3): Item {
  return withParts(item, (part) => {
    const positions = new Float32Array(part.positions.length);
    for (let at = 0; at < positions.length; at += 3) positions.set(move(pointAt(part.positions, at / 3)), at);
    return { ...part, positions };
  });
}

/** The items, with each of the parts `given` changed for the one at the same place in `simpler`. */
export function withPartsReplaced(
  items: readonly Item[],
  given: readonly MeshPart[],
  simpler: readonly MeshPart[],
): Item[] {
  const replacements = new Map(given.map((part, at) => [part, simpler[at]]));
  return items.map((item) => withParts(item, (part) => replacements.get(part) ?? part));
}
