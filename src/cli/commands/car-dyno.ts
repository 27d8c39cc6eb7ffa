import { formatNumber } from '../../base/words.ts';
import { dynoChart } from '../../car/dyno/chart.ts';
import { type CurvePoint, type Dyno, dynoFile } from '../../car/dyno/dyno.ts';
import { speedText } from '../../car/physics/speed.ts';
import { readCommonData } from '../../jobs/race/game-data.ts';
import { readInput, readInputIfGiven } from '../../node/files.ts';
import { namesIn } from '../arguments.ts';
import { savePicture } from '../files.ts';
import { gameFrom } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { aligned } from '../terminal.ts';

interface Options {
  setup?: string;
  upgrades?: string[];
  shop?: string;
  game?: string;
  chart?: string;
}

const timeText = (seconds: number | null) => (seconds === null ? 'never' : `${seconds.toFixed(1)} s`);

function dynoText(dyno: Dyno & { title: string }): string {
  const { curve, peakTorque, peakPower, redline, gears, finalDrive, estimates } = dyno;
  const remark = (point: CurvePoint) => {
    if (point === peakTorque) return 'peak torque';
    if (point === peakPower) return 'peak power';
    return point.rpm >= redline ? 'redline' : '';
  };
  const rows = curve
    .filter((point) => point.rpm % 500 === 0 || remark(point))
    .map((point) => [
      String(point.rpm),
      ...[point.poundFeet, point.newtonMetres, point.hp, point.kW].map((value) => value.toFixed(1)),
      remark(point),
    ]);
  const gearRows = gears.map(({ ratio, atRedline }, gear) => [
    String(gear + 1),
    ratio.toFixed(2),
    speedText(atRedline),
  ]);
  const estimateRows = [
    ['Top speed', `${speedText(estimates.topSpeed)} in gear ${estimates.topSpeed.gear}`],
    ['0-60 mph', timeText(estimates.zeroToSixtySeconds)],
    ['0-100 mph', timeText(estimates.zeroToHundredSeconds)],
    ['Quarter mile', timeText(estimates.quarterMileSeconds)],
    ['100-0 km/h', estimates.brakingMetres === null ? 'never' : `${estimates.brakingMetres.toFixed(1)} m`],
    ['Cornering', `${estimates.corneringG.toFixed(2)} g`],
  ];
  return [
    `${dyno.title}: ${formatNumber(dyno.massKg)} kg, ${dyno.drive}-wheel drive`,
    aligned([['rpm', 'lb-ft', 'Nm', 'hp', 'kW'], ...rows], '  '),
    aligned(
      [['Gear', 'Ratio', `At the redline, with a final drive of ${finalDrive.toFixed(2)}`], ...gearRows],
      '  ',
    ),
    `  Simulated${estimates.usesStandInTyre ? ", on a stand-in for the game's tyre" : ''}:\n${aligned(estimateRows, '  ')}`,
  ].join('\n\n');
}

export const define: DefineCommand = (command) =>
  command
    .description("show a car's torque curve, its speed in each gear, and a simulated road test")
    .argument('<file>', 'a .car or a .cf')
    .option('--setup <file>', 'apply a .ccs or .csu')
    .option('--upgrades <names>', 'apply career upgrades, with commas between, or all', namesIn)
    .option('--shop <file>', 'take the upgrades from this .ugs or car')
    .option('--game <folder>', "use this game's tyre")
    .option('--chart <picture>', 'also draw the run, as in dyno.png')
    .result(async (file: string, { setup, upgrades, shop, game, chart }: Options) => {
      const dyno = dynoFile(await readInput(file), {
        setup: await readInputIfGiven(setup),
        shop: await readInputIfGiven(shop),
        upgrades,
        tyre: game === undefined ? undefined : (await readCommonData(await gameFrom({ game })))?.tyre,
      });
      if (chart !== undefined) await savePicture(chart, dynoChart(dyno, dyno.title), file);
      return { json: dyno, text: dynoText(dyno) };
    });
