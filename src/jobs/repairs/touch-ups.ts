import { counted } from '../../base/words.ts';
import { LONGEST_NORMAL, vertexCountOf } from '../../check/meshes.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { length, normalised, pointAt } from '../../geometry/vector.ts';
import { liftBlackTexels } from '../../assets/black-texels.ts';
import { type Repair, needMember, repairOf, withPayload } from './repair.ts';

export const liftBlack: Repair = (archive, { member }) => {
  const original = needMember(archive, member);
  const payload = Uint8Array.from(original.payload);
  const count = liftBlackTexels({ ...original, payload });
  return { archive: withPayload(archive, member, payload), done: `Lifted ${counted(count, 'black texel')}.` };
};

export const normaliseNormals = repairOf(meshFormat, (mesh) => {
  const { normals } = mesh.vertices;
  let count = 0;
  for (let vertex = 0; vertex < vertexCountOf(mesh); vertex++) {
    const normal = pointAt(normals, vertex);
    if (length(normal) <= LONGEST_NORMAL) continue;
    normals.set(Number.isFinite(length(normal)) ? normalised(normal) : [0, 1, 0], 3 * vertex);
    count++;
  }
  return [mesh, `Scaled ${counted(count, 'normal')} to length 1.`];
});
