// Replays of two cars: a short race, and one as long as the game's 2 MiB allow.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { records } from '../../test/formats/samples/viper.js';
import { circling, replayFile } from '../../test/support/replays.js';
import { commandRow, scratch } from '../timing.js';

export function* measure() {
  const [replay, scores] = ['race.rpl', 'kenyon.sco'].map((name) => join(scratch, name));
  for (const frames of [1400, 14_000]) {
    writeFileSync(replay, replayFile(circling(300, 38, frames, 20), circling(300, 40, frames, 10)));
    const outputs = ['--csv', join(scratch, 'laps.csv'), '--chart', join(scratch, 'laps.png')];
    yield commandRow(`laps, ${frames} frames`, ['laps', replay, '--car', '1', '--car', '2', ...outputs]);
  }
  writeFileSync(scores, records);
  yield commandRow('records', ['records', scores]);
}
