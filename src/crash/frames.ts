import { offsetOf } from '../formats/common/pe.ts';
import { type Program, isWithin } from '../patches/program.ts';
import { type FunctionSymbol, hexAddress, symbolsOf } from '../patches/symbols.ts';
import type { Log, LoggedFrame } from './log.ts';

export interface Frame {
  /** Eight hex digits, or empty if the log has only the name. */
  address: string;
  name?: string;
  /** From the function's start. A large one means that the name is unreliable. */
  offset?: number;
}

/** `name + 0x1a`, or `?` when the frame has no name. */
export function placeOfFrame({ name, offset }: Frame): string {
  return name ? `${name} + 0x${offset?.toString(16)}` : '?';
}

/** The routines that only carry out a panic. */
const PANIC_FRAME = /^(abend|_?LogPanic)$/;

/** `?update@CenterLine@@QAEXXZ` as `CenterLine::update`, and `_abend` as `abend`. */
function undecorate(symbol: string): string {
  const [, special, path] = /^\?(\?[01])?(\w[\w@]*?)@@/.exec(symbol) ?? [];
  if (!path) return symbol.replace(/^_(\w+)(@\d+)?$/, '$1');
  const parts = path.split('@');
  if (special) parts.unshift(special === '?0' ? parts[0] : `~${parts[0]}`);
  return parts.reverse().join('::');
}

function nameFrame(
  { address, symbol, offset }: LoggedFrame,
  lookUp: (address: number) => FunctionSymbol | undefined,
): Frame {
  const shown = address === undefined ? '' : hexAddress(address);
  // A real name in the log comes from the very file that crashed, so it beats any that is worked out here.
  const isNamed = symbol !== undefined && !symbol.startsWith('sub_');
  const found = isNamed || address === undefined ? undefined : lookUp(address);
  if (found && address)
    return { address: shown, name: undecorate(found.name), offset: address - found.address };
  return symbol === undefined ? { address: shown } : { address: shown, name: undecorate(symbol), offset };
}

/** The log's frames, named from the log itself or from the player's own engine. */
export function nameFrames({ frames, panic }: Log, program?: Program): Frame[] {
  const symbols = program && frames.length > 0 ? symbolsOf(program) : [];
  const lookUp = (address: number) =>
    program && isWithin(program.code, offsetOf(program.pe, address) ?? -1)
      ? symbols.findLast((symbol) => symbol.address <= address)
      : undefined;
  const named = frames.map((frame) => nameFrame(frame, lookUp));
  // The first frame of a panic is its deliberate fault, whether or not it has a name.
  return panic === undefined
    ? named
    : named.filter(({ name = '' }, index) => index > 0 && !PANIC_FRAME.test(name));
}
