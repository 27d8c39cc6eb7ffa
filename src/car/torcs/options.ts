// A TORCS car's figures, as the options that a user would have typed.
import { maxBy } from '../../base/collections.ts';
import type { Input } from '../../base/files.ts';
import { type ParamSection, sectionIn } from '../../media/torcs-params.ts';
import { driveAliases } from '../physics/presets.ts';
import { suggestTitle } from '../physics/spec-sheet.ts';
import type { CarOptions, PhysicsOptions } from '../project.ts';
import { findTorcsCar } from './description.ts';
import { TORCS_AXES, wheelFileOf } from './wheels.ts';

const ENGINE_FIGURES = ['power', 'powerRpm', 'torque', 'torqueRpm', 'redline'] as const;
const DIFFERENTIALS = { front: 'Front Differential', rear: 'Rear Differential', all: 'Central Differential' };
/** The curve is straight between its points, so power may peak between two of them. */
const STEPS_BETWEEN_POINTS = 20;

/** Below this, some cars' curves hold only their category's upper limit. */
const LEAST_RPM = 1000;

/** The peaks of the torque curve between idle and the limiter. */
function engineFigures(engine: ParamSection | undefined): PhysicsOptions {
  const { 'revs limiter': redline, tickover: idle } = engine?.numbers ?? {};
  const points = (sectionIn(engine, 'data points')?.sections ?? [])
    .toSorted((a, b) => Number(a.name) - Number(b.name))
    .map(({ numbers: { rpm = NaN, Tq: torque = NaN } }) => ({ rpm, torque }));
  const curve = points
    .slice(1)
    .flatMap((to, index) =>
      Array.from({ length: STEPS_BETWEEN_POINTS }, (_, step) => {
        const along = (key: keyof typeof to) =>
          to[key] + ((points[index][key] - to[key]) * step) / STEPS_BETWEEN_POINTS;
        return { rpm: along('rpm'), torque: along('torque') };
      }),
    )
    .filter(
      ({ rpm, torque }) =>
        torque > 0 && rpm >= Math.max(idle ?? 0, LEAST_RPM) && rpm <= (redline ?? Infinity),
    );
  if (curve.length === 0) return { redline, idle };
  const strongest = maxBy(curve, ({ torque }) => torque);
  const peak = maxBy(curve, ({ rpm, torque }) => rpm * torque);
  const kilowatts = (peak.torque * peak.rpm * 2 * Math.PI) / 60_000;
  // The game's curve needs its two peaks apart.
  const torqueRpm = Math.min(strongest.rpm, 0.9 * peak.rpm);
  return {
    power: `${kilowatts.toFixed(1)} kW @ ${Math.round(peak.rpm)}`,
    torque: `${strongest.torque.toFixed(1)} Nm @ ${Math.round(torqueRpm)}`,
    redline,
    idle,
  };
}

function physicsOf(params: ParamSection, given: PhysicsOptions): PhysicsOptions {
  const numbers = (section: string) => sectionIn(params, section)?.numbers ?? {};
  const { mass, 'front-rear weight repartition': frontShare } = numbers('Car');
  const type = sectionIn(params, 'Drivetrain')?.strings.type?.toLowerCase() ?? '';
  const drive = Object.hasOwn(driveAliases, type) ? driveAliases[type] : undefined;
  const gears = (sectionIn(sectionIn(params, 'Gearbox'), 'gears')?.sections ?? [])
    .filter(({ name }) => Number(name) > 0)
    .toSorted((a, b) => Number(a.name) - Number(b.name))
    .map(({ numbers: { ratio = 0 } }) => ratio)
    .filter((ratio) => ratio > 0);
  const engine = engineFigures(sectionIn(params, 'Engine'));
  // Half of one engine's figures and half of another's would contradict each other.
  const hasOtherEngine = ENGINE_FIGURES.some((name) => given[name] !== undefined);
  return {
    mass: mass && `${mass} kg`,
    frontWeight: frontShare && `${(100 * frontShare).toFixed(1)}%`,
    ...engine,
    ...(hasOtherEngine && {
      power: given.torque === undefined ? engine.power?.toString().replace(/ @.*/, '') : undefined,
      torque: undefined,
      redline:
        given.powerRpm === undefined && !/@|\bat\b/.test(`${given.power}`) ? engine.redline : undefined,
    }),
    drive,
    gears: gears.length > 0 ? gears : undefined,
    finalDrive: drive && numbers(DIFFERENTIALS[drive]).ratio,
    drag: numbers('Aerodynamics').Cx,
    frontalArea: numbers('Aerodynamics')['front area'],
  };
}

/** What the XML beside a TORCS model says, for the `given` options to be laid over. Empty for any other model. */
export async function torcsOptions(model: Input, given: CarOptions = {}): Promise<CarOptions> {
  const car = await findTorcsCar(model);
  if (!car) return {};
  const hasOtherWheels = given.wheels?.objects !== undefined;
  return {
    title: suggestTitle(car.params.name, '') || undefined,
    body: TORCS_AXES,
    physics: physicsOf(car.params, given.physics ?? {}),
    wheels: { own: !hasOtherWheels && (await wheelFileOf(car)) !== undefined },
  };
}
