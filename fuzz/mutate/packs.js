// Packs, whose headers have checksums that would stop a mutation at the door.
import { unzipSync, zipSync } from 'fflate';
import { viewOf } from '../../src/base/bytes.ts';
import { sealedRar, sealedRar5, sealedSevenZip } from '../../test/support/packs.js';
import { mutateBytes } from './bytes.js';

/** A fixed date, so that a seed always gives the same bytes. */
export const zipOf = (files) =>
  zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { mtime: '2000-01-02' });

export const filesInZip = (zip) => Object.entries(unzipSync(zip)).map(([name, bytes]) => ({ name, bytes }));

export const mutateRar = (bytes, dice) => sealedRar(mutateBytes(bytes, dice));

export const mutateRar5 = (bytes, dice) => sealedRar5(mutateBytes(bytes, dice));

export function mutateSevenZip(bytes, dice) {
  const listAt = 32 + viewOf(bytes).getUint32(12, true);
  return sealedSevenZip(bytes.subarray(32, listAt), mutateBytes(bytes.subarray(listAt), dice));
}
