// What a car's engine and gearbox will do, by the game's own formulas, and a road test in the simulator.
import { action, advice, option } from '../../base/advice.ts';
import { omitUndefined, maxBy } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, sameName, stemOf } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { HP_DIVISOR, roadSpeed, torqueAt } from '../../engine/car-power.ts';
import { type ResolvedCar, applyUpgrades, resolveSetup } from '../../engine/car-setup.ts';
import type { CarParts } from '../../engine/physics/car-parts.ts';
import { standInParts } from '../../engine/physics/stand-ins.ts';
import { measurePerformance } from '../../engine/trials/performance.ts';
import { physicsFormat } from '../../formats/viper/physics.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import { builtInSetup } from '../../formats/viper/setup.ts';
import type { Tyre } from '../../formats/viper/tyre.ts';
import { type Upgrade, type Upgrades, upgradesFormat } from '../../formats/viper/upgrades.ts';
import { openCar } from '../car-file.ts';
import type { SetupValues } from '../physics/fields.ts';
import { type Speed, speedOf } from '../physics/speed.ts';
import { openTunable } from '../tunable.ts';
import { convert } from '../units.ts';

const CURVE_STEP_RPM = 100;
const HIGHEST_RPM = 100_000;

export interface CurvePoint {
  rpm: number;
  poundFeet: number;
  newtonMetres: number;
  hp: number;
  kW: number;
}

export interface Dyno {
  massKg: number;
  drive: ResolvedCar['drive'];
  redline: number;
  peakTorque: CurvePoint;
  peakPower: CurvePoint;
  /** Every 100 rpm up to the redline, and the `.cf`'s two peaks. */
  curve: CurvePoint[];
  finalDrive: number;
  gears: { ratio: number; atRedline: Speed }[];
  /** Simulated, with automatic gears, traction control and ABS. A figure is null if the car never gets there. */
  estimates: {
    topSpeed: Speed & { gear: number };
    zeroToSixtySeconds: number | null;
    zeroToHundredSeconds: number | null;
    quarterMileSeconds: number | null;
    /** From 100 km/h. */
    brakingMetres: number | null;
    corneringG: number;
    /** Whether an axle ran on Paddock's stand-in for the game's tyre. */
    usesStandInTyre: boolean;
  };
}

const rounded = (value: number, decimals = 1) => Number(value.toFixed(decimals));

function pointAt(car: ResolvedCar, rpm: number): CurvePoint {
  const poundFeet = torqueAt(car, rpm);
  const hp = (poundFeet * rpm) / HP_DIVISOR;
  return {
    rpm,
    poundFeet: rounded(poundFeet),
    newtonMetres: rounded(convert(poundFeet, 'lb·ft', 'N·m')),
    hp: rounded(hp),
    kW: rounded(convert(hp, 'hp', 'kW')),
  };
}

function curveOf(car: ResolvedCar): CurvePoint[] {
  const { redline, torque_rpm, power_rpm, idle_speed } = car.physics;
  const steps = Array.from(
    { length: Math.floor(redline / CURVE_STEP_RPM) },
    (_, step) => CURVE_STEP_RPM * (step + 1),
  );
  const lowest = Math.min(1000, idle_speed, redline / 2);
  const rpms = [...new Set([...steps, torque_rpm, power_rpm, redline].map(Math.round))];
  return rpms
    .filter((rpm) => rpm >= lowest && rpm <= Math.round(redline))
    .sort((a, b) => a - b)
    .map((rpm) => pointAt(car, rpm));
}

