import * as z from 'zod';
import { signature } from '../engine/signature.ts';
import { Mismatch, type Program } from './program.ts';

/** A screen size as people type it, such as `1920x1080`. */
export function modeIn(text: string): Mode | undefined {
  const match = /^\s*(\d+)\s*[x×*]\s*(\d+)\s*$/i.exec(text);
  return match ? { width: Number(match[1]), height: Number(match[2]) } : undefined;
}

const number = z.number().optional();
const flag = z.boolean().optional();

/** What a player can ask for beyond the repairs. */
export const extras = z.object({
  mode: z.object({ width: z.number(), height: z.number() }).optional(),
  maxVertices: number,
  noSwerve: flag,
  longCarList: flag,
  /** `speed` and `size` are multiples of the stock values. */
  ball: z
    .object({ cooldownSeconds: number, speed: number, size: number, aheadMetres: number, upMetres: number })
    .optional(),
  careerBall: flag,
  allUpgrades: flag,
});
export type Extras = z.infer<typeof extras>;
export type Mode = NonNullable<Extras['mode']>;
export type BallSettings = NonNullable<Extras['ball']>;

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
