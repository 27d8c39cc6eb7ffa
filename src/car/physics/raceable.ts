// Has the AI race a new car. A light one gets the ballast that it needs; for any other, a remedy is found by trying it.
import { type Advice, advice, option } from '../../base/advice.ts';
import { PaddockError, catching } from '../../base/error.ts';
import { type Remark, type Reporter, collectRemarks, silent } from '../../base/reporter.ts';
import { formatList, formatNumber } from '../../base/words.ts';
import { DEFAULT_DRIVER } from '../../engine/race/driver-profile.ts';
import { type ProvingCircuit, type ProvingLap, provingLap } from '../../engine/trials/proving-lap.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import type { PhysicsOptions } from '../project.ts';
import { convert } from '../units.ts';
import type { Chassis } from './chassis.ts';
import { scaled } from './corrections.ts';
import { leastSteadyKg } from './derive.ts';
import { ON_PURPOSE, SPARE_GRIP, physicsFor } from './drivable.ts';
import { type Specification, completeSpecification } from './specification.ts';

export interface CarDesign {
  figures: PhysicsOptions;
  specification: Specification;
  chassis: Chassis;
}

/** A car lighter than `under` may be made as heavy as `most`. */
const BALLAST_KG = { under: 500, most: 600 };
const BALLAST_STEP = 1.2;

/** A car that runs wider than this leaves the road on real tracks. */
const mostWideMetres = (kg: number) => (kg > 5000 ? 2 : 4);
/** A correction or a remedy must do better, to hold on hills too. Most so for a lorry, whose tyres have nothing in hand. */
const isEasy = ({ mishap, wideMetres, tippingSeconds }: ProvingLap, kg: number) =>
  !mishap && wideMetres < (kg > 2000 ? 2 : 3) && tippingSeconds < 1.5;

/** The slowest hands of the game's intermediate drivers. */
const SLOW_DRIVER = {
  ...DEFAULT_DRIVER,
  decisionTicks: 2,
  lockToLockTime: 1.5,
  throttleScale: 1.5,
  overSpeedPedal: 0.8,
};

interface Trial {
  /** Or why there is none. */
  physics: Physics | PaddockError;
  notes: Remark[];
  /** Ends the sentence "An AI driver ...". */
  fault?: string;
  lapsWithEase: boolean;
}

function faultIn({ mishap, wideMetres }: ProvingLap, kg: number): string | undefined {
  if (mishap === 'roll') return 'rolls it';
  if (mishap === 'spin') return 'spins it';
  if (mishap === 'reset' || mishap === 'retired') return 'has to be reset in it';
  return mishap || wideMetres > mostWideMetres(kg) ? 'runs wide of the bends in it' : undefined;
}

function trialOf(design: CarDesign, circuit: ProvingCircuit): Trial {
  const { figures, specification, chassis } = design;
  const notes: Remark[] = [];
  const reporter = collectRemarks({ notes, warnings: notes });
  const physics = catching<Physics | PaddockError>(
    () => physicsFor(specification, chassis, figures.fields, reporter),
    (error) => error,
  );
  if (physics instanceof PaddockError) {
    // A mistake in `fields` is no fault of the car.
    if (!physics.code.startsWith('car/') || physics.place.field) throw physics;
    return { physics, notes, lapsWithEase: false };
  }
  const laps = [provingLap(scaled(physics, /grip_scale/, SPARE_GRIP), circuit, DEFAULT_DRIVER)];
  // Slow hands make no difference to an ordinary car that keeps so close to its line.
  if (kgOf(design) <= BALLAST_KG.most || laps[0].wideMetres > 1.75)
    laps.push(provingLap(physics, circuit, SLOW_DRIVER));
  const lapsWithEase = laps.every((lap) => isEasy(lap, kgOf(design)));
  return { physics, notes, fault: laps.map((lap) => faultIn(lap, kgOf(design))).find(Boolean), lapsWithEase };
}

const kgOf = ({ specification }: CarDesign) => Math.round(convert(specification.massPounds, 'lb', 'kg'));

const withSpecification = (design: CarDesign, changes: Partial<Specification>): CarDesign => ({
  ...design,
  specification: { ...design.specification, ...changes },
});

const withMass = (design: CarDesign, kg: number) =>
  kg === kgOf(design) ? design : withSpecification(design, { massPounds: convert(kg, 'kg', 'lb') });

/** The masses to try, lightest first. One that is set in `fields` stays. */
function massesFor(design: CarDesign): number[] {
  const kg = kgOf(design);
  const isFixed = Object.keys(design.figures.fields ?? {}).some((name) => /^(mass|weight)$/i.test(name));
  if (kg >= BALLAST_KG.under || isFixed) return [kg];
  const rounded = (value: number) => Math.min(BALLAST_KG.most, 10 * Math.ceil(value / 10));
  const least = leastSteadyKg(design.specification, design.chassis);
  const masses = [kg < least ? rounded(least) : kg];
  while (masses[masses.length - 1] < BALLAST_KG.most)
    masses.push(rounded(BALLAST_STEP * masses[masses.length - 1]));
  return masses;
}

