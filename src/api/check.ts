/** What would crash or misbehave in the game. Nothing here changes a file. */
export * from '../check/check.ts';
export * from '../check/compare.ts';
export * from '../check/finding.ts';
