// The referee is written apart from Paddock. `PADDOCK_THOROUGH=1` shows it every broken track and car.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFile } from '../../src/check/check.ts';
import { isError } from '../../src/check/finding.ts';
import { scratchFolder } from '../support/run.js';
import { lacksShared, referee, sampleBytes } from '../support/shared.js';
import { brokenFiles } from './broken/index.js';
import { car, codesOf, track } from './good.js';

const STRIDE = process.env.PADDOCK_THOROUGH ? 1 : 12;

/** Errors to the referee and warnings here, because the game runs and the race can be finished. */
const MILDER_HERE = {
  'stamp/empty': 'asking for a frame that is not there draws nothing, as when the map is missing',
};

function refereeFails({ name, bytes }) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, bytes);
  return referee(path).findings.some(isError);
}

describe.skipIf(lacksShared)("other programs' judgement and files", () => {
  test('the referee passes the good track and car', () => {
    expect([track(), car()].map(refereeFails)).toEqual([false, false]);
  });

  test.for(brokenFiles.filter((_, index) => index % STRIDE === 0))(
    'the referee agrees on $code',
    ({ code, file }, { skip }) => {
      const mod = file();
      skip(!/\.(tra|car)$/.test(mod.name), 'the referee takes only tracks and cars');
      const hasError = checkFile(mod).some(isError);
      if (code in MILDER_HERE) expect([hasError, refereeFails(mod)]).toEqual([false, true]);
      else expect(hasError).toBe(refereeFails(mod));
    },
  );

  test.each(['kidney.tra', 'kidney.trk'])("vrmod's %s has no error", (name) => {
    expect(codesOf(checkFile({ name, bytes: sampleBytes('peer', 'track', name) }))).toEqual([
      'ai/nodes-too-close',
      'ai/too-fast',
      'lap/off-road',
      'texture/needs-alpha-card',
      'track/ai-setup-missing',
    ]);
  });
});
