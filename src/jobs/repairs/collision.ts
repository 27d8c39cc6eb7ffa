import { PaddockError } from '../../base/error.ts';
import { formatCount } from '../../base/words.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import { solidsFormat } from '../../formats/viper/solids.ts';
import { withQuadtree } from '../../track/compile/quadtree.ts';
import { buildGround } from '../../track/ground-tree/build.ts';
import { repairOf } from './repair.ts';

export const rebuildGround = repairOf(groundFormat, ({ triangles: { vertices, surfaces } }) => {
  if (!vertices.every(Number.isFinite))
    throw new PaddockError('A corner of a triangle is not a finite number.', { code: 'fix/impossible' });
  const ground = buildGround({ corners: vertices, surfaces });
  const kept = ground.triangles.surfaces.length;
  const dropped = surfaces.length - kept;
  return [
    ground,
    `Rebuilt the tree and the planes of ${formatCount(kept, 'triangle')}; there is no ground outside them.` +
      (dropped > 0 ? ` Left out ${formatCount(dropped, 'upright face')}, which no wheel can stand on.` : ''),
  ];
});

/** A ground is read as the game loads it, whatever its header says, so writing it again is enough. */
export const recountNodes = repairOf(groundFormat, (ground) => [
  ground,
  'Wrote the true node count into its header.',
]);

export const rebuildQuadtree = repairOf(solidsFormat, ({ solids }) => [
  withQuadtree(solids),
  `Rebuilt the quadtree of ${formatCount(solids.length, 'solid')}.`,
]);
