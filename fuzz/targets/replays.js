// The packets inside replays and ghosts, which the formats' own round trips pass over.
import { compareLaps } from '../../src/jobs/laps/compare-laps.ts';
import { lapsCsv } from '../../src/jobs/laps/laps-csv.ts';
import { chooseLap, readRecording } from '../../src/jobs/laps/recorded-laps.ts';
import { circling, ghostFile, replayFile } from '../../test/support/replays.js';

function study([file]) {
  const recording = readRecording(file);
  lapsCsv(recording.cars);
  compareLaps(chooseLap(recording), chooseLap(recording, { car: 1 }));
}

const lap = circling(20, 20, 80, 3);

export const targets = [
  {
    name: 'laps/replay',
    cost: 2,
    seeds: () => [[{ name: 'a.rpl', bytes: replayFile(lap, lap) }]],
    use: study,
  },
  { name: 'laps/ghost', cost: 2, seeds: () => [[{ name: 'a.gcf', bytes: ghostFile(lap) }]], use: study },
];
