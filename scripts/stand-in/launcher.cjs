// Stands in for `Viper Racing.exe`, for `paddock play --with node`. With STAND_IN_CRASH set, it ends as the game does.
const { mkdirSync, writeFileSync } = require('node:fs');

const RULE = '='.repeat(40);
const hasCrashed = Boolean(process.env.STAND_IN_CRASH);
const lines = [
  'Loading track.grf',
  ...(hasCrashed ? [RULE, "Panic : Couldn't find sound wedgei.sfx", RULE] : []),
];

mkdirSync('log', { recursive: true });
writeFileSync('log/log.log', lines.map((line) => `${line}\r\n`).join(''));
process.exitCode = hasCrashed ? 1 : 0;
