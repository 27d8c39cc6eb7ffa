import { signature } from '../engine/signature.ts';
import { type Patch, swap } from './patch.ts';
import { exactly } from './program.ts';
import { RET, nops } from './x86.ts';

const compareWithTwoMegabytes = signature('81 7C 24 04 80 84 1E 00');

/** The game adds 0x96000 to the driver's total, which wraps to nothing on a card that reports about 4 GB. */
export const videoMemory: Patch = {
  id: 'video-memory',
  title: 'start on graphics cards with 4 GB or more',
  examine: (program) =>
    swap(program, program.only(compareWithTwoMegabytes) - 8, '81 44 24 04 00 60 09 00', nops(8)),
};

export const obstacleReset = signature(`
  56 8B C1 57 B9 0C 00 00 00 8D B0 78 04 00 00 8D 78 38 F3 A5 8B C8 E8 <call:4> 5F 5E
  <return:3> 56 8B F1 C6 81 AC 04 00 00 01`);

/** Without its `ret`, the reset runs on into the routine that wakes the obstacle, so that it falls. */
export const obstacleWake: Patch = {
  id: 'obstacle-wake',
  title: 'keep obstacles from hanging in the air after a restart',
  examine: (program) => swap(program, program.only(obstacleReset) + 0x1d, 'C3 8B FF', nops(3)),
};

const ownerCheck = signature('?? 44 24 04 56 8D 34 C5 F8 FF FF FF E8 <call:4> 3B 86 <owners:4> 74 33');

/** A development check that was left in the 1.0 `race.exe`. */
export const moduleAssert: Patch = {
  id: 'module-assert',
  title: 'stop the random "called module" panic of 1.0',
  examine(program) {
    const matches = program.find(ownerCheck);
    if (matches.length === 0 && program.engine.build !== 'exe-1.0') return { state: 'absent' };
    return swap(program, exactly(1, matches)[0], '8B', [RET]);
  },
};
