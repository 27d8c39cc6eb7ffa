import { encodeText } from '../../base/text.ts';
import { compareLaps } from '../../jobs/laps/compare-laps.ts';
import { lapsChart } from '../../jobs/laps/laps-chart.ts';
import { lapsCsv } from '../../jobs/laps/laps-csv.ts';
import { type ChosenLap, type Recording, readRecording } from '../../jobs/laps/recorded-laps.ts';
import { topTens } from '../../jobs/laps/top-tens.ts';
import { encodePng } from '../../media/png.ts';
import { serve } from '../work/serve.ts';

export default serve({
  readRecording,
  topTens,
  csv: ({ cars }: Recording) => encodeText(lapsCsv(cars)),

  /** One lap, or two. */
  study(chosen: ChosenLap[]) {
    const comparison = chosen.length > 1 ? compareLaps(chosen[0], chosen[1]) : undefined;
    return { chosen, chart: encodePng(lapsChart(chosen, comparison)), stretches: comparison?.stretches };
  },
});
