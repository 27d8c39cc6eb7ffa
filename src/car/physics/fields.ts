// `.cf` and set-up fields by name, set from figures with units.
import { action, advice } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import { formatList } from '../../base/words.ts';
import { HP_DIVISOR } from '../../engine/car-power.ts';
import {
  type Physics,
  type PhysicsField,
  physicsFieldNames,
  physicsFields,
} from '../../formats/viper/physics.ts';
import { type Setup, setupFields } from '../../formats/viper/setup.ts';
import { type Expected, readFigure } from '../units.ts';
import { LEEWAY, readGears } from './specification.ts';
import { gearFields } from './gearing.ts';
import { type Drive, driveAliases, torqueBalances } from './presets.ts';

export type SetupValues = Omit<Setup, 'trailing'>;

/** `Power max`, `power-max` and `powerMax` are one name. */
const plain = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Everyday words for `.cf` fields. */
const physicsAliases = new Map([
  ['power', 'powermax'],
  ['torque', 'torquemax'],
  ['weight', 'mass'],
  ['idle', 'idlespeed'],
  ['drag', 'dragcoefficient'],
  ['frontweight', 'weightdistribution'],
  ['finaldrive', 'rearendratio'],
  ['rideheight', 'groundclearance'],
]);

/** Wide enough for any joke car. They settle whether "1,250" has a decimal comma, and stop a slip of the sign. */
const ranges: Partial<Record<PhysicsField, Expected['range']>> = {
  mass: [50, 200_000],
  power_max: [4, 50_000],
  torque_max: [4, 50_000],
  power_rpm: [100, 50_000],
  torque_rpm: [100, 50_000],
  redline: [500, 50_000],
  idle_speed: [100, 20_000],
  wheelbase: [10, 1000],
  weight_distribution: [1, 99],
  num_gears: [1, 7],
};

/** A name without its 1 or 2 means both ends of the range, and without its f or r both axles. */
function physicsFieldsNamed(name: string): PhysicsField[] {
  const wanted = physicsAliases.get(plain(name)) ?? plain(name);
  const hasTwoEnds = !/^(powermult|poweradd|massadd|gearratio)$/.test(wanted);
  const patterns = [wanted, ...(hasTwoEnds ? [`${wanted}[12]`, `[fr]${wanted}[12]?`] : [])];
  const matches = patterns.map((pattern) =>
    physicsFieldNames.filter((field) => new RegExp(`^${pattern}$`).test(plain(field))),
  );
  return matches.find((fields) => fields.length > 0) ?? [];
}

function setupFieldNamed(name: string): keyof SetupValues | undefined {
  const short = (field: string) => field.replace(/^front/, 'f').replace(/^rear/, 'r');
  return (Object.keys(setupFields) as (keyof SetupValues)[]).find(
    (field) => short(plain(field)) === short(plain(name)),
  );
}

export const isPhysicsName = (name: string): boolean =>
  /^(gears|drive)$/.test(plain(name)) || physicsFieldsNamed(name).length > 0;

export const isSetupName = (name: string): boolean =>
  /^gear[1-7]$/.test(plain(name)) || setupFieldNamed(name) !== undefined;

function unknownField(name: string, known: readonly string[]): PaddockError {
  const starts = name
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word.length > 2)
    .map((word) => word.slice(0, 4));
  const alike = known.filter((field) => starts.some((start) => plain(field).includes(start))).slice(0, 6);
  return new PaddockError(`There is no field called "${name}".`, {
    code: 'field/unknown',
    remedy:
      alike.length > 0
        ? `Did you mean ${formatList(alike, 'or')}?`
        : advice`${action('car set', { operand: 'FILE' })} lists them all.`,
  });
}

function ratiosIn(text: string | number): number[] {
  const gears = readGears(text);
  if (Array.isArray(gears)) return gears;
  throw new PaddockError('This takes the ratios from first to top, as in "3.2 2.1 1.5 1.1 0.9".', {
    code: 'field/invalid',
  });
}

function torqueBalanceIn(text: string): number {
  const drive = new Map(Object.entries(driveAliases)).get(plain(text)) ?? plain(text);
  if (Object.hasOwn(torqueBalances, drive)) return torqueBalances[drive as Drive];
  throw new PaddockError(`This takes front, rear or all, not "${text}".`, { code: 'field/invalid' });
}

function wholeIfCounted(field: string, value: number): number {
  if (Number.isInteger(value) || !['num_gears', 'aeroKit'].includes(field)) return value;
  throw new PaddockError(`This takes a whole number, not ${value}.`, { code: 'field/invalid' });
}

export function withPhysicsField(physics: Physics, name: string, text: string | number): Physics {
  if (!isPhysicsName(name)) throw unknownField(name, physicsFieldNames);
  return within({ field: name }, () => {
    if (plain(name) === 'gears') return { ...physics, ...gearFields(ratiosIn(text)) };
    if (plain(name) === 'drive') return { ...physics, torque_balance: torqueBalanceIn(String(text)) };
    const changed = { ...physics };
    for (const field of physicsFieldsNamed(name)) {
      const unit = physicsFields[field].shape.unit ?? '';
      changed[field] = wholeIfCounted(field, readFigure(text, { unit, range: ranges[field] }));
    }
    return changed;
  });
}

/** Whether both peaks can be true: neither gives more of the other than the other's peak. */
function doPeaksAgree({ power_max, power_rpm, torque_max, torque_rpm }: Physics): boolean {
  const rpm = (HP_DIVISOR * power_max) / torque_max;
  return LEEWAY * rpm >= torque_rpm && rpm <= power_rpm;
}

/**
 * `power` or `torque` alone, set so far that the other contradicts it, takes the other along in proportion.
 * `names` are those that were set. A field's own name, such as `power_max`, changes nothing else.
 */
export function withPeaksAgreeing(before: Physics, after: Physics, names: readonly string[]): Physics {
  if (doPeaksAgree(after)) return after;
  const set = new Set(names.flatMap(physicsFieldsNamed));
  const isSaid = (word: string) => names.some((name) => plain(name) === word);
  if (isSaid('power') && !set.has('torque_max') && before.power_max > 0)
    return { ...after, torque_max: (before.torque_max * after.power_max) / before.power_max };
  if (isSaid('torque') && !set.has('power_max') && before.torque_max > 0)
    return { ...after, power_max: (before.power_max * after.torque_max) / before.torque_max };
  return after;
}

export function withSetupField<Values extends SetupValues>(
  setup: Values,
  name: string,
  text: string | number,
): Values {
  if (!isSetupName(name)) throw unknownField(name, Object.keys(setupFields));
  return within({ field: name }, () => {
    const field = setupFieldNamed(name);
    if (!field) {
      const gear = Number(name.at(-1)) - 1;
      return { ...setup, gears: setup.gears.with(gear, readFigure(text, { unit: '', range: [0, 20] })) };
    }
    if (field === 'gears') {
      const ratios = ratiosIn(text);
      return { ...setup, gears: setup.gears.map((old, gear) => (gear < 7 ? (ratios[gear] ?? 0) : old)) };
    }
    const most = field === 'powerScale' ? 100 : field === 'aeroKit' ? 2 : 1;
    const isPercent = String(text).includes('%');
    const value = isPercent
      ? readFigure(text, { unit: '%', range: [0, 100 * most] }) / 100
      : readFigure(text, { unit: '', range: [0, most] });
    return { ...setup, [field]: wholeIfCounted(field, value) };
  });
}
