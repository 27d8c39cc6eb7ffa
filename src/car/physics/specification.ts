// A user's figures, and a preset for the rest, become one complete and possible specification.
import { sumBy } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { carLimits } from '../../engine/car-members.ts';
import { type EnginePeaks, HP_DIVISOR, curveTorque } from '../../engine/car-power.ts';
import { clamp } from '../../geometry/scalar.ts';
import type { PhysicsOptions } from '../project.ts';
import { type Expected, convert, readFigure, splitList } from '../units.ts';
import { type Drive, type Preset, presets } from './presets.ts';

export interface Specification extends EnginePeaks {
  massPounds: number;
  idleRpm: number;
  redline: number;
  cylinders: number;
  litres: number;
  drive: Drive;
  /** How many, or their ratios. */
  gears: number | number[];
  finalDrive?: number;
  frontWeightPercent: number;
  /** The user's own figure is kept. A preset's may be corrected. */
  isBalanceGiven: boolean;
  dragCoefficient: number;
  /** Taken from the body when absent. */
  frontalSquareFeet?: number;
  /** Multiplies the springs and the downforce. */
  sportiness: number;
}

const expected = {
  // No wheel can carry more than 17,800 N.
  mass: { unit: 'kg', range: [100, 7250], needsUnit: true },
  power: { unit: 'hp', range: [5, 4000], needsUnit: true },
  torque: { unit: 'lb·ft', range: [5, 4000], needsUnit: true },
  powerRpm: { unit: 'rpm', range: [1500, 22_000] },
  torqueRpm: { unit: 'rpm', range: [800, 22_000] },
  redline: { unit: 'rpm', range: [2000, 22_000] },
  idle: { unit: 'rpm', range: [500, 6000] },
  displacement: { unit: 'l', range: [0.05, 40] },
  finalDrive: { unit: '', range: [1, 20] },
  frontWeight: { unit: '%', range: [15, 85] },
  drag: { unit: '', range: [0.1, 2] },
  frontalArea: { unit: 'm²', range: [0.3, 12] },
} satisfies Record<string, Expected>;
type Figures = Partial<Record<keyof typeof expected, number>>;

/** A peak that is flat is given as a range of revs, as in "1750-4500 rpm". */
function middleOf(given: string | number, expectation: Expected): number {
  const ends = expectation.unit === 'rpm' ? String(given).split(/(?<=\d|rpm)\s*(?:[-–]|to)\s*/i) : [given];
  return sumBy(ends, (end) => readFigure(end, expectation)) / ends.length;
}

/** Accepts "300 kW @ 6500 rpm" for two figures, and "48/52" for a split. */
function readFigures(options: PhysicsOptions): Figures {
  const texts: Partial<Record<keyof Figures, string | number>> = { ...options };
  for (const peak of ['power', 'torque'] as const) {
    const [amount, rpm] = String(options[peak] ?? '').split(/\s*(?:@|\bat\b)\s*/i);
    if (rpm) Object.assign(texts, { [peak]: amount, [`${peak}Rpm`]: options[`${peak}Rpm`] ?? rpm });
  }
  if (typeof texts.frontWeight === 'string') [texts.frontWeight] = texts.frontWeight.split(/[/:]/);
  const figures: Figures = {};
  for (const field of Object.keys(expected) as (keyof Figures)[]) {
    const text = texts[field];
    if (text !== undefined) figures[field] = within({ field }, () => middleOf(text, expected[field]));
  }
  return figures;
}

/** A number of gears, or their ratios from first to top. */
export function readGears(given: number | string | (number | string)[]): number | number[] {
  const items = Array.isArray(given) ? given : splitList(String(given).replace(/[- ]?speed$/i, ''));
  const values = items.map((item) => readFigure(item, { unit: '', range: [0.1, 20] }));
  const isCount = !Array.isArray(given) && values.length === 1;
  const count = isCount ? values[0] : values.length;
  if (!Number.isInteger(count) || count < 1 || count > carLimits.gears) {
    throw new PaddockError(`The game takes 1 to ${carLimits.gears} forward gears, not ${count}.`, {
      code: 'car/gear-count',
    });
  }
  if (values.some((ratio, index) => index > 0 && ratio >= values[index - 1])) {
    throw new PaddockError('Each gear ratio must be below the one before it.', {
      code: 'car/gear-order',
      remedy: 'List the forward gears from first to top.',
    });
  }
  return isCount ? count : values;
}

const impossible = (field: string, problem: string, remedy: string) =>
  new PaddockError(problem, { code: 'car/impossible-figures', field, remedy });

const roundRpm = (rpm: number) => 50 * Math.round(rpm / 50);

const torqueText = (poundFeet: number) =>
  `${formatNumber(convert(poundFeet, 'lb·ft', 'N·m'))} N·m (${formatNumber(poundFeet)} lb·ft)`;

/** Real engines have lost about a tenth of their torque at peak power. */
const TORQUE_LEFT_AT_POWER_PEAK = 0.9;

/** Brochures round their figures, so a near miss is let through. */
export const LEEWAY = 1.02;

type EngineFigures = EnginePeaks & { redline: number };

