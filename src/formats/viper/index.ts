import type { Format } from '../format.ts';
import { archiveFormat } from './archive.ts';
import { canvasFormat } from './canvas.ts';
import { careerFormat } from './career.ts';
import { dofFormat } from './dof.ts';
import { driverNotesFormat } from './driver-notes.ts';
import { driversFormat } from './drivers.ts';
import { engineSoundFormat } from './engine-sound.ts';
import { ghostFormat } from './ghost.ts';
import { graphicsFormat } from './graphics.ts';
import { groundFormat } from './ground.ts';
import { languageFormat } from './language.ts';
import { lineFormat } from './line.ts';
import { meshFormat } from './mesh.ts';
import { optionsFormat } from './options.ts';
import { physicsFormat } from './physics.ts';
import { recordsFormat } from './records.ts';
import { replayFormat } from './replay.ts';
import { type ResourceFormat, unknownResourceFormat } from './resource.ts';
import { seasonFormat } from './season.ts';
import { savedSetupFormat, setupFormat } from './setup.ts';
import { solidsFormat } from './solids.ts';
import { soundFormat } from './sound.ts';
import { looseStampFormat, stampFormat } from './stamp.ts';
import { tableFormat } from './table.ts';
import { textureFormat } from './texture.ts';
import { tyreFormat } from './tyre.ts';
import { upgradesFormat } from './upgrades.ts';
import { worldPlaneFormat } from './world-plane.ts';

/** The types that an archive can hold. */
export const resourceFormats: readonly ResourceFormat[] = [
  textureFormat,
  stampFormat,
  canvasFormat,
  soundFormat,
  tableFormat,
  languageFormat,
  meshFormat,
  physicsFormat,
  setupFormat,
  engineSoundFormat,
  tyreFormat,
  upgradesFormat,
  seasonFormat,
  driversFormat,
  driverNotesFormat,
  graphicsFormat,
  groundFormat,
  solidsFormat,
  worldPlaneFormat,
  lineFormat,
];

/** The format of a member, which its tag decides, whatever its name. */
export function formatOfMember({ tag }: { tag: string }): ResourceFormat | undefined {
  return resourceFormats.find((format) => format.tag === tag);
}

/** Those with a signature come first. */
export const viperFormats: readonly Format[] = [
  archiveFormat,
  ...resourceFormats,
  unknownResourceFormat,
  dofFormat,
  looseStampFormat,
  careerFormat,
  replayFormat,
  ghostFormat,
  recordsFormat,
  optionsFormat,
  savedSetupFormat,
];