/** The lightest car that laps with ease, or failing that the lightest that laps. */
function ballasted(design: CarDesign, circuit: ProvingCircuit): Trial & { kg: number } {
  const trials = [];
  for (const kg of massesFor(design)) {
    const trial = { ...trialOf(withMass(design, kg), circuit), kg };
    if (trial.lapsWithEase) return trial;
    trials.push(trial);
  }
  return trials.find(({ physics, fault }) => !fault && !(physics instanceof PaddockError)) ?? trials[0];
}

/** The torque follows, and the words name it if the author gave one. */
function withPower(design: CarDesign, hp: number): [Advice, CarDesign] {
  const { figures, specification } = design;
  const powerHp = Math.max(5, Math.round(hp));
  const torquePoundFeet = (specification.torquePoundFeet * powerHp) / specification.powerHp;
  const torque = figures.torque
    ? advice` and ${option('torque')} to ${Math.round(torquePoundFeet)} lb-ft`
    : '';
  return [
    advice`${option('power')} to ${powerHp} hp${torque}`,
    withSpecification(design, { powerHp, torquePoundFeet }),
  ];
}

/** With more, a lorry that passes on the level still runs on at the foot of a hill. */
const MOST_LORRY_HP_PER_KG = 0.1;

/** Changes that the author could make, the smallest of each kind first. */
function* changesTo(design: CarDesign): Generator<[Advice, CarDesign]> {
  const { figures, specification, chassis } = design;
  const kg = kgOf(design);
  const chosen = Object.keys(figures.fields ?? {});
  if (chosen.length > 0)
    yield [
      `leave ${formatList(chosen)} out of physics.fields`,
      { ...design, figures: { ...figures, fields: {} } },
    ];

  for (const lighter of [5000, 4000, 3000, 2200].filter((each) => each < 0.95 * kg)) {
    const lowerMass = advice`lower ${option('mass')} to ${lighter} kg`;
    const changed = withSpecification(
      design,
      completeSpecification({ ...figures, mass: `${lighter} kg` }, silent),
    );
    const [power, weaker] = withPower(changed, MOST_LORRY_HP_PER_KG * lighter);
    yield weaker.specification.powerHp < changed.specification.powerHp
      ? [advice`${lowerMass} and ${power}`, weaker]
      : [lowerMass, changed];
  }

  const isWeak = specification.powerHp < 0.03 * kg;
  for (const hp of isWeak
    ? [0.05 * kg]
    : [0.7, 0.5, 0.35, 0.2, 0.1].map((share) => share * specification.powerHp)) {
    const [power, changed] = withPower(design, hp);
    yield [advice`${isWeak ? 'raise' : 'lower'} ${power}`, changed];
  }

  const track = Number((1.4 * Math.max(chassis.front.track, chassis.rear.track)).toFixed(1));
  yield [
    advice`widen ${option('track')} to ${track} m`,
    {
      ...design,
      chassis: { ...chassis, front: { ...chassis.front, track }, rear: { ...chassis.rear, track } },
    },
  ];
}

/** The first change with which the car laps with ease. If the heaviest ballast does, a build will find one that does. */
function remedyFor(design: CarDesign, circuit: ProvingCircuit): Advice {
  for (const [change, changed] of changesTo(design))
    if (trialOf(withMass(changed, Math.max(...massesFor(changed))), circuit).lapsWithEase)
      return advice`It passes the trial if you ${change}.`;
  return 'No one change of mass, power or track cured that, so bring them all nearer to an ordinary car.';
}

/** The `.cf` of a new car. A player can lift where the AI does not, so a bad lap refuses only a car that `isForAi`. */
export function raceablePhysics(
  design: CarDesign,
  circuit: ProvingCircuit,
  isForAi: boolean,
  reporter: Reporter,
): Physics {
  const { physics, notes, fault, kg } = ballasted(design, circuit);
  if (physics instanceof PaddockError) {
    const remedy = advice`${remedyFor(design, circuit)} ${ON_PURPOSE}`;
    throw new PaddockError(physics.problem, { ...physics.details, remedy });
  }
  if (kg !== kgOf(design))
    reporter.note(
      `The game's wheels are heavy flywheels, which would throw a car of ${formatNumber(kgOf(design))} kg over or off the road. To cure that, it weighs ${formatNumber(kg)} kg.`,
      { code: 'car/ballasted', remedy: 'To keep a mass all the same, also give it in physics.fields.' },
    );
  for (const { text, ...details } of notes) reporter.note(text, details);
  if (!fault) return physics;
  const problem = `On the car's trial lap in the simulator, an AI driver ${fault}.`;
  const details = { code: 'car/unsteerable', remedy: remedyFor(design, circuit) };
  if (isForAi) throw new PaddockError(problem, details);
  reporter.warn(problem, details);
  return physics;
}
