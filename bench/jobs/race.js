// The simulator, on the example track: the usual race, then twice the cars, and ten times the laps.
import { join } from 'node:path';
import { root } from '../../scripts/setup.js';
import { commandRow, scratch, timeCommand } from '../timing.js';

export function* measure(yardstick) {
  const track = join(scratch, 'raced.tra');
  timeCommand(['track', 'build', join(root, 'examples', 'larkfield'), '-o', track], 1);
  const race = (cars, laps, repeats) =>
    commandRow(
      `race, ${cars} cars for ${laps} laps`,
      ['race', track, '--cars', `${cars}`, '--laps', `${laps}`],
      repeats,
    );
  yield { ...race(8, 3, 3), targetSeconds: yardstick.seconds };
  yield race(16, 3);
  yield race(8, 30);
}
