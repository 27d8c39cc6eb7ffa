import { PaddockError } from '../../base/error.ts';
import { extensionOf, sameName, stemOf } from '../../base/files.ts';
import { isCar } from '../../check/car.ts';
import { carNameOf, isFormedName } from '../../engine/car-members.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { type Archive, LONGEST_MEMBER_NAME, type Member, findMember } from '../../formats/viper/archive.ts';
import { graphicsFormat, isMeshNode } from '../../formats/viper/graphics.ts';
import { formatOfMember } from '../../formats/viper/index.ts';
import { type MeshMaterial, Shading, meshFormat, plainMaterial } from '../../formats/viper/mesh.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import type { Repair } from './repair.ts';

function freeName(archive: Archive, member: Member): string {
  // A name that was cut off at 16 characters has lost its extension, or part of it.
  const known = formatOfMember(member)?.extensions ?? [];
  const extension =
    known.length === 0 || known.includes(extensionOf(member.name)) ? extensionOf(member.name) : known[0];
  for (let number = 1; ; number++) {
    const ending = (number > 1 ? number : '') + extension.slice(0, 4);
    const name = stemOf(member.name).slice(0, LONGEST_MEMBER_NAME - ending.length) + ending;
    if (!findMember(archive, name)) return name;
  }
}

/** A member's payload with every mention of `from` changed to `to`. */
function withReferencesRenamed(member: Member, from: string, to: string): Uint8Array {
  const material = (record: MeshMaterial) => {
    if (!sameName(record.texture, from)) return record;
    // The rest of a longer name lies in the fields that follow it.
    return { ...record, ...(record.shading > Shading.luminous && plainMaterial), texture: to };
  };
  if (member.tag === meshFormat.tag) {
    const mesh = meshFormat.fromMember(member);
    return meshFormat.toMember('', { ...mesh, materials: mesh.materials.map(material) }).payload;
  }
  if (member.tag === graphicsFormat.tag) {
    const graphics = graphicsFormat.fromMember(member);
    const nodes = graphics.nodes.map((node) =>
      isMeshNode(node) ? { ...node, materials: node.materials.map(material) } : node,
    );
    return graphicsFormat.toMember('', { ...graphics, nodes }).payload;
  }
  if (!sameName(member.name, trackMembers.objects)) return member.payload;
  const table = tableFormat.fromMember(member);
  const cell = (text: string) => text.replace(/\S+/g, (word) => (sameName(word, from) ? to : word));
  for (const row of table.rows) row[0] = cell(row[0]);
  return tableFormat.toMember('', table).payload;
}

/** Renames a member whose name fills its field, with the materials and obstacle rows that name it. */
export const shortenName: Repair = (archive, { member: from, fileName }) => {
  const long = findMember(archive, from);
  if (!long) return undefined;
  if (isCar(fileName) && isFormedName(carNameOf(fileName), from)) {
    throw new PaddockError("The game forms this name from the car's, so the car needs a shorter one.", {
      code: 'fix/impossible',
    });
  }
  const to = freeName(archive, long);
  const members = archive.members.map((member) => ({
    ...member,
    name: member === long ? to : member.name,
    payload: withReferencesRenamed(member, from, to),
  }));
  return { archive: { ...archive, members }, done: `Renamed it ${to}, here and wherever it is named.` };
};
