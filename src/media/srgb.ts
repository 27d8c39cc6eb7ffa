// Both run from 0 to 1. Results are rounded to single precision, where every JavaScript engine agrees.
import { clamp } from '../geometry/scalar.ts';

export function linearToScreen(linear: number): number {
  return Math.fround(clamp(linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055, 0, 1));
}

export function screenToLinear(screen: number): number {
  return Math.fround(clamp(screen <= 0.04045 ? screen / 12.92 : ((screen + 0.055) / 1.055) ** 2.4, 0, 1));
}
