// `npm start` builds the examples into `out/`.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './setup.js';

function paddock(...args) {
  console.log(`\n> paddock ${args.join(' ')}`);
  const entry = join(root, 'bin', 'paddock.js');
  const { status } = spawnSync(process.execPath, [entry, ...args], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

paddock('track', 'build', join('examples', 'larkfield'), '-o', join('out', 'larkfield.tra'));

// The example's model is generated, so its project is written once and then left for the user to edit.
const carProject = join('out', 'kestrel');
if (!existsSync(join(root, carProject))) paddock('car', 'new', carProject);
paddock('car', 'build', carProject, '-o', join('out', 'kestrel.car'));

console.log('\nTo see and drive them in your browser: npm run studio');
