// JavaScript engines differ in the last bit of these, and a race magnifies that. In single precision, which is
// the game's, they agree, so that the command and the studio build the same bytes.
export const sin = (angle: number): number => Math.fround(Math.sin(angle));
export const cos = (angle: number): number => Math.fround(Math.cos(angle));
export const tan = (angle: number): number => Math.fround(Math.tan(angle));
export const atan = (slope: number): number => Math.fround(Math.atan(slope));
export const atan2 = (y: number, x: number): number => Math.fround(Math.atan2(y, x));
