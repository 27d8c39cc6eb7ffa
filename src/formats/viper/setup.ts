import { viewOf } from '../../base/bytes.ts';
import { extensionOf } from '../../base/files.ts';
import { type Infer, array, bytes, described, f32, fixedString, i32, struct } from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';
import { resourceFormat } from './resource.ts';

const slider = described(f32, "from 0 to 1 across the range in the car's `.cf`");
const graph = described(f32, "belongs to the garage's damper graph; the car does not use it");

/** The 140 bytes that `.ccs` files, `.csu` files and replays share. */
export const setupFields = {
  finalDrive: slider,
  powerScale: described(f32, 'multiplies power and torque'),
  brakeBias: described(f32, '0 is furthest forward'),
  damperGraph1: graph,
  frontBump: slider,
  damperGraph2: graph,
  rearBump: slider,
  damperGraph3: graph,
  frontRebound: slider,
  damperGraph4: graph,
  rearRebound: slider,
  damperGraph5: graph,
  frontSway: slider,
  rearSway: slider,
  frontSprings: slider,
  rearSprings: slider,
  frontHeight: slider,
  rearHeight: slider,
  frontSpoiler: slider,
  rearSpoiler: slider,
  gears: described(array(f32, 8), 'actual ratios; the eighth is never used'),
  aeroKit: described(i32, '0 sliders, 1 low drag, 2 high downforce'),
  fuelLoad: described(f32, 'share of the tank'),
  frontCamber: slider,
  rearCamber: slider,
  frontToe: slider,
  rearToe: slider,
  wheelLock: described(f32, "share of the car's lock; outside 0.01 to 1.01 stops the game"),
};

const layout = struct({ ...setupFields, trailing: bytes() });
export type Setup = Infer<typeof layout>;

/** The set-up that the game falls back on. */
export function builtInSetup(): Setup {
  return {
    finalDrive: 0.7,
    powerScale: 1,
    brakeBias: 0.4,
    damperGraph1: 0.5,
    frontBump: 0.7,
    damperGraph2: 0,
    rearBump: 0.5,
    damperGraph3: 0,
    frontRebound: 0.9,
    damperGraph4: 0,
    rearRebound: 0.7,
    damperGraph5: 0,
    frontSway: 0.8,
    rearSway: 0.1,
    frontSprings: 0.7,
    rearSprings: 0.5,
    frontHeight: 0,
    rearHeight: 0,
    frontSpoiler: 0.2,
    rearSpoiler: 0.5,
    gears: [2.66, 1.78, 1.3, 1, 0.74, 0.5, 0, 2.66],
    aeroKit: 0,
    fuelLoad: 1,
    frontCamber: 0.5,
    rearCamber: 0.5,
    frontToe: 0.5,
    rearToe: 0.5,
    wheelLock: 1,
    trailing: new Uint8Array(),
  };
}

/** `.ccs`: a set-up that comes with a car or a track. */
export const setupFormat = resourceFormat({
  id: 'viper/setup',
  name: 'Viper Racing set-up',
  extensions: ['.ccs'],
  tag: '0SCC',
  version: 2,
  layout,
  summarise: ({ gears, finalDrive, powerScale }) => ({ gears, finalDrive, powerScale }),
});

const saved = struct({
  ...setupFields,
  version: described(i32, '1'),
  fileSize: described(i32, '212; not checked', 'bytes'),
  description: fixedString(64),
});

/** A set-up that the player saved. It is named after a track, and every car shares it. */
export type SavedSetup = Infer<typeof saved>;

export const SAVED_SETUP_BYTES = 212;

export const savedSetupOf = (setup: Setup): SavedSetup => ({
  ...setup,
  version: 1,
  fileSize: SAVED_SETUP_BYTES,
  description: '',
});

const FILE_SIZE_OFFSET = 0x90;

/** `.csu`: a set-up that the player saved. */
export const savedSetupFormat = layoutFormat({
  id: 'viper/saved-setup',
  name: 'Viper Racing saved set-up',
  extensions: ['.csu'],
  layout: saved,
  detect: (data, fileName) =>
    extensionOf(fileName) === '.csu' ||
    (data.length === saved.size && viewOf(data).getInt32(FILE_SIZE_OFFSET, true) === saved.size),
  summarise: ({ description, gears, finalDrive }) => ({ description, gears, finalDrive }),
});
