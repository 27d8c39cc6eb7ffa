// `npm start` builds the examples into `out/`.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './setup.js';

function paddock(...args) {
  console.log(`\n> paddock ${args.join(' ')}`);
  const entry = join(root, 'bin', 'paddock.js');
  const { status } = spawnSync(process.execPath, [entry, ...args], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

paddock('track', 'build', join('examples', 'larkfield'), '-o', join('out', 'larkfield.tra'));
