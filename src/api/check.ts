/** What would crash or misbehave in the game. Nothing here changes a file. */
export { checkFile } from '../check/check.ts';
export { compareTracks } from '../check/compare.ts';
export type { CheckOptions } from '../check/examination.ts';
export type { Severity, Finding } from '../check/finding.ts';
