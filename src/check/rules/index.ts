import type { Family } from '../rule.ts';
import { archivePreload } from './archive-preload.ts';
import { cameras } from './cameras.ts';
import { centreLine } from './centre-line.ts';
import { graphicsCulling } from './graphics-culling.ts';
import { graphicsTree } from './graphics-tree.ts';
import { groundAnswers } from './ground-answers.ts';
import { groundLinks } from './ground-links.ts';
import { groundPlanes } from './ground-planes.ts';
import { lineNodes } from './line-nodes.ts';
import { memberContent } from './member-content.ts';
import { memberIdentity } from './member-identity.ts';
import { memberNames } from './member-names.ts';
import { meshRanges } from './mesh-ranges.ts';
import { meshShading } from './mesh-shading.ts';
import { meshTextures } from './mesh-textures.ts';
import { objectRows } from './object-rows.ts';
import { obstacles } from './obstacles.ts';
import { racingSpeeds } from './racing-speeds.ts';
import { road } from './road.ts';
import { setup } from './setup.ts';
import { solidQuadtree } from './solid-quadtree.ts';
import { solidRecords } from './solid-records.ts';
import { stamp } from './stamp.ts';
import { startingPlaces } from './starting-places.ts';
import { tableCells } from './table-cells.ts';
import { testLap } from './test-lap.ts';
import { textureHeader } from './texture-header.ts';
import { textureTexels } from './texture-texels.ts';
import { trackMembers } from './track-members.ts';
import { wobbles } from './wobbles.ts';
import { worldPlane } from './world-plane.ts';

/** Every family of rules that judges one file. The order matters: a rule that blocks shields those after it. */
export const families: readonly Family[] = [
  // Archives, and members one at a time.
  archivePreload,
  memberNames,
  memberIdentity,
  memberContent,
  textureHeader,
  textureTexels,
  stamp,
  tableCells,
  setup,
  meshRanges,
  meshShading,
  meshTextures,
  worldPlane,
  graphicsTree,
  graphicsCulling,
  groundLinks,
  groundPlanes,
  groundAnswers,
  solidRecords,
  solidQuadtree,
  lineNodes,
  centreLine,
  racingSpeeds,
  objectRows,
  // A whole track.
  trackMembers,
  obstacles,
  wobbles,
  cameras,
  startingPlaces,
  road,
  testLap,
];
