import { existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { lock } from '../../src/node/lock.ts';
import { scratchFolder } from '../support/run.js';

describe('the lock', () => {
  it('lets in one at a time, and leaves nothing behind', async () => {
    const folder = join(scratchFolder(), 'paddock.lock');
    const events = [];
    const visit = async () => {
      const release = await lock(folder, () => {});
      events.push('in');
      await sleep(10);
      events.push('out');
      await release();
    };
    await Promise.all([visit(), visit(), visit(), visit()]);
    expect(events.join(' ')).toBe('in out in out in out in out');
    expect(existsSync(folder)).toBe(false);
  });

  it("respects another machine's claim until it is no longer refreshed", async () => {
    const folder = join(scratchFolder(), 'paddock.lock');
    const claim = join(folder, 'win32-elsewhere@999999@1');
    mkdirSync(folder);
    writeFileSync(claim, '');
    const abandon = vi.fn(() => utimesSync(claim, 0, 0));
    const release = await lock(folder, abandon);
    await release();
    expect([abandon.mock.calls.length, existsSync(folder)]).toEqual([1, false]);
  });
});
