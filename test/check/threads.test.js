import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkTargets } from '../../src/node/check/run.ts';
import { scratchFolder } from '../support/run.js';
import { car } from './good.js';

test.skipIf(availableParallelism() < 2)(
  'a worker that dies costs only the file that it had taken',
  async () => {
    const [path, worker] = ['comet.car', 'dies.cjs'].map((name) => join(scratchFolder(), name));
    writeFileSync(path, car().bytes);
    writeFileSync(
      worker,
      `const { workerData: { taken, options } } = require('node:worker_threads');
    Atomics.add(taken, 0, 1);
    Atomics.store(options.started, 0, 1);
    Atomics.notify(options.started, 0);
    throw new Error('out of memory');`,
    );
    // This thread is held up after its first file, so that the worker is sure to get one.
    const started = new Int32Array(new SharedArrayBuffer(4));
    const targets = Array(12).fill({ kind: 'named', path });
    const results = await checkTargets(targets, { started }, pathToFileURL(worker), () =>
      Atomics.wait(started, 0, 0, 20_000),
    );
    expect(results.length).toBe(12);
    expect(results.flatMap(({ findings }) => findings)).toMatchObject([
      { code: 'file/not-opened', message: expect.stringContaining('out of memory') },
    ]);
  },
);
