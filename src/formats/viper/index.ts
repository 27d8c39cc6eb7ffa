import type { Format } from '../format.ts';
import { archiveFormat } from './archive.ts';
import { graphicsFormat } from './graphics.ts';
import { groundFormat } from './ground.ts';
import { lineFormat } from './line.ts';
import { meshFormat } from './mesh.ts';
import type { ResourceFormat } from './resource.ts';
import { setupFormat } from './setup.ts';
import { solidsFormat } from './solids.ts';
import { stampFormat } from './stamp.ts';
import { tableFormat } from './table.ts';
import { textureFormat } from './texture.ts';
import { worldPlaneFormat } from './world-plane.ts';

/** The types that an archive can hold. */
export const resourceFormats: readonly ResourceFormat[] = [
  textureFormat,
  stampFormat,
  tableFormat,
  meshFormat,
  setupFormat,
  graphicsFormat,
  groundFormat,
  solidsFormat,
  worldPlaneFormat,
  lineFormat,
];

export const viperFormats: readonly Format[] = [archiveFormat, ...resourceFormats];
