// A model and its options become a whole car, with no donor file.
import { within } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import type { EngineId } from '../engine/builds.ts';
import { carMembers } from '../engine/car-members.ts';
import { standInParts } from '../engine/physics/stand-ins.ts';
import { type Performance, measurePerformance } from '../engine/trials/performance.ts';
import { specSheetTable } from '../engine/car-tables.ts';
import { type Archive, newArchive, writeArchive } from '../formats/viper/archive.ts';
import { physicsFormat } from '../formats/viper/physics.ts';
import { tableFormat } from '../formats/viper/table.ts';
import type { LevelSummary } from '../car/body/levels.ts';

import type { Assumptions } from '../car/fit/fit.ts';
import { buildVisuals } from '../car/visuals.ts';
import { fitModel } from '../car/model.ts';
import { defaultCarTitle, expectCarName } from '../car/name.ts';
import { comparisonPicture, expectNoseKnown } from '../car/pictures.ts';
import type { Image } from '../media/image.ts';
import { raceablePhysics } from '../car/physics/raceable.ts';
import { completeSpecification } from '../car/physics/specification.ts';
import { expectTitle, newSpecSheet } from '../car/physics/spec-sheet.ts';
import { soundMembers } from '../car/sound/sounds.ts';
import { type CarSource, engineFor } from '../car/source.ts';
import { assertValidCar } from '../car/verify.ts';
import { provingCircuit } from './race/proving-circuit.ts';

export interface CarSummary {
  name: string;
  title: string;
  engine: EngineId;
  assumptions: Assumptions;
  /** Of the nearest level from the model, as seen from all round: 0 for none, up to 1. */
  difference: number;
  levels: LevelSummary[];
  performance: Performance;
}

export interface BuiltCar {
  archive: Archive;
  bytes: Uint8Array;
  summary: CarSummary;
  /** Draws the model beside the car, from the front and from the rear. */
  picture(): Image;
}

/** The car that is to be saved as `name.car`. One that the checker finds an error in is refused. */
export async function buildCar(
  source: CarSource,
  name: string,
  reporter: Reporter = silent,
): Promise<BuiltCar> {
  const { options, beside } = source;
  const { physics: figures = {} } = options;
  const { title = defaultCarTitle(name, source.model.name) } = options;
  const names = carMembers(name);
  const engine = engineFor(options);
  expectCarName(name);
  expectTitle(title, reporter);
  const specification = completeSpecification(figures, reporter);

  reporter.step('Reading the model');
  const model = await fitModel(source, reporter);
  const { assumptions } = model;
  expectNoseKnown(model, source.model.name);
  const design = { figures, specification, chassis: assumptions.chassis };
  const physics = within({ member: names.physics }, () =>
    raceablePhysics(design, provingCircuit(), Boolean(options.paint?.ai), reporter),
  );
  const performance = measurePerformance(standInParts(physics));
  const sounds = await soundMembers(options.sound ?? {}, {
    car: name,
    specification: { ...specification, redline: physics.redline },
    beside,
    reporter,
  });

  reporter.step('Making the levels of detail');
  const { members, levels } = await buildVisuals(source, { car: name, model, physics, reporter });
  const archive = newArchive([
    physicsFormat.toMember(names.physics, physics),
    tableFormat.toMember(
      names.specSheet,
      specSheetTable(newSpecSheet(title, specification, physics, performance)),
    ),
    ...sounds,
    ...members,
  ]);
  const bytes = writeArchive(archive);
  assertValidCar({ name: `${name}.car`, bytes }, engine, reporter);

  const [{ difference }] = levels;
  const summary = { name, title, engine: engine.id, assumptions, difference, levels, performance };
  return { archive, bytes, summary, picture: () => comparisonPicture(model, archive) };
}
