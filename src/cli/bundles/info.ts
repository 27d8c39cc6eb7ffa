// Scripts run `info` on thousands of files, and loading is nearly all of its time, so it has a small bundle to itself.
import * as info from '../commands/info.ts';
import { run } from '../run.ts';

void run({ info: () => Promise.resolve(info) });
