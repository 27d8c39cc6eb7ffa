import { signature } from '../engine/signature.ts';
import type { Patch } from './patch.ts';
import { type Program, exactly } from './program.ts';
import { code, float, nops, paddedTo } from './x86.ts';

/** Height over width of the original 640 x 416 race view. As a floor, it leaves the mirrors as they are. */
const RACE_VIEW_SHAPE = 0.65;

const stock = signature(`
  C7 44 24 1C 00 00 80 BF 83 3D <flag:4> 00 75 06 DA 74 24 14 EB 09 FF 74 24 14 E8 <call:4>
  C7 44 24 24 00 00 00 40 C7 44 24 2C 00 00 00 00 C7 44 24 30 00 00 80 3F D9 54 24 20 D8 0D <two:4>`);

/** Anything at all in place of `stock`. */
const surroundings = signature(`
  DB 44 24 18 C7 44 24 08 2C 00 00 00 <any:${stock.length}>
  8B 02 8D 54 24 08 52 50 8B 00 D9 5C 24 30 FF 50 44`);
const LEAD_IN = 12;

// Fills the clip volume of a D3DVIEWPORT2. With r = height / width and R = max(0.65, r); st0 is the height.
// The constant passes through the slot that R then takes, so no space is needed elsewhere.
// prettier-ignore
const replacement = paddedTo(stock.length, [
  ...code('DA 74 24 14'),                             // fidiv [esp + 14h]     r
  ...code('C7 44 24 20'), ...float(RACE_VIEW_SHAPE),  // mov [esp + 20h], 0.65
  ...code('D9 44 24 20'),                             // fld [esp + 20h]       0.65, r
  ...code('D8 D1 DF E0 9E 73 04'),                    // fcom; fnstsw ax; sahf; jae over the next line
  ...code('DD D8 D9 C0'),                             // fstp st0; fld st0     R, r
  ...code('D9 54 24 20'),                             // fst [esp + 20h]       clip y = R
  ...code('DC F1 D8 C0 D9 C9'),                       // fdivr; fadd; fxch     R / r, 2R
  ...code('D9 C0 D9 E0 D9 5C 24 1C'),                 // fld; fchs; fstp       clip x = -R / r
  ...code('D8 C0 D9 5C 24 24'),                       // fadd; fstp            clip width = 2R / r
  ...code('83 64 24 2C 00'),                          // and [esp + 2Ch], 0    min z
  ...code('C7 44 24 30'), ...float(1),                // mov [esp + 30h], 1.0  max z; 2R stays in st0
]);

/** Where the clip volume is worked out, whoever wrote the code that is there now. */
export function clipVolumeSite(program: Program): number {
  const known = [...program.find(stock), ...program.find(replacement)];
  return exactly(1, known.length > 0 ? known : program.find(surroundings).map((at) => at + LEAD_IN))[0];
}

export const wideView: Patch = {
  id: 'wide-view',
  title: 'show more at the sides of a wide screen, not less at the top and bottom',
  isIrreversible: true,
  examine(program) {
    const at = clipVolumeSite(program);
    if (program.has(stock, at)) return { state: 'stock', apply: () => program.put(at, replacement) };
    const isEarlyAttempt = program.find(nops(16), { start: at, end: at + stock.length - 15 }).length > 0;
    if (isEarlyAttempt)
      return { state: 'faulty', detail: 'an early vrmod patch stretches the picture by 23%' };
    return { state: 'patched' };
  },
};
