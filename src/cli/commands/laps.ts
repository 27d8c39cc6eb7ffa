import { formatLapTime } from '../../base/lap-time.ts';
import { encodeText } from '../../base/text.ts';
import { formatNumber } from '../../base/words.ts';
import { type LapComparison, compareLaps, lossText } from '../../jobs/laps/compare-laps.ts';
import { lapsChart } from '../../jobs/laps/laps-chart.ts';
import { lapsCsv } from '../../jobs/laps/laps-csv.ts';
import { type ChosenLap, type Recording, chooseLap, readRecording } from '../../jobs/laps/recorded-laps.ts';
import { readInput, readInputIfGiven } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
import { wholeNumberBetween, repeatable } from '../arguments.ts';
import type { Command } from '../command.ts';
import { savePicture } from '../files.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

interface Options {
  car?: number[];
  lap?: number[];
  track?: string;
  csv?: string;
  chart?: string;
}

const numbers = repeatable(wholeNumberBetween(1, 999));

function listOf({ file, track, isReversed, cars }: Recording): string {
  const rows = cars.map(({ driver, car, laps }, i) => [
    String(i + 1),
    driver,
    car,
    laps.map(({ seconds }) => formatLapTime(seconds)).join('  ') || 'no whole lap',
  ]);
  return `${file}: ${track}${isReversed ? ', reversed' : ''}\n${aligned([['Car', 'Driver', 'Model', 'Laps'], ...rows], '  ')}`;
}

function comparisonText([first, second]: ChosenLap[], { stretches }: LapComparison): string {
  const rows = stretches.map(({ fromMetres, toMetres, lostSeconds }) => [
    `${formatNumber(fromMetres)} to ${formatNumber(toMetres)} m`,
    lossText(lostSeconds),
  ]);
  return `${second.title} ${lossText(second.seconds - first.seconds)} against ${first.title}:\n${aligned(rows, '  ')}`;
}

async function study(file: string, other: string | undefined, options: Options, command: Command) {
  const { car = [], lap = [], csv, chart } = options;
  if (car.length > 2 || lap.length > 2) command.error('error: give --car and --lap at most twice each');
  const track = await readInputIfGiven(options.track);
  const recordings: Recording[] = [];
  for (const path of other === undefined ? [file] : [file, other])
    recordings.push(readRecording(await readInput(path), track));
  const isPair = Math.max(recordings.length, car.length, lap.length) > 1;
  const choose = (end: number) =>
    chooseLap(recordings.at(end) ?? recordings[0], { car: car.at(end), lap: lap.at(end) });
  const chosen = isPair ? [choose(0), choose(-1)] : chart !== undefined || lap.length > 0 ? [choose(0)] : [];
  const comparison = isPair ? compareLaps(chosen[0], chosen[1]) : undefined;

  if (csv !== undefined)
    await saveFile(csv, encodeText(lapsCsv(recordings.flatMap(({ cars }) => cars))), terminal);
  if (chart !== undefined) await savePicture(chart, lapsChart(chosen, comparison));
  const files = recordings.map(({ cars, ...recording }) => ({
    ...recording,
    cars: cars.map(({ driver, car, laps }) => ({ driver, car, lapSeconds: laps.map((lap) => lap.seconds) })),
  }));
  const sections = [...recordings.map(listOf), ...(comparison ? [comparisonText(chosen, comparison)] : [])];
  return { json: { files, stretches: comparison?.stretches }, text: sections.join('\n\n') };
}

export const define: DefineCommand = (command) =>
  command
    .description('list, chart and compare the laps of replays and ghosts')
    .argument('<file>', 'an .rpl or a .gcf')
    .argument('[other]', 'another, to compare with it')
    .option('--car <number>', 'whose lap (default: the player); twice, to compare two cars', numbers)
    .option('--lap <number>', 'which lap (default: the best); twice, to compare two laps', numbers)
    .option('--track <file>', 'the track, which a replay with obstacles needs')
    .option('--csv <file>', 'write every packet of every car as a table')
    .option('--chart <picture>', 'draw the lap, or the two')
    .result(study);
