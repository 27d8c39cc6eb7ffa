/** What would crash or misbehave in the game. Nothing here changes a file. */
export * from './check.ts';
export * from './compare.ts';
export * from './finding.ts';
