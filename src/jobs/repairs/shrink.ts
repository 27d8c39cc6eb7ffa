import { figure } from '../../base/words.ts';
import { vertexCountOf } from '../../check/meshes.ts';
import { gameLimits } from '../../engine/limits.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { sideOf, textureFormat } from '../../formats/viper/texture.ts';
import { meshToParts, partsToMesh } from '../../assets/mesh.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import { imageToTexture, textureToImage } from '../../assets/texture.ts';
import { type Repair, needContent, withContent } from './repair.ts';

export const shrinkTexture: Repair = (archive, { member }) => {
  const like = needContent(archive, member, textureFormat);
  const side = gameLimits.textureSide;
  return {
    archive: withContent(
      archive,
      member,
      textureFormat,
      imageToTexture(textureToImage(like), { like, side }),
    ),
    done: `Shrank it from ${sideOf(like)} to ${side} pixels a side.`,
  };
};

export const simplifyMesh: Repair = async (archive, { member, engine }) => {
  const like = needContent(archive, member, meshFormat);
  const mesh = partsToMesh(await simplifyParts(meshToParts(like), engine.limits.meshVertices), { like });
  return {
    archive: withContent(archive, member, meshFormat, mesh),
    done: `Simplified it from ${figure(vertexCountOf(like))} to ${figure(vertexCountOf(mesh))} vertices.`,
  };
};
