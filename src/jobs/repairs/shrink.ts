import { formatNumber } from '../../base/words.ts';
import { vertexCountOf } from '../../check/meshes.ts';
import { gameLimits } from '../../engine/limits.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { sideOf, textureFormat } from '../../formats/viper/texture.ts';
import { meshToParts, partsToMesh } from '../../assets/mesh.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import { imageToTexture, textureToImage } from '../../assets/texture.ts';
import { repairOf } from './repair.ts';

export const shrinkTexture = repairOf(textureFormat, (like) => {
  const side = gameLimits.textureSide;
  return [
    imageToTexture(textureToImage(like), { like, side }),
    `Shrank it from ${sideOf(like)} to ${side} pixels a side.`,
  ];
});

export const simplifyMesh = repairOf(meshFormat, async (like, { engine }) => {
  const mesh = partsToMesh(await simplifyParts(meshToParts(like), engine.limits.meshVertices), { like });
  return [
    mesh,
    `Simplified it from ${formatNumber(vertexCountOf(like))} to ${formatNumber(vertexCountOf(mesh))} vertices.`,
  ];
});
