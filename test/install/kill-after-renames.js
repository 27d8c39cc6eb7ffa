// Loaded with `node --import`. Kills the process outright once it has replaced KILL_AFTER game files.
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

const { rename } = fs;
let left = Number(process.env.KILL_AFTER);

fs.rename = async (from, to) => {
  await rename(from, to);
  if (!/(store.\w{64}|pending\.json)$/.test(to) && --left === 0) process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
