// A model and its options become a whole car, with no donor file.
import { within } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { capitalised } from '../base/words.ts';
import type { EngineId } from '../engine/builds.ts';
import { carMembers } from '../engine/car-members.ts';
import { resolveSetup } from '../engine/car-setup.ts';
import { specSheetTable } from '../engine/car-tables.ts';
import { type Archive, newArchive, writeArchive } from '../formats/viper/archive.ts';
import { type Physics, physicsFormat } from '../formats/viper/physics.ts';
import { tableFormat } from '../formats/viper/table.ts';
import type { LevelSummary } from './body/levels.ts';
import { expectNoseKnown, warnIfNarrow } from './fit/describe.ts';
import type { Assumptions } from './fit/fit.ts';
import { buildLooks } from './looks.ts';
import { fitModel } from './model.ts';
import { expectCarName } from './name.ts';
import { type Brochure, completeBrochure } from './physics/brochure.ts';
import type { Chassis } from './physics/chassis.ts';
import { derivePhysics } from './physics/derive.ts';
import { withPhysicsField } from './physics/fields.ts';
import { type Performance, estimatePerformance } from './physics/performance.ts';
import { expectTitle, newSpecSheet } from './physics/spec-sheet.ts';
import type { PhysicsOptions } from './project.ts';
import { soundMembers } from './sound/sounds.ts';
import { type CarSource, engineFor } from './source.ts';
import { expectRaceworthy } from './verify.ts';

export interface CarSummary {
  name: string;
  title: string;
  engine: EngineId;
  assumptions: Assumptions;
  levels: LevelSummary[];
  performance: Performance;
}

export interface BuiltCar {
  archive: Archive;
  bytes: Uint8Array;
  summary: CarSummary;
}

/** The `.cf` for a brochure and a body. It is quick, so a page can redraw its dyno as figures are typed. */
export function physicsFor(
  brochure: Brochure,
  chassis: Chassis,
  fields: PhysicsOptions['fields'] = {},
): Physics {
  return Object.entries(fields).reduce(
    (physics, [name, value]) => withPhysicsField(physics, name, value),
    derivePhysics(brochure, chassis),
  );
}

/** The car that is to be saved as `name.car`. One that the checker finds an error in is refused. */
export async function buildCar(
  source: CarSource,
  name: string,
  reporter: Reporter = silent,
): Promise<BuiltCar> {
  const { options, beside } = source;
  const { title = capitalised(name) } = options;
  const names = carMembers(name);
  const engine = engineFor(options);
  expectCarName(name);
  expectTitle(title, reporter);
  const brochure = completeBrochure(options.physics ?? {}, reporter);

  reporter.step('Reading the model');
  const model = await fitModel(source, reporter);
  const { assumptions } = model;
  expectNoseKnown(assumptions, source.model.name);
  const physics = within({ member: names.physics }, () =>
    physicsFor(brochure, assumptions.chassis, options.physics?.fields),
  );
  warnIfNarrow(physics, reporter);
  const sounds = await soundMembers(options.sound ?? {}, {
    car: name,
    brochure: { ...brochure, redline: physics.redline },
    beside,
    reporter,
  });

  reporter.step('Making the levels of detail');
  const { members, levels } = await buildLooks(source, { car: name, model, physics, reporter });
  const archive = newArchive([
    physicsFormat.toMember(names.physics, physics),
    tableFormat.toMember(names.specSheet, specSheetTable(newSpecSheet(title, brochure, physics))),
    ...sounds,
    ...members,
  ]);
  const bytes = writeArchive(archive);
  expectRaceworthy({ name: `${name}.car`, bytes }, engine, reporter);

  const performance = estimatePerformance(resolveSetup(physics));
  return { archive, bytes, summary: { name, title, engine: engine.id, assumptions, levels, performance } };
}
