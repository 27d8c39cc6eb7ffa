import { unlessRefused } from '../base/refusal.ts';
import { encodeText } from '../base/text.ts';
import { decodeGameText } from '../binary/index.ts';
import { beadRoutine } from './bead-guard.ts';
import { triangleRoutine } from './edge-tables.ts';
import { headOnSwerve } from './gameplay.ts';
import type { Patch } from './patch.ts';
import { Mismatch, type Program, isWithin } from './program.ts';
import { obstacleReset } from './small-repairs.ts';
import { clipVolumeSite } from './wide-view.ts';
import { CALL } from './x86.ts';

export interface FunctionSymbol {
  address: number;
  name: string;
}

export const hexAddress = (address: number): string => address.toString(16).toUpperCase().padStart(8, '0');

/** Every place that a `call` leads to. Functions that are only called through a table are missed. */
function callTargets(program: Program): number[] {
  const { start, end } = program.code;
  const targets = program.find([CALL], { start, end: end - 4 }).map((at) => program.branchTarget(at));
  return targets.filter((target) => isWithin(program.code, target));
}

/** The start of each function that a patch's signature finds. */
function knownFunctions(program: Program, targets: readonly number[]): [name: string, at?: number][] {
  const around = (at: number) => targets.findLast((target) => target <= at && at - target < 0x80);
  const finders: Record<string, () => number | undefined> = {
    draw_triangle_2d: () => triangleRoutine(program).start,
    set_viewport: () => around(clipVolumeSite(program)),
    'Obstacle::Reset': () => program.only(obstacleReset),
    advance_bead: () => beadRoutine(program),
    head_on_swerve: () => program.only(headOnSwerve),
    patch_stubs: () => [program.slack('.text').start].find((at) => isWithin(program.code, at)),
  };
  return Object.entries(finders).map(([name, find]) => [name, unlessRefused(find)]);
}

/** Function starts worked out from the code, in order of address. */
function inferredSymbols(program: Program): FunctionSymbol[] {
  const targets = callTargets(program).sort((a, b) => a - b);
  const names = new Map(targets.map((at) => [at, `sub_${hexAddress(program.addressOf(at))}`]));
  for (const [name, at] of knownFunctions(program, targets)) if (at !== undefined) names.set(at, name);
  return [...names]
    .map(([at, name]) => ({ address: program.addressOf(at), name }))
    .sort((a, b) => a.address - b.address);
}

const hasGeneratedMap = ({ trailing }: Program) =>
  decodeGameText(trailing.subarray(0, 0x10000)).includes(' sub_');

/** The program's functions in order of address: from its linker map if it has one, or else inferred. */
export function symbolsOf(program: Program): FunctionSymbol[] {
  const [map] = hasGeneratedMap(program) ? [''] : decodeGameText(program.trailing).split('FIXUPS');
  const listed = [...map.matchAll(/^ *0001:[\da-f]+ +(\S+) +([\da-f]+)/gim)]
    .map(([, name, address]) => ({ name, address: parseInt(address, 16) }))
    .sort((a, b) => a.address - b.address);
  return listed.length > 0 ? listed : inferredSymbols(program);
}

/** The game's parser needs LF after every line, and never reads the last one. */
function mapText(program: Program): string {
  const codeAddress = program.addressOf(program.code.start);
  const lines = inferredSymbols(program).map(
    ({ address, name }) => ` 0001:${hexAddress(address - codeAddress)} ${name} ${hexAddress(address)}`,
  );
  return `${[...lines, 'FIXUPS'].join('\n')}\n`;
}

export const symbolMap: Patch = {
  id: 'symbol-map',
  title: 'name the functions in crash logs',
  isIrreversible: true,
  examine(program) {
    if (hasGeneratedMap(program)) return { state: 'patched' };
    if (program.engine.build === 'exe-1.0')
      return { state: 'absent', detail: 'this build has a map of its own' };
    if (program.trailing.length > 0) throw new Mismatch('other data follows the last section');
    return { state: 'stock', apply: () => program.append(encodeText(mapText(program))) };
  },
};
