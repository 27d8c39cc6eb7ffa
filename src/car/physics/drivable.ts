// Tries a car in the simulator, and corrects it until it can be raced.
import { action, advice, option } from '../../base/advice.ts';
import { groupBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { standInParts } from '../../engine/physics/stand-ins.ts';
import { type HandlingFault, handlingFaults } from '../../engine/trials/handling.ts';
import { laneChangeOvershoot } from '../../engine/trials/lane-change.ts';
import type { Performance } from '../../engine/trials/performance.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import type { PhysicsOptions } from '../project.ts';
import { type Correction, corrections, scaled, weightForward } from './corrections.ts';
import { TRIPPING_G, tippingGAtSpeed } from './derive.ts';
import { withPhysicsField } from './fields.ts';
import { torqueBalances } from './presets.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { tippingG, wheelLoadPounds } from '../../engine/car-wheels.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';
import { toSi } from '../../engine/physics/constants.ts';
import { GREATEST_WHEEL_LOAD } from '../../engine/physics/suspension.ts';
import { convert } from '../units.ts';

/** The real tyre may grip better than the stand-in, and so roll a car sooner. */
const SPARE_GRIP = 1.1;

const withFields = (physics: Physics, fields: PhysicsOptions['fields'] = {}): Physics =>
  Object.entries(fields).reduce((changed, [name, value]) => withPhysicsField(changed, name, value), physics);

const areSame = (a: Physics, b: Physics) => JSON.stringify(a) === JSON.stringify(b);

/** The most for the Viper's brakes and grip, and the most for any. */
const HP_PER_KG = { usual: 0.35, most: 2.5 };

const kgOf = ({ mass }: Physics) => convert(mass, 'lb', 'kg');
const hpPerKgOf = (physics: Physics) => physics.power_max / kgOf(physics);

/**
 * The game's AI brakes with the throttle open, and has no traction control above 120 km/h. So brakes must grow with
 * the power, or the car runs on at corners, and so must the rear grip, or it spins on the straights.
 */
export function suitedToPower(
  derived: Physics,
  reporter: Reporter,
  chosen: PhysicsOptions['fields'],
): Physics {
  const physics = withFields(derived, chosen);
  const hpPerKg = hpPerKgOf(physics);
  const excess = Math.min(hpPerKg, HP_PER_KG.most) / HP_PER_KG.usual;
  if (excess <= 1) return physics;
  const suited = scaled(
    scaled(scaled(physics, /brake/, excess), /rgrip/, excess ** 0.4),
    /fgrip/,
    excess ** 0.2,
  );
  const power = `With ${hpPerKg.toFixed(2)} hp for each kg`;
  if (areSame(suited, withFields(suited, chosen)))
    reporter.note(
      `${power}, the car got stronger brakes and more grip, which an AI driver needs to hold it.`,
      {
        code: 'car/handling-corrected',
      },
    );
  else
    reporter.warn(`${power}, an AI driver may not keep the car on the road.`, {
      code: 'car/overpowered',
      remedy: advice`For the AI, leave brakes and grip out of physics.fields.`,
    });
  return suited;
}

function faultsOf(physics: Physics): HandlingFault[] {
  const faults = handlingFaults(standInParts(physics), { fromGrid: true });
  if (faults.some(({ kind }) => kind !== 'chatters')) return faults;
  const withSpareGrip = handlingFaults(standInParts(scaled(physics, /grip_scale/, SPARE_GRIP)), {
    fromGrid: true,
  });
  return [...faults, ...withSpareGrip.filter(({ kind }) => kind === 'rolls')];
}

const remedies = {
  'bottoms-out': advice`Lower ${option('mass')}, or raise the ride height. An axle holds 3.4 t at most.`,
  shakes: advice`Raise ${option('mass')}, or lower ${option('power')}.`,
  'cannot-stop': advice`Choose ${option('mass')} nearer to that of an ordinary car.`,
  'lifts-rear': advice`Raise ${option('mass')}, or make it larger with ${option('length')}.`,
  'lifts-front': advice`Raise ${option('mass')}, or lower ${option('power')}.`,
  rolls: advice`Raise ${option('mass')} or ${option('length')}, or widen the track or lower the ride height in a project.`,
};

const onPurpose = advice`To have it so on purpose, build a sound car and change it with ${action('car set')}.`;

/** The game adds to each driven wheel nearly as much inertia as it has already, which a light body cannot master. */
const isLightAllWheelDrive = (physics: Physics) =>
  physics.torque_balance === torqueBalances.all && kgOf(physics) < 400;

const driveTwoWheels = advice`Set ${option('drive')} to rear, or raise ${option('mass')} to 400 kg.`;

function refusal(
  physics: Physics,
  kind: keyof typeof remedies,
  message: string,
  chosenNames: string[],
): PaddockError {
  const usual = isLightAllWheelDrive(physics) ? driveTwoWheels : remedies[kind];
  const cure = chosenNames.length > 0 ? `Change ${formatList(chosenNames, 'or')} in physics.fields.` : usual;
  return new PaddockError(
    `The car fails its trial in the simulator, and could not be corrected. ${message}`,
    {
      code: `car/${kind}`,
      remedy: advice`${cure} ${onPurpose}`,
    },
  );
}

/** A wheel that rests under more of its greatest load passes the level road, but cannot get away from a real grid. */
const MOST_LOAD_SHARE = 0.94;

function expectCarried(physics: Physics): void {
  const car = resolveSetup(physics);
  const pounds = Math.max(wheelLoadPounds(car, 'front'), wheelLoadPounds(car, 'rear'));
  if (pounds * toSi.poundsForce <= MOST_LOAD_SHARE * GREATEST_WHEEL_LOAD) return;
  const tonnes = convert(2 * pounds, 'lb', 't').toFixed(2);
  throw new PaddockError(
    `An axle carries ${tonnes} t, and with over 3.4 t a car cannot get away from the grid.`,
    {
      code: 'car/too-heavy',
      remedy: advice`Lower ${option('mass')}, or bring ${option('frontWeight')} nearer to 50%.`,
    },
  );
}

/** The springs of a heavier car cannot stop its fall onto the grid, and the bump stops may then break a wheel. */
const MOST_SAFE_KG = 5500;

function warnOfMass(physics: Physics, reporter: Reporter): void {
  // The AI cannot brake on two wheels. No short trial tells which of these it will roll, and about one in five it does.
  if (kgOf(physics) < 300 && tippingGAtSpeed(physics) < TRIPPING_G)
    reporter.warn('So light a car can go up on two wheels in bends, and an AI driver may roll it.', {
      code: 'car/two-wheels',
      remedy: advice`For the AI, raise ${option('mass')} to 300 kg, or widen ${option('track')}.`,
    });
  if (isLightAllWheelDrive(physics))
    reporter.warn(
      'So light a car with all-wheel drive lifts its wheels in bends, and an AI driver may spin it.',
      {
        code: 'car/light-all-wheel-drive',
        remedy: driveTwoWheels,
      },
    );
  if (Math.round(kgOf(physics)) > MOST_SAFE_KG)
    reporter.warn(
      'The game drops cars onto the grid, and with damage on, one of over 5.5 t may break a wheel there.',
      {
        code: 'car/heavy',
        remedy: advice`Lower ${option('mass')}.`,
      },
    );
}

/** The stock cars' tracks start at 1.45 m. */
const NARROW_TRACK_METRES = 1.2;

const trackOf = ({ ftrack, rtrack }: Physics) => METRES_PER_INCH * Math.min(ftrack, Math.abs(rtrack));

const isKart = (physics: Physics) => kgOf(physics) < (trackOf(physics) < NARROW_TRACK_METRES ? 500 : 200);

/** Cars that swing wider than this in the trial leave real tracks, and the narrow ones roll on the way back. */
const MOST_OVERSHOOT_METRES = 1.1;
/** With less, a car has none to spare in the AI's fast bends, and may swing only half as wide. */
const AMPLE_CORNERING_G = 0.73;
/** More mass would not steady a heavier car, as tyre forces have a ceiling. */
const HEAVY_KG = 2000;

const withPower = (physics: Physics, factor: number) => scaled(physics, /^(power|torque)_max$/, factor);

/** A kart is tried with power to spare, as one slip is enough to roll it. */
function isSteerable(physics: Physics, overshoot: number): boolean {
  const tried = isKart(physics) ? withPower(physics, 1.25) : physics;
  return hpPerKgOf(physics) <= HP_PER_KG.most && laneChangeOvershoot(standInParts(tried)) <= overshoot;
}

/** Only less power cures this, and that is for the author to choose. A player can lift, so only the AI's car is refused. */
export function checkSteerable(
  physics: Physics,
  { corneringG }: Performance,
  isForAi: boolean,
  reporter: Reporter,
): void {
  const overshoot = MOST_OVERSHOOT_METRES / (corneringG < AMPLE_CORNERING_G ? 2 : 1);
  if (isSteerable(physics, overshoot)) return;
  // With room to spare, as the car that is built for that power has other gears and grip.
  const weaker = [0.7, 0.5, 0.35, 0.25, 0.15]
    .map((share) => scaled(withPower(physics, share), /^(engine|trans)_drag$/, share))
    .find((car) => isSteerable(car, overshoot / 2));
  const aim = weaker ? ` to about ${Math.round(weaker.power_max)} hp` : '';
  const problem = `With ${hpPerKgOf(physics).toFixed(2)} hp for each kg, an AI driver cannot hold this car on its line under full throttle, and would crash or roll it.`;
  const details = {
    code: 'car/unsteerable',
    remedy: advice`For the AI, lower ${option('power')}${aim}, or ${kgOf(physics) > HEAVY_KG ? 'lower' : 'raise'} ${option('mass')}.`,
  };
  if (isForAi) throw new PaddockError(problem, details);
  reporter.warn(problem, details);
}

/**
 * The car with the `chosen` fields set, and corrected round them where it rolls, bottoms out, shakes or cannot stop.
 * Juddering wheels depend much on the unknown tyre, so what is left of that is not refused; the checker warns of it.
 */
export function madeDrivable(
  given: Physics,
  reporter: Reporter,
  chosen: PhysicsOptions['fields'] = {},
  mayMoveWeight = false,
): Physics {
  const used = new Map<Correction, { steps: number; fault: HandlingFault }>();
  let physics = withFields(given, chosen);

  const correct = (fault: HandlingFault) =>
    corrections[fault.kind].some((correction) => {
      if (correction === weightForward && !mayMoveWeight) return false;
      const use = used.get(correction) ?? { steps: 0, fault };
      const changed = withFields(correction.step(physics), chosen);
      if (use.steps === correction.mostSteps || areSame(changed, physics)) return false;
      used.set(correction, { ...use, steps: use.steps + 1 });
      physics = changed;
      return true;
    });

  let faults;
  do faults = faultsOf(physics);
  while (faults.some(correct));

  for (const { kind, message } of faults)
    if (kind !== 'chatters') throw refusal(physics, kind, message, Object.keys(chosen));
  expectCarried(physics);
  warnOfMass(physics, reporter);
  for (const [kind, uses] of groupBy(used, ([, { fault }]) => fault.kind)) {
    const aim = faults.some((fault) => fault.kind === kind) ? 'lessen' : 'cure';
    const cures = formatList(uses.map(([{ told }]) => told));
    reporter.note(`The simulator found a fault. ${uses[0][1].fault.message} To ${aim} that, ${cures}.`, {
      code: 'car/handling-corrected',
    });
  }
  return physics;
}

/** The stand-in Viper holds 0.9 g, and the AI's lines are made for it. */
const WEAK_CORNERING_G = 0.65;

export function warnIfWeak({ corneringG }: Performance, reporter: Reporter): void {
  if (corneringG >= WEAK_CORNERING_G) return;
  reporter.warn(
    `The car corners at only ${corneringG.toFixed(2)} g, so an AI driver may not keep it on the road.`,
    {
      code: 'car/weak-cornering',
      remedy: advice`The game suits cars from about 300 kg to 5.5 t; ${option('mass')} changes that.`,
    },
  );
}

const TYRE_GRIP_G = 1.25;

export function warnIfNarrow(physics: Physics, reporter: Reporter): void {
  const track = trackOf(physics);
  const tipsAt = tippingG(resolveSetup(physics));
  if (track >= NARROW_TRACK_METRES && tipsAt >= TYRE_GRIP_G) return;
  reporter.warn(
    `A track of ${track.toFixed(2)} m is too narrow to corner safely: the car lifts its inner wheels at about ${tipsAt.toFixed(1)} g, and kerbs may roll it.`,
    {
      code: 'car/narrow-track',
      remedy: advice`Make it larger with ${option('length')}, or give ${option('track')}.`,
    },
  );
}
