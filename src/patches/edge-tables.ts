import { signature } from '../engine/signature.ts';
import type { Patch } from './patch.ts';
import { Mismatch, type Program, exactly } from './program.ts';
import { dword } from './x86.ts';

export const STOCK_ROWS = 1024;
const GROWN_ROWS = 2048;

/** Two tables, of one dword to a row. */
const frameSize = (rows: number) => 2 * 4 * rows;

const prologue = (rows: number) => [
  0xb8,
  ...dword(frameSize(rows)),
  ...signature('E8 <call:4> 53 A1 <surface:4> 56 57 55'),
];
const epilogue = (rows: number) => [0x81, 0xc4, ...dword(frameSize(rows)), 0xc3];
const EPILOGUE_AT = 0x192;

/** How often the stock routine uses each stack displacement. */
const stockDisplacements = new Map([
  [0x1010, 2],
  [0x1028, 4],
  [0x2020, 2],
  [0x2024, 5],
  [0x2028, 1],
  [0x202c, 2],
  [0x2034, 2],
  [0x203c, 3],
]);

/** The second table moves up by one table's growth, and the arguments by that of both. */
const grown = (displacement: number) => displacement + (displacement < 0x2000 ? 0x1000 : 0x2000);

/** The 2D triangle routine, and how many screen rows its edge tables hold. */
export function triangleRoutine(program: Program): { start: number; rows: number } {
  const found = [STOCK_ROWS, GROWN_ROWS].flatMap((rows) =>
    program.find(prologue(rows)).map((start) => ({ start, rows })),
  );
  return exactly(1, found)[0];
}

/** The displacement field of every `mov` or `lea` from `[esp + ... + disp32]`. */
function stackReferences({ bytes }: Program, start: number): number[] {
  const fields: number[] = [];
  for (let at = start; at < start + EPILOGUE_AT; at++) {
    const [opcode, modrm, sib] = bytes.subarray(at, at + 3);
    if ((opcode === 0x8b || opcode === 0x8d) && (modrm & 0xc7) === 0x84 && (sib & 7) === 4)
      fields.push(at + 3);
  }
  return fields;
}

const sorted = (values: number[]) => values.toSorted((a, b) => a - b).join();

export const edgeTables: Patch = {
  id: 'edge-tables',
  title: 'draw the tachometer needle on tall screens',
  examine(program) {
    const { start, rows } = triangleRoutine(program);
    if (program.find(epilogue(rows), { start, end: start + EPILOGUE_AT + 1 })[0] !== start + EPILOGUE_AT) {
      throw new Mismatch('the triangle routine does not end where it should');
    }
    const fields = stackReferences(program, start);
    const stock = [...stockDisplacements].flatMap(([value, count]) => Array<number>(count).fill(value));
    const expected = rows === STOCK_ROWS ? stock : stock.map(grown);
    if (sorted(fields.map((at) => program.u32(at))) !== sorted(expected)) {
      throw new Mismatch(`the triangle routine's stack references are not the ${expected.length} known ones`);
    }
    if (rows === GROWN_ROWS) return { state: 'patched' };
    return {
      state: 'stock',
      apply() {
        for (const at of fields) program.put(at, dword(grown(program.u32(at))));
        program.put(start + 1, dword(frameSize(GROWN_ROWS)));
        program.put(start + EPILOGUE_AT, epilogue(GROWN_ROWS));
      },
    };
  },
};
