import { fileURLToPath } from 'node:url';
import { lacks, run } from './run.js';

/** Debian's python3-unicorn is installed for the system's own Python. */
const python = '/usr/bin/python3';

export const lacksEmulator = lacks(python, ['-c', 'import unicorn']);

/** Zero-filled memory that a call may use for its objects. */
export const HEAP = 0x200000;

/**
 * Makes each call on each program, freshly loaded. A call is `{ at, args, registers, write: { address: dwords },
 * read: [address, count] }`; its result has the registers, `faultAt`, `isBalanced` and the dwords in `memory`.
 */
export function emulate(programs, calls) {
  const input = JSON.stringify({
    files: programs.map((bytes) => Buffer.from(bytes).toString('base64')),
    calls,
  });
  const { status, stdout, stderr } = run(python, [fileURLToPath(new URL('emulate.py', import.meta.url))], {
    input,
  });
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export const asFloats = (dwords) => [...new Float32Array(Uint32Array.from(dwords).buffer)];
