import { signature } from '../engine/signature.ts';
import { type Patch, swap } from './patch.ts';
import { exactly } from './program.ts';
import { RET, code, nops } from './x86.ts';

export const headOnSwerve = signature('?? EC 04 56 68 CD CC CC 3D 8B 81 0C 0F 00 00 8B F1 89 81 D0 0F 00 00');

export const noSwerve: Patch = {
  id: 'no-swerve',
  title: 'stop AI cars spinning away when you drive at them',
  extra: 'noSwerve',
  examine: (program) => swap(program, program.only(headOnSwerve), '83', [RET]),
};

const hackGetter = signature('80 3D <flag:4> 00 <branch:2> 80 3D <hack:4> 00 74 03 B0 01 C3 32 C0 C3');
const GETTER_STRIDE = 0x20;

/** Three getters in a row each answer "no" in a career. The first is the horn ball's. */
export const careerBall: Patch = {
  id: 'career-ball',
  title: 'allow the horn ball in career races',
  extra: 'careerBall',
  examine(program) {
    const getters = program.find(hackGetter);
    const runs = getters.filter((first) =>
      [first + GETTER_STRIDE, first + 2 * GETTER_STRIDE].every(
        (at) => getters.includes(at) && program.u32(at + 2) === program.u32(first + 2),
      ),
    );
    return swap(program, exactly(1, runs)[0] + 7, '74 0C', nops(2));
  },
};

const buyTest = signature('8B 80 24 01 00 00 40 3B 47 64 <set:3> 83 C7 40');
const drawTest = signature('8B 78 64 E8 <call:4> 8B 80 24 01 00 00 40 3B F8 <set:3> 88 4C 24 13');

export const allUpgrades: Patch = {
  id: 'all-upgrades',
  title: 'put every upgrade on sale from the first season',
  extra: 'allUpgrades',
  examine(program) {
    const tests = [
      { at: program.only(buyTest) + 10, stock: signature('0F 9D C1') },
      { at: program.only(drawTest) + 17, stock: signature('0F 9E C1') },
    ];
    const left = tests.filter(({ at, stock }) => program.has(stock, at));
    if (left.length === 0) return { state: 'patched' };
    // mov cl, 1; nop
    const apply = () => left.forEach(({ at }) => program.put(at, code('B1 01 90')));
    if (left.length === tests.length) return { state: 'stock', apply };
    return { state: 'faulty', detail: 'only one of its two tests is patched', apply };
  },
};
