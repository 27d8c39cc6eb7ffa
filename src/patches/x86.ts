/** The few pieces of 32-bit x86 that the patches are written in. */
import { fromHex } from '@exodus/bytes/hex.js';
import { bytesOf } from '../base/bytes.ts';

export const NOP = 0x90;
export const RET = 0xc3;
export const CALL = 0xe8;
export const JMP = 0xe9;

/** Machine code from hex, as in `code('33 DB')`. */
export const code = (hex: string): number[] => [...fromHex(hex.replaceAll(' ', ''))];

export const dword = (value: number): number[] => [...bytesOf(Int32Array.of(value))];
export const float = (value: number): number[] => [...bytesOf(Float32Array.of(value))];

export const nops = (count: number): number[] => Array<number>(count).fill(NOP);

/** `instructions`, filled up with NOPs to take the place of `size` bytes. */
export const paddedTo = (size: number, instructions: readonly number[]): number[] => [
  ...instructions,
  ...nops(size - instructions.length),
];

export const push = (value: number): number[] => [0x68, ...dword(value)];
export const pushByte = (value: number): number[] => [0x6a, value];

/** `jmp to`, for placing at `from`. */
export const jump = (from: number, to: number): number[] => [JMP, ...dword(to - from - 5)];

/** `jg to`, for placing at `from`. */
export const jumpIfGreater = (from: number, to: number): number[] => [0x0f, 0x8f, ...dword(to - from - 6)];

/** `cmp register, value` */
export const compare = (register: number, value: number): number[] => [
  0x81,
  0xf8 + register,
  ...dword(value),
];
