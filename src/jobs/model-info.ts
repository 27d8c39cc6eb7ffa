import { groupBy } from '../base/collections.ts';
import type { Input } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { objectNamesOf } from '../car/mesh/car-mesh.ts';
import { fitModel } from '../car/model.ts';
import { readCarSource } from '../car/source.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { footOf, triangleCountOf } from '../mesh/mesh.ts';
import { partsOfItems } from '../track/import/items.ts';
import { type ObjectSummary, objectSummaries, roleOf } from '../track/import/label/object-list.ts';
import { itemsOfModel } from '../track/import/import-track.ts';

export interface ModelInfo {
  /** Metres along x, y and z. */
  size: Vec3;
  triangles: number;
  /** `inCar` is absent where the model cannot be a car. */
  objects: (ObjectSummary & { inCar?: string })[];
  materials: { name: string; picture?: string; triangles: number; roles: string[] }[];
}

/** Fitting a model as a car takes seconds beyond this, and so large a one is mostly a track. */
const MOST_CAR_TRIANGLES = 500_000;

async function withCarRoles(input: Input, objects: ObjectSummary[]): Promise<ModelInfo['objects']> {
  const car = await unlessRefused(async () => fitModel(await readCarSource(input), silent));
  if (!car) return objects;
  const roles = Object.entries({ body: objectNamesOf(car.body), wheel: car.wheelObjects });
  const roleOfName = (name: string) =>
    roles.flatMap(([role, names]) => (names.has(name) ? role : [])).join(' and ');
  return objects.map((object) => ({ ...object, inCar: roleOfName(object.name) || 'left out' }));
}

/** A model's objects and materials, and what a track build and a car build take each for. */
export async function describeModel(input: Input, reporter: Reporter = silent): Promise<ModelInfo> {
  const items = await itemsOfModel(input, reporter);
  const parts = partsOfItems(items);
  const uses = items.flatMap((item) => item.parts.map((part) => ({ part, role: roleOf(item) ?? 'scenery' })));
  const materials = [
    ...groupBy(uses, ({ part: { material } }) => `${material.name} ${material.texture?.name}`).values(),
  ].map((own) => ({
    name: own[0].part.material.name,
    picture: own[0].part.material.texture?.name,
    triangles: triangleCountOf(own.map(({ part }) => part)),
    roles: [...new Set(own.map(({ role }) => role))],
  }));
  const [objects, triangles] = [objectSummaries(items), triangleCountOf(parts)];
  const mayBeCar = triangles <= MOST_CAR_TRIANGLES && !objects.some(({ role }) => role === 'road');
  return {
    size: parts.length > 0 ? footOf(parts).size : [0, 0, 0],
    triangles,
    objects: mayBeCar ? await withCarRoles(input, objects) : objects,
    materials: materials.sort((a, b) => b.triangles - a.triangles),
  };
}
