import { type Input, stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type DofMesh, dofFormat } from '../../formats/viper/dof.ts';
import { inOtherFrame } from '../../media/frame.ts';
import { transparencyOf } from '../../media/image.ts';
import { pictureBeside } from '../../media/model-picture.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import type { Material, MeshPart, Scene, SceneTexture } from '../../media/scene.ts';

function partOf({ positions, indices, normals, uvs }: DofMesh, material: Material): MeshPart {
  const vertices = positions.length / 3;
  return {
    positions,
    indices,
    material,
    ...(normals.length === 3 * vertices && { normals }),
    ...(uvs.length === 2 * vertices && { uvs: uvs.map((value, at) => (at % 2 === 0 ? value : 1 - value)) }),
  };
}

/** A `.dof` has no names for its meshes, so each is named after its material, and grouped under its picture. */
export async function readDof(input: Input, reporter: Reporter): Promise<Scene> {
  const dof = dofFormat.read(input.bytes);
  const textureNamed = memoise(async (name: string): Promise<SceneTexture> => ({
    name,
    image: await pictureBeside(input.beside, name, reporter),
  }));
  const materials: Material[] = [];
  for (const { name, texture: file } of dof.materials) {
    const texture = file === undefined ? undefined : await textureNamed(file);
    const transparency = texture?.image ? transparencyOf(texture.image) : 'opaque';
    materials.push(newMaterial(name || stemOf(file ?? 'material'), { texture, transparency }));
  }
  const unknown = newMaterial('no material');
  const objects = dof.meshes.map((mesh) => {
    const material = materials[mesh.material] ?? unknown;
    const parents = material.texture ? [stemOf(material.texture.name)] : [];
    return newObject(material.name, [partOf(mesh, material)], { parents });
  });
  // Racer is right-handed (docs/formats/legacy-sources.md).
  return inOtherFrame({ objects });
}
