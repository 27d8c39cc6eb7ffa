import { groupBy } from '../../../base/collections.ts';
import { triangleCountOf } from '../../../mesh/mesh.ts';
import { surfaceWord } from '../../names.ts';
import { type Item, partsOfItems } from '../items.ts';
/** Objects that share a name but for its number, and are taken for the same thing. */
export interface ObjectSummary {
  name: string;
  copies: number;
  triangles: number;
  materials: string[];
  /** A word of the naming convention; absent where no name says, which makes it scenery. */
  role?: string;
}

export function roleOf({ label: { role, surface, isHidden }, isUnnamed }: Item): string | undefined {
  if (isUnnamed) return undefined;
  return `${role === 'ground' ? surfaceWord(surface) : role}${isHidden ? ' hidden' : ''}`;
}

/** The largest first. Objects without a meaning keep their own rows, so that each can be named. */
export function objectSummaries(items: readonly Item[]): ObjectSummary[] {
  const groups = groupBy(
    items,
    (item) =>
      `${roleOf(item)} ${item.isUnnamed ? item.object.name : item.object.name.replace(/[._]?\d+$/, '')}`,
  );
  const rows = [...groups.values()].map((copies) => {
    const parts = partsOfItems(copies);
    const materials = parts.flatMap(({ material }) => material.name || material.texture?.name || []);
    return {
      name: copies[0].object.name,
      copies: copies.length,
      triangles: triangleCountOf(parts),
      materials: [...new Set(materials)],
      role: roleOf(copies[0]),
    };
  });
  return rows.sort((a, b) => b.triangles - a.triangles);
}
