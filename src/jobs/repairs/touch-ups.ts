import { formatCount } from '../../base/words.ts';
import { longNormalsOf } from '../../check/meshes.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { normalised } from '../../geometry/vector.ts';
import { liftBlackTexels } from '../../assets/black-texels.ts';
import { repairOf } from './repair.ts';

export const liftBlack = repairOf(textureFormat, (texture) => {
  const member = textureFormat.toMember('', texture);
  const count = liftBlackTexels(member);
  return [textureFormat.fromMember(member), `Lifted ${formatCount(count, 'black texel')}.`];
});

export const normaliseNormals = repairOf(meshFormat, (mesh) => {
  const faults = longNormalsOf(mesh);
  for (const { vertex, normal, size } of faults)
    mesh.vertices.normals.set(Number.isFinite(size) ? normalised(normal) : [0, 1, 0], 3 * vertex);
  return [mesh, `Scaled ${formatCount(faults.length, 'normal')} to length 1.`];
});
