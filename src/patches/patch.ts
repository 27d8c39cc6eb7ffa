import { signature } from '../engine/signature.ts';
import { Mismatch, type Program } from './program.ts';

export interface Mode {
  width: number;
  height: number;
}

/** A screen size as people type it, such as `1920x1080`. */
export function modeIn(text: string): Mode | undefined {
  const match = /^\s*(\d+)\s*[x×*]\s*(\d+)\s*$/i.exec(text);
  return match ? { width: Number(match[1]), height: Number(match[2]) } : undefined;
}

/** `speed` and `size` are multiples of the stock values. */
export interface BallSettings {
  cooldownSeconds?: number;
  speed?: number;
  size?: number;
  aheadMetres?: number;
  upMetres?: number;
}

/** What a player can ask for beyond the repairs. */
export interface Extras {
  mode?: Mode;
  maxVertices?: number;
  noSwerve?: boolean;
  longCarList?: boolean;
  ball?: BallSettings;
  careerBall?: boolean;
  allUpgrades?: boolean;
}

/**
 * `absent`: this build has no such code. `faulty`: half done or done wrongly, by an older tool.
 * `unknown`: a signature does not match as it should, so nothing may be written.
 */
export type PatchState = 'stock' | 'patched' | 'absent' | 'faulty' | 'unknown';

/** What a patch finds in one program. */
export interface Site {
  state: PatchState;
  detail?: string;
  /** The request that would give what is there now. */
  extras?: Extras;
  /** Edits the program. Absent when there is nothing to do. */
  apply?(extras: Extras): void;
}

export interface Patch {
  id: string;
  /** What the player gains. */
  title: string;
  /** The setting that asks for it. A repair has none, and is applied unless it is skipped. */
  extra?: keyof Extras;
  /** It overwrites operands or grows the file, so a file that has it is no original to rebuild from. */
  isIrreversible?: boolean;
  /** May throw a `Mismatch`. */
  examine(program: Program): Site;
}

export function examine(patch: Patch, program: Program): Site {
  try {
    return patch.examine(program);
  } catch (error) {
    if (error instanceof Mismatch) return { state: 'unknown', detail: error.message };
    throw error;
  }
}

/** The site of a patch that only swaps the bytes at `at`. */
export function swap(program: Program, at: number, stock: string, patched: readonly number[]): Site {
  if (program.has(patched, at)) return { state: 'patched' };
  if (!program.has(signature(stock), at)) throw new Mismatch('the code there is neither stock nor patched');
  return { state: 'stock', apply: () => program.put(at, patched) };
}
