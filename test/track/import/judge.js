// Imports a scene, and asks about the result as the game would.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { groundAt } from '../../../src/engine/ground-query.ts';
import { solidsNear, sphereOnSolid } from '../../../src/engine/solid-query.ts';
import { compileSolids } from '../../../src/track/compile/solids.ts';
import { buildGround } from '../../../src/track/ground-tree/build.ts';
import { sceneToTrack } from '../../../src/track/import/import-track.ts';
import { listener } from '../../support/reporter.js';
import { scratchFolder } from '../../support/run.js';
import { referee } from '../../support/shared.js';

/** A track's scene, with the game's own answers about it. */
export function asked(scene) {
  const [ground, solids] = [buildGround(scene.ground), compileSolids(scene.solids, [])];
  return {
    scene,
    at: (x, z) => groundAt(ground, x, z),
    isSolid: (point) =>
      solidsNear(solids, point[0], point[2]).some((index) => sphereOnSolid(solids.solids[index], point, 0.5)),
  };
}

/** Imports the objects, and gives what was said as well. */
export async function imported(objects, options) {
  const reporter = listener();
  const { scene, shift } = await sceneToTrack({ objects }, options, reporter);
  return { ...asked(scene), shift, notes: reporter.notes.join('\n'), warnings: reporter.warnings.join('\n') };
}

export function refereeErrors(bytes) {
  const file = join(scratchFolder(), 'track.tra');
  writeFileSync(file, bytes);
  return referee(file).findings.filter(({ severity }) => severity === 'error');
}

/** Matches numbers to so many decimals. */
export const roughly = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));
