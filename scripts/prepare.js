// npm runs this before it packs, and when it installs from git. The package ships all three, ready built.
import { ensureBuilt } from './setup.js';

for (const target of ['cli', 'lib', 'studio']) await ensureBuilt(target);
