import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInSetup, setupFormat } from '../../src/formats/viper/setup.ts';
import { scratch, timeCommand, timeNode } from '../timing.js';

const REPEATS = 15;

export function* measure() {
  const file = join(scratch, 'aidef.ccs');
  writeFileSync(file, setupFormat.toFile(builtInSetup()));
  const empty = join(scratch, 'empty.cjs');
  writeFileSync(empty, '');
  const bare = timeNode([empty], REPEATS).seconds;
  const { seconds } = timeCommand(['info', file], REPEATS);
  yield {
    job: 'info, whole process',
    seconds,
    note: `${(seconds / bare).toFixed(2)} times bare node`,
  };
}
