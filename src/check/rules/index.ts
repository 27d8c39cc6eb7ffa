import type { Family } from '../rule.ts';
import { archivePreload } from './archive-preload.ts';
import { cameras } from './cameras.ts';
import { canvas } from './canvas.ts';
import { carBody } from './car-body.ts';
import { carMembers } from './car-members.ts';
import { carName } from './car-name.ts';
import { carPaint } from './car-paint.ts';
import { carSounds } from './car-sounds.ts';
import { carTables } from './car-tables.ts';
import { career, season, upgrades } from './career.ts';
import { centreLine } from './centre-line.ts';
import { drawnAgainstSolid } from './drawn-against-solid.ts';
import { drivers } from './drivers.ts';
import { dyno } from './dyno.ts';
import { gears } from './gears.ts';
import { handling } from './handling.ts';
import { fileKind } from './file-kind.ts';
import { frameQueues } from './frame-queues.ts';
import { graphicsCulling } from './graphics-culling.ts';
import { graphicsTree } from './graphics-tree.ts';
import { groundAnswers } from './ground-answers.ts';
import { groundLinks } from './ground-links.ts';
import { groundPlanes } from './ground-planes.ts';
import { language } from './language.ts';
import { lineNodes } from './line-nodes.ts';
import { memberContent } from './member-content.ts';
import { memberIdentity } from './member-identity.ts';
import { memberNames } from './member-names.ts';
import { meshRanges } from './mesh-ranges.ts';
import { meshShading } from './mesh-shading.ts';
import { meshTextures } from './mesh-textures.ts';
import { objectRows } from './object-rows.ts';
import { obstacles } from './obstacles.ts';
import { options } from './options.ts';
import { physics, tyre } from './physics.ts';
import { podFamilies } from './pod/index.ts';
import { racingHints } from './racing-hints.ts';
import { racingSpeeds } from './racing-speeds.ts';
import { road } from './road.ts';
import { savedSetupSize, setup } from './setup.ts';
import { sharedNames } from './shared-names.ts';
import { solidQuadtree } from './solid-quadtree.ts';
import { solidRecords } from './solid-records.ts';
import { sound } from './sound.ts';
import { soundBands } from './sound-bands.ts';
import { paintTemplates, stamp } from './stamp.ts';
import { startingPlaces } from './starting-places.ts';
import { gameTables, tableCells } from './tables.ts';
import { testLap } from './test-lap.ts';
import { textureHeader } from './texture-header.ts';
import { textureTexels } from './texture-texels.ts';
import { trackBudgets } from './track-budgets.ts';
import { missingMembers } from './track-members.ts';
import { wobbles } from './wobbles.ts';
import { worldPlane } from './world-plane.ts';

/** For archives, and members one at a time. The order matters: a rule that blocks shields those after it. */
export const memberFamilies: readonly Family[] = [
  fileKind,
  archivePreload,
  memberNames,
  worldPlane,
  memberIdentity,
  memberContent,
  textureHeader,
  textureTexels,
  stamp,
  canvas,
  sound,
  tableCells,
  gameTables,
  paintTemplates,
  language,
  options,
  career,
  season,
  savedSetupSize,
  setup,
  upgrades,
  tyre,
  drivers,
  soundBands,
  physics,
  dyno,
  gears,
  handling,
  meshRanges,
  meshShading,
  meshTextures,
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
];

/** Every family of rules that judges one file. */
export const families: readonly Family[] = [
  ...memberFamilies,
  // A whole track.
  missingMembers,
  trackBudgets,
  frameQueues,
  obstacles,
  wobbles,
  cameras,
  startingPlaces,
  road,
  racingHints,
  testLap,
  drawnAgainstSolid,
  // A whole car.
  carName,
  carMembers,
  carTables,
  carSounds,
  carBody,
  carPaint,
  // Either.
  sharedNames,
  ...podFamilies,
];
