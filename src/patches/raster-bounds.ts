import { signature } from '../engine/signature.ts';
import { STOCK_ROWS, triangleRoutine } from './edge-tables.ts';
import type { Patch } from './patch.ts';
import { Mismatch, type Program, exactly, isWithin } from './program.ts';
import { NOP, compare, jump, jumpIfGreater, paddedTo } from './x86.ts';

// test a, a; jl skip; mov eax, [surface]; cmp [eax + height], row; jle skip
const stockTest = signature('85 <a:1> 7C ?? A1 <surface:4> 39 <row:1> 0C 7E <skip:1>');
const boundedWalker = signature('85 <a:1> 7C ?? 81 <row:1> <rows:4>');
const divertedFill = signature('85 <a:1> 7C ?? E9 <stub:4> 90 90 90 90 90');

/** The height test lies from here to the end of a match. */
const HEIGHT_TEST = 4;
const RESUME = 14;
const JGE = 0x7d;

/** Every register but `esp`. They differ from build to build. */
const registers = [0, 1, 2, 3, 5, 6, 7];
const testedRegister = (modrm: number) => registers.find((register) => modrm === 0xc0 + 9 * register);
const comparedRegister = (modrm: number) => registers.find((register) => modrm === 0x40 + 8 * register);

interface Loop {
  at: number;
  /** The register that holds the screen row. */
  row: number;
  isWalker: boolean;
}

function stockLoops(program: Program): Loop[] {
  return program.find(stockTest).flatMap((at) => {
    const tested = testedRegister(program.bytes[at + 1]);
    const row = comparedRegister(program.bytes[at + 10]);
    return tested === undefined || row === undefined ? [] : [{ at, row, isWalker: tested === row }];
  });
}

/** The walker only fills the table, so the table's bound can take the place of the screen's. */
function boundWalker(program: Program, { at, row }: Loop, rows: number): void {
  program.put(at + HEIGHT_TEST, [...compare(row, rows), NOP, NOP, JGE]);
}

/** The fill loop reads the table and paints the screen. Both bounds do not fit in place, so it gets a stub. */
function boundFill(program: Program, { at, row }: Loop, rows: number): void {
  const skip = at + RESUME + program.view.getInt8(at + RESUME - 1);
  const compareHeight = program.bytes.slice(at + HEIGHT_TEST, at + RESUME - 2);
  const stub = program.reserve(27);
  const body = [...compare(row, rows), JGE, compareHeight.length + 6, ...compareHeight];
  body.push(...jumpIfGreater(stub + body.length, at + RESUME));
  body.push(...jump(stub + body.length, skip));
  program.put(stub, body);
  program.put(at + HEIGHT_TEST, paddedTo(RESUME - HEIGHT_TEST, jump(at + HEIGHT_TEST, stub)));
}

/** A patched walker's bound. Other code checks ranges in the same way, so the nearest match counts. */
function walkerBound(program: Program, near: number): number {
  const bounds = program.find(boundedWalker).filter((at) => {
    const row = testedRegister(program.bytes[at + 1]);
    const hasBound = (rows: number) => row !== undefined && program.has(compare(row, rows), at + HEIGHT_TEST);
    return hasBound(STOCK_ROWS) || hasBound(2 * STOCK_ROWS);
  });
  const [nearest] = bounds.toSorted((a, b) => Math.abs(a - near) - Math.abs(b - near));
  if (nearest === undefined) throw new Mismatch('the edge walker is not found');
  return program.u32(nearest + HEIGHT_TEST + 2);
}

export const rasterBounds: Patch = {
  id: 'raster-bounds',
  title: 'stop the crash and the red streaks on screens over 1,024 rows',
  isIrreversible: true,
  examine(program) {
    const { start, rows } = triangleRoutine(program);
    const loops = stockLoops(program);
    const walkers = loops.filter(({ isWalker }) => isWalker);
    const fills = loops.filter(({ isWalker }) => !isWalker);
    const diverted = program
      .find(divertedFill)
      .filter((at) => isWithin(program.slack('.text'), program.branchTarget(at + HEIGHT_TEST)));
    exactly(1, [...fills, ...diverted], 'the fill loop');
    if (walkers.length > 0) exactly(1, walkers, 'the edge walker');

    if (loops.length === 2) {
      const apply = () => {
        boundWalker(program, walkers[0], rows);
        boundFill(program, fills[0], rows);
      };
      return { state: 'stock', apply };
    }
    const bound = walkers.length === 0 ? walkerBound(program, start) : rows;
    if (loops.length === 1) return { state: 'faulty', detail: 'only one of its two loops is patched' };
    if (bound > rows) return { state: 'faulty', detail: `it allows ${bound} rows in tables of ${rows}` };
    return { state: 'patched' };
  },
};
