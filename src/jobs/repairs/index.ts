import { bringOriginBeside, joinMiddleSectors, measureCorridor } from './centre-line.ts';
import { rebuildGround, rebuildQuadtree, recountNodes } from './collision.ts';
import { addAiSetup, clearRunTimeSlots, layOutAgain, restoreWorldPlane } from './layout.ts';
import { shortenName } from './long-names.ts';
import type { Repair } from './repair.ts';
import { renameMembers } from './renamed-car.ts';
import { shrinkTexture, simplifyMesh } from './shrink.ts';
import { splitMeshes } from './split-meshes.ts';
import { liftBlack, normaliseNormals } from './touch-ups.ts';

/** The repair for each rule that has a `fix`. */
export const repairs: Readonly<Record<string, Repair>> = {
  'archive/preload-past-end': layOutAgain,
  'archive/preload-short': layOutAgain,
  'archive/read-only-member': layOutAgain,
  'archive/back-pointer': clearRunTimeSlots,
  'archive/reference-count': clearRunTimeSlots,
  'member/name-too-long': shortenName,
  'texture/black-texels': liftBlack,
  'texture/too-large': shrinkTexture,
  'mesh/long-normal': normaliseNormals,
  'mesh/too-many-vertices': simplifyMesh,
  'graphics/too-many-vertices': splitMeshes,
  'ground/node-count': recountNodes,
  'ground/bad-link': rebuildGround,
  'ground/shared-node': rebuildGround,
  'ground/bad-plane': rebuildGround,
  'ground/hole': rebuildGround,
  'ground/wrong-answer': rebuildGround,
  'ground/blurred-edge': rebuildGround,
  'solid/bad-link': rebuildQuadtree,
  'solid/hidden': rebuildQuadtree,
  'solid/found-late': rebuildQuadtree,
  'solid/listed-twice': rebuildQuadtree,
  'line/too-many-sectors': joinMiddleSectors,
  'line/origin-unclaimed': bringOriginBeside,
  'line/origin-marginal': bringOriginBeside,
  'line/corridor-negative': measureCorridor,
  'track/ai-setup-missing': addAiSetup,
  'track/world-plane': restoreWorldPlane,
  'track/world-plane-missing': restoreWorldPlane,
  'car/renamed': renameMembers,
};
