// Tries a car in the simulator, and corrects it until it can be raced.
import { action, advice, option } from '../../base/advice.ts';
import { groupBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { standInParts } from '../../engine/physics/stand-ins.ts';
import { type HandlingFault, handlingFaults } from '../../engine/trials/handling.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import type { PhysicsOptions } from '../project.ts';
import { type Correction, corrections, scaled, weightForward } from './corrections.ts';
import type { Chassis } from './chassis.ts';
import { derivePhysics } from './derive.ts';
import { withPhysicsField } from './fields.ts';
import type { Specification } from './specification.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { tippingG, wheelLoadPounds } from '../../engine/car-wheels.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';
import { toSi } from '../../engine/physics/constants.ts';
import { GREATEST_WHEEL_LOAD } from '../../engine/physics/suspension.ts';
import { convert } from '../units.ts';

/** The real tyre may grip better than the stand-in, and so roll a car sooner. */
export const SPARE_GRIP = 1.1;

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
function suitedToPower(derived: Physics, reporter: Reporter, chosen: PhysicsOptions['fields']): Physics {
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

export const ON_PURPOSE = advice`To have it so on purpose, build a sound car and change it with ${action('car set')}.`;

/** A wheel that rests under more of its greatest load passes the level road, but cannot get away from a real grid. */
const MOST_LOAD_SHARE = 0.94;

function expectCarried(physics: Physics): void {
  const car = resolveSetup(physics);
  const pounds = Math.max(wheelLoadPounds(car, 'front'), wheelLoadPounds(car, 'rear'));
  if (pounds * toSi.poundsForce <= MOST_LOAD_SHARE * GREATEST_WHEEL_LOAD) return;
  const tonnes = convert(2 * pounds, 'lb', 't').toFixed(2);
  throw new PaddockError(
    `An axle carries ${tonnes} t, and with over 3.4 t a car cannot get away from the grid.`,
    { code: 'car/too-heavy', remedy: ON_PURPOSE },
  );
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
    if (kind !== 'chatters')
      throw new PaddockError(
        `The car fails its trial in the simulator, and could not be corrected. ${message}`,
        { code: `car/${kind}`, remedy: ON_PURPOSE },
      );
  expectCarried(physics);
  for (const [kind, uses] of groupBy(used, ([, { fault }]) => fault.kind)) {
    const aim = faults.some((fault) => fault.kind === kind) ? 'lessen' : 'cure';
    const cures = formatList(uses.map(([{ told }]) => told));
    reporter.note(`The simulator found a fault. ${uses[0][1].fault.message} To ${aim} that, ${cures}.`, {
      code: 'car/handling-corrected',
    });
  }
  return physics;
}

/** The `.cf` for a specification and a body, corrected by the short trials. */
export function physicsFor(
  specification: Specification,
  chassis: Chassis,
  fields: PhysicsOptions['fields'] = {},
  reporter: Reporter = silent,
): Physics {
  const suited = suitedToPower(derivePhysics(specification, chassis), reporter, fields);
  return madeDrivable(suited, reporter, fields, !specification.isBalanceGiven);
}

const TYRE_GRIP_G = 1.25;

/** For a new body on a car that keeps its handling. */
export function warnIfNarrow(physics: Physics, reporter: Reporter): void {
  const track = METRES_PER_INCH * Math.min(physics.ftrack, Math.abs(physics.rtrack));
  const tipsAt = tippingG(resolveSetup(physics));
  if (tipsAt >= TYRE_GRIP_G) return;
  reporter.warn(
    `A track of ${track.toFixed(2)} m is too narrow to corner safely: the car lifts its inner wheels at about ${tipsAt.toFixed(1)} g, and kerbs may roll it.`,
    {
      code: 'car/narrow-track',
      remedy: advice`Make it larger with ${option('length')}, or give ${option('track')}.`,
    },
  );
}
