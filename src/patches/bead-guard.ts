// An AI car's place on its line, the bead, can become null, and `advance_bead` then reads through it.
// The guard puts it back at the start. In the line object, +04h is the current segment, +08h the
// position along it and +2Ch the first segment.
import { signature } from '../engine/signature.ts';
import type { Patch, Site } from './patch.ts';
import { Mismatch, type Program, exactly, isWithin } from './program.ts';
import { JMP, code, jump, paddedTo } from './x86.ts';

const exeForm = signature('83 EC 28 53 56 57 55 8B F9 <profiler:32> 8B 47 08 8B 77 04 33 ED');
const profilerCalls = signature(
  'FF 15 <call:4> 68 <name:4> FF 15 <call:4> 89 44 24 30 83 C4 04 33 DB FF 15 <call:4>',
);

const binForm = signature(`
  83 EC 24 53 56 57 33 DB <loads:6>
  55 8B F9 33 ED 89 44 24 14 88 5C 24 13 D9 44 24 14 D8 0D <factor:4> 8B 0E 83 C1 04`);
const loads = code('8B 41 08 8B 71 04');

// prettier-ignore
const inPlaceGuard = paddedTo(profilerCalls.length, [
  ...code('33 DB'),                    // xor ebx, ebx
  ...code('39 5F 04 75 09'),           // cmp [edi + 4], ebx; jne over the next two lines
  ...code('8B 47 2C 89 47 04'),        // mov eax, [edi + 2Ch]; mov [edi + 4], eax
  ...code('89 5F 08'),                 // mov [edi + 8], ebx
  ...code('C7 44 24 2C FF FF FF FF'),  // mov [esp + 2Ch], -1: the profiler then has nothing to close
]);

// prettier-ignore
const stubGuard = [
  ...code('39 59 04 75 09'),           // cmp [ecx + 4], ebx (which is 0); jne over the next two lines
  ...code('8B 41 2C 89 41 04'),        // mov eax, [ecx + 2Ch]; mov [ecx + 4], eax
  ...code('89 59 08'),                 // mov [ecx + 8], ebx
  ...loads,
];

/** The start of `advance_bead`. */
export function beadRoutine(program: Program): number {
  return exactly(1, [...program.find(exeForm), ...program.find(binForm)])[0];
}

/** The 1.0 `race.exe` has profiler calls there, which the guard can replace. */
function exeSite(program: Program, at: number): Site {
  if (!program.has(profilerCalls, at)) return { state: 'patched' };
  return { state: 'stock', apply: () => program.put(at, inPlaceGuard) };
}

function binSite(program: Program, at: number): Site {
  const isDiverted = program.bytes[at] === JMP && isWithin(program.slack('.text'), program.branchTarget(at));
  if (isDiverted) return { state: 'patched' };
  if (!program.has(loads, at)) throw new Mismatch('the code there is neither stock nor patched');
  return {
    state: 'stock',
    apply() {
      const stub = program.reserve(stubGuard.length + 5);
      program.put(stub, [...stubGuard, ...jump(stub + stubGuard.length, at + loads.length)]);
      program.put(at, paddedTo(loads.length, jump(at, stub)));
    },
  };
}

export const beadGuard: Patch = {
  id: 'bead-guard',
  title: 'stop the crash when an AI car loses its line',
  examine(program) {
    const start = beadRoutine(program);
    return program.has(exeForm, start) ? exeSite(program, start + 9) : binSite(program, start + 8);
  },
};