function expectPossible({
  powerHp,
  powerRpm,
  torquePoundFeet: torque,
  torqueRpm,
  redline,
}: EngineFigures): void {
  const power = `${formatNumber(powerHp)} hp at ${formatNumber(powerRpm)} rpm`;
  const atPowerPeak = (HP_DIVISOR * powerHp) / powerRpm;
  if (powerRpm > redline) {
    const problem = `The engine cuts out at ${formatNumber(redline)} rpm, before its ${power}.`;
    throw impossible('redline', problem, 'Raise the redline.');
  }
  if (torqueRpm >= powerRpm) {
    const problem = `Peak torque at ${formatNumber(torqueRpm)} rpm must come before the ${power}.`;
    throw impossible('torqueRpm', problem, 'Lower torqueRpm.');
  }
  if (atPowerPeak > LEEWAY * torque) {
    const problem = `${power} takes ${torqueText(atPowerPeak)}, more than the peak torque of ${torqueText(torque)}.`;
    throw impossible('torque', problem, 'Raise the torque or the revs, or lower the power.');
  }
  if ((torque * torqueRpm) / HP_DIVISOR > LEEWAY * powerHp) {
    const problem = `${torqueText(torque)} at ${formatNumber(torqueRpm)} rpm is more than the peak power of ${formatNumber(powerHp)} hp.`;
    throw impossible('power', problem, 'Raise the power, or lower the torque or its revs.');
  }
}

/** The two peaks and the redline. Figures that were left out are chosen to suit those that were given. */
function engineFrom(given: Figures, preset: Preset): EngineFigures {
  const redlineShare = preset.powerRpm / preset.redline;
  const impliedRpm =
    given.power && given.torque && (HP_DIVISOR * given.power) / (TORQUE_LEFT_AT_POWER_PEAK * given.torque);
  const usualRpm = given.redline ? given.redline * redlineShare : preset.powerRpm;
  const freeRpm = Math.max(impliedRpm ?? usualRpm, 1500, 1.1 * (given.torqueRpm ?? 0));
  const powerRpm = given.powerRpm ?? Math.min(roundRpm(freeRpm), given.redline ?? 21_000);
  const redline = given.redline ?? roundRpm(powerRpm / redlineShare);
  const powerHp =
    given.power ??
    (given.torque ? (TORQUE_LEFT_AT_POWER_PEAK * given.torque * powerRpm) / HP_DIVISOR : preset.powerHp);
  const atPowerPeak = (HP_DIVISOR * powerHp) / powerRpm;
  const torque = given.torque ?? atPowerPeak / TORQUE_LEFT_AT_POWER_PEAK;
  const rpmOfPeakPower = (HP_DIVISOR * powerHp) / torque;
  const torqueRpm = given.torqueRpm ?? roundRpm(Math.min(0.68 * powerRpm, 0.8 * rpmOfPeakPower));
  const engine = { powerHp, powerRpm, torquePoundFeet: torque, torqueRpm, redline };
  expectPossible(engine);
  return { ...engine, torquePoundFeet: Math.max(torque, 1.0001 * atPowerPeak) };
}

/** The game's curve is one parabola, so two close peaks leave nothing at idle. This moves them apart. */
function drivableTorqueRpm(peaks: EnginePeaks, idleRpm: number): number {
  let { torqueRpm } = peaks;
  while (curveTorque({ ...peaks, torqueRpm }, idleRpm) < 0.3 * peaks.torquePoundFeet && torqueRpm > idleRpm) {
    torqueRpm -= 50;
  }
  return torqueRpm;
}

/** Below this, a preset's power would only throw the car off the road. */
const LIGHT_KG = 800;
/** Below this, less still can be steered. */
const KART_KG = 300;
/** Tyre forces stop at 10,000 N, so an axle that carries more grips no better. */
const MOST_AXLE_KG = 2000;

/** The preset at another mass: a light car gets less power, and a heavy one an even balance. */
function presetFor(preset: Preset, massKg = preset.massKg): Preset {
  const mostPercent = Math.max(50, (100 * MOST_AXLE_KG) / massKg);
  return {
    ...preset,
    massKg,
    powerHp: Math.round(
      preset.powerHp * Math.min(1, massKg / LIGHT_KG) ** 1.5 * Math.min(1, massKg / KART_KG),
    ),
    frontWeightPercent: clamp(preset.frontWeightPercent, 100 - mostPercent, mostPercent),
  };
}

export function completeSpecification(options: PhysicsOptions, reporter: Reporter): Specification {
  const given = readFigures(options);
  const preset = presetFor(presets[options.preset ?? 'sports'], given.mass);
  const engine = engineFrom(given, preset);
  // The stock cars idle at 1,200 or more, well clear of the stall at 400.
  const idleRpm = given.idle ?? clamp(roundRpm(engine.redline / 5), 900, 3000);
  if (idleRpm >= engine.powerRpm) {
    throw impossible('idle', `An idle of ${formatNumber(idleRpm)} rpm is past the power peak.`, 'Lower it.');
  }
  const torqueRpm = drivableTorqueRpm(engine, idleRpm);
  if (given.torqueRpm && torqueRpm !== given.torqueRpm) {
    reporter.note(
      `Peak torque was moved to ${formatNumber(torqueRpm)} rpm, or the game's curve would stall at idle.`,
      { code: 'car/torque-peak-moved' },
    );
  }
  return {
    ...engine,
    torqueRpm,
    idleRpm,
    massPounds: convert(preset.massKg, 'kg', 'lb'),
    cylinders: options.cylinders ?? preset.cylinders,
    litres: given.displacement ?? Math.max(0.1, Math.round(engine.torquePoundFeet / 7.2) / 10),
    drive: options.drive ?? preset.drive,
    gears: within({ field: 'gears' }, () => readGears(options.gears ?? preset.gears)),
    finalDrive: given.finalDrive,
    frontWeightPercent: given.frontWeight ?? preset.frontWeightPercent,
    isBalanceGiven: given.frontWeight !== undefined,
    dragCoefficient: given.drag ?? preset.dragCoefficient,
    frontalSquareFeet: given.frontalArea && convert(given.frontalArea, 'm²', 'ft²'),
    sportiness: preset.sportiness,
  };
}