/** A car's torque curve, its speed in each gear, and a simulated road test. */
export function dynoOf(
  car: ResolvedCar,
  tyres: Partial<Pick<CarParts, 'frontTyre' | 'rearTyre'>> = {},
): Dyno {
  const { redline } = car.physics;
  const figures = [torqueAt(car, redline), roadSpeed(car, 1, redline), 1 / car.massPounds];
  if (!(redline >= CURVE_STEP_RPM && redline <= HIGHEST_RPM) || !figures.every(Number.isFinite)) {
    throw new PaddockError('These physics divide by zero or have no usable redline.', {
      code: 'dyno/unusable-physics',
      remedy: advice`${action('check')} names the field.`,
    });
  }
  const curve = curveOf(car);
  const tested = measurePerformance({ ...standInParts(car.physics, car.setup), ...omitUndefined(tyres) });
  const orNull = (value?: number) => (value === undefined ? null : rounded(value));
  return {
    massKg: rounded(convert(car.massPounds, 'lb', 'kg')),
    drive: car.drive,
    redline,
    peakTorque: maxBy(curve, ({ rpm }) => torqueAt(car, rpm)),
    peakPower: maxBy(curve, ({ rpm }) => torqueAt(car, rpm) * rpm),
    curve,
    finalDrive: rounded(car.finalDrive, 3),
    gears: car.gears.map((ratio) => ({
      ratio: rounded(ratio, 3),
      atRedline: speedOf(roadSpeed(car, ratio, redline)),
    })),
    estimates: {
      topSpeed: { ...speedOf(tested.topSpeed), gear: tested.topSpeedGear },
      zeroToSixtySeconds: orNull(tested.zeroToSixtySeconds),
      zeroToHundredSeconds: orNull(tested.zeroToHundredSeconds),
      quarterMileSeconds: orNull(tested.quarterMile?.seconds),
      brakingMetres: orNull(tested.brakingMetres),
      corneringG: rounded(tested.corneringG, 2),
      usesStandInTyre: !tyres.frontTyre || !tyres.rearTyre,
    },
  };
}

export interface DynoOptions {
  /** A `.ccs` or `.csu`. When absent, the car's own, or else the game's built-in one. */
  setup?: NamedFile;
  /** The career upgrades that are owned, by name, or the one word `all`. */
  upgrades?: readonly string[];
  /** A `.ugs`, or a car that has one, when it is not the car being tested. */
  shop?: NamedFile;
  /** The game's own, for a car that brings none. */
  tyre?: Tyre;
}

function shopIn(file: NamedFile): Upgrades | undefined {
  if (upgradesFormat.detect(file.bytes, file.name)) return upgradesFormat.read(file.bytes).content;
  if (physicsFormat.detect(file.bytes, file.name)) return undefined;
  const car = openCar(file);
  return contentOf(car.archive, car.names.upgrades, upgradesFormat);
}

/** Every career owns the first record, which holds the stock settings. */
function ownedUpgrades(file: NamedFile, names: readonly string[]): Upgrade[] {
  const upgrades = within({ file: file.name }, () => shopIn(file))?.upgrades;
  if (!upgrades)
    throw new PaddockError('This has no career upgrades.', {
      code: 'dyno/no-upgrades',
      file: file.name,
      remedy: advice`Give viper.car or a .ugs with ${option('shop')}.`,
    });
  if (names.length === 1 && sameName(names[0], 'all')) return upgrades;
  const unknown = names.find((wanted) => !upgrades.some(({ name }) => sameName(name, wanted)));
  if (unknown !== undefined) {
    throw new PaddockError(`There is no upgrade called "${unknown}".`, {
      code: 'dyno/no-such-upgrade',
      remedy: `Use ${formatList(['all', ...upgrades.map(({ name }) => name)], 'or')}.`,
    });
  }
  return upgrades.filter(({ name }, index) => index === 0 || names.some((wanted) => sameName(name, wanted)));
}

function setupIn(file: NamedFile): SetupValues {
  const { setup } = within({ file: file.name }, () => openTunable(file));
  if (!setup)
    throw new PaddockError('This is not a set-up.', {
      code: 'dyno/not-a-setup',
      file: file.name,
      remedy: 'Give a .ccs or a .csu.',
    });
  return setup;
}

/** The dyno run of a `.car` or a `.cf`. */
export function dynoFile(
  file: NamedFile,
  { setup, upgrades, shop = file, tyre }: DynoOptions = {},
): Dyno & { title: string } {
  return within({ file: file.name }, () => {
    const { physics, title, setup: ownSetup, frontTyre = tyre, rearTyre = tyre } = openTunable(file);
    if (!physics)
      throw new PaddockError('This is a set-up, which has no engine.', {
        code: 'dyno/no-engine',
        remedy: advice`Give a .car or a .cf, and this with ${option('setup')}.`,
      });
    const upgraded = upgrades ? applyUpgrades(physics, ownedUpgrades(shop, upgrades)) : physics;
    const used = { ...builtInSetup(), ...(setup ? setupIn(setup) : ownSetup) };
    return {
      title: title || stemOf(file.name),
      ...dynoOf(resolveSetup(upgraded, used), { frontTyre, rearTyre }),
    };
  });
}
