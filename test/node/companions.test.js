import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readInput } from '../../src/node/files.ts';
import { scratchFolder } from '../support/run.js';

it('finds a file beside an input whether its accents are joined or split off', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'car.jsonc'), '{}');
  writeFileSync(join(folder, 'Coup\u00e9.glb'), Uint8Array.of(7));
  const { beside } = await readInput(join(folder, 'car.jsonc'));
  expect(await beside('coupe\u0301.glb')).toEqual(Uint8Array.of(7));
  expect(await beside('coupe.glb')).toBeUndefined();
});
