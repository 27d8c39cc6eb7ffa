import { worded } from '../../base/advice.ts';
import { addToGroup } from '../../base/collections.ts';
import { baseName } from '../../base/files.ts';
import { inputLimits } from '../../base/limits.ts';
import { formatCount, formatNumber, formatList } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { RACE_STRENGTHS } from '../../engine/race/driver-profile.ts';
import { smallest, total } from '../../geometry/series.ts';
import { raceChart } from '../../jobs/race/chart.ts';
import type { IncidentGroup } from '../../jobs/race/places.ts';
import type { RaceSettings } from '../../jobs/race/prepare.ts';
import { type RaceResult, raceTrack } from '../../jobs/race/race-track.ts';
import { readInput, readInputIfGiven } from '../../node/files.ts';
import { wholeNumberBetween } from '../arguments.ts';
import { savePicture } from '../files.ts';
import { gameFrom } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

interface Options extends Omit<RaceSettings, 'car'> {
  car?: string;
  game?: string;
  chart?: string;
}

function resultsTable({ cars }: RaceResult): string {
  const rows = [...cars.entries()]
    .sort(([, a], [, b]) => a.place - b.place)
    .map(([car, { place, finished, lapSeconds, offRoadMetres, wallHits, resets }]) => [
      String(place),
      String(car + 1),
      finished ? `${formatNumber(total(lapSeconds), 1)} s` : 'did not finish',
      lapSeconds.length > 0 ? `${formatNumber(smallest(lapSeconds), 1)} s` : '',
      `${formatNumber(offRoadMetres)} m`,
      String(wallHits),
      String(resets),
    ]);
  return aligned([['Place', 'Car', 'Time', 'Best lap', 'Off road', 'Wall hits', 'Resets'], ...rows], '  ');
}

/** Places with one cause share its explanation and remedy. */
function incidentsText(incidents: readonly IncidentGroup[]): string[] {
  const byCause = new Map<string, string[]>();
  incidents.forEach(({ metres, position, summary, events, explanation, remedy }, index) => {
    const cars = [...new Set(events.map(({ car }) => car + 1))].sort((a, b) => a - b).map(String);
    const where = `${formatNumber(metres)} m into the lap (x ${position[0].toFixed(0)}, z ${position[2].toFixed(0)})`;
    const heading = `${explanation} ${worded(remedy)}`;
    const line = `  ${index + 1}. ${where}: ${summary}, ${cars.length > 1 ? 'cars' : 'car'} ${formatList(cars)}`;
    addToGroup(byCause, heading, line);
  });
  return [...byCause].map(([heading, lines]) => [heading, ...lines].join('\n'));
}

export const define: DefineCommand = (command) =>
  command
    .description("race AI cars round a track by the game's own laws, and show what goes wrong")
    .argument('<track>', 'a .tra or .trk file')
    .option('--car <file>', 'the .car that they drive (default: the Viper, or a stand-in for it)')
    .option('--cars <count>', 'how many cars (default: 8)', wholeNumberBetween(1, gameLimits.cars))
    .option('--laps <count>', 'how many laps (default: 3)', wholeNumberBetween(1, inputLimits.raceLaps.most))
    .option('--reverse', 'race the other way round')
    .choice(
      '--strength <level>',
      'of the drivers (default: intermediate; for one car, a driver with no moods)',
      RACE_STRENGTHS,
    )
    .option('--seed <number>', 'gives another race (default: 1)', wholeNumberBetween(0, 2 ** 31 - 1))
    .option('--game <folder>', "use this game's tyre, Viper, set-up, drivers and lap times")
    .option('--chart <picture>', 'also draw the paths, incidents and speeds, as in race.png')
    .result(async (track: string, { car, game, chart, ...settings }: Options) => {
      const options = {
        ...settings,
        car: await readInputIfGiven(car),
        game: game === undefined ? undefined : await gameFrom({ game }),
        record: chart !== undefined,
      };
      const { recording, ...result } = await raceTrack(await readInput(track), options, terminal);
      const field = `${formatCount(result.cars.length, 'car')}, ${formatCount(result.laps, 'lap')}`;
      const drivers =
        result.strength === 'default' ? "the game's default driver" : `${result.strength} drivers`;
      const title = `${baseName(track)}${settings.reverse ? ', reversed' : ''}: ${field}, ${drivers}`;
      if (chart !== undefined && recording) await savePicture(chart, raceChart(title, result, recording));
      const incidents = result.incidents.length > 0 ? incidentsText(result.incidents) : ['No incidents.'];
      const text = [title, resultsTable(result), result.caveat, ...incidents].join('\n\n');
      return { json: result, text, hasFailed: !result.cars.every(({ finished }) => finished) };
    });
