import { groupedBy } from '../base/collections.ts';
import type { Input } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { footOf, triangleCountOf } from '../mesh/mesh.ts';
import { partsOfItems } from '../track/import/items.ts';
import { labelledItems } from '../track/import/label/label-items.ts';
import { type ObjectSummary, objectSummaries, roleOf } from '../track/import/label/object-list.ts';
import { readTrackSource } from '../track/import/read-source.ts';

export interface ModelInfo {
  /** Metres along x, y and z. */
  size: Vec3;
  triangles: number;
  objects: ObjectSummary[];
  materials: { name: string; picture?: string; triangles: number; roles: string[] }[];
}

/** A model's objects and materials, and what a track build takes each for by its name. */
export async function describeModel(input: Input, reporter: Reporter = silent): Promise<ModelInfo> {
  const items = labelledItems(await readTrackSource(input, reporter), undefined, reporter);
  const parts = partsOfItems(items);
  const uses = items.flatMap((item) => item.parts.map((part) => ({ part, role: roleOf(item) ?? 'scenery' })));
  const materials = [
    ...groupedBy(uses, ({ part: { material } }) => `${material.name} ${material.texture?.name}`).values(),
  ].map((own) => ({
    name: own[0].part.material.name,
    picture: own[0].part.material.texture?.name,
    triangles: triangleCountOf(own.map(({ part }) => part)),
    roles: [...new Set(own.map(({ role }) => role))],
  }));
  return {
    size: parts.length > 0 ? footOf(parts).size : [0, 0, 0],
    triangles: triangleCountOf(parts),
    objects: objectSummaries(items),
    materials: materials.sort((a, b) => b.triangles - a.triangles),
  };
}
