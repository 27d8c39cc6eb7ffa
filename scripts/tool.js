// `node scripts/tool.js NAME ARGS...` runs a development tool, installing the dependencies first if need be.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureInstalled, manifestIn, root } from './setup.js';

await ensureInstalled();

const [name, ...args] = process.argv.slice(2);
const folder = join(root, 'node_modules', name);
const { bin } = manifestIn(folder);
const entry = join(folder, typeof bin === 'string' ? bin : bin[name]);
process.exitCode = spawnSync(process.execPath, [entry, ...args], { cwd: root, stdio: 'inherit' }).status ?? 1;
