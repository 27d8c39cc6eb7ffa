// A new body, or real levels of detail, for a car that exists.
import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { defaultEngine, engines, type Engine } from '../engine/builds.ts';
import { carLimits, isFormedName, sharedAsset } from '../engine/car-members.ts';
import { lodTable, readLodRows, stockLodRows } from '../engine/car-tables.ts';
import { type Member, findMember, writeArchive } from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { physicsFormat } from '../formats/viper/physics.ts';
import { tableFormat } from '../formats/viper/table.ts';
import { texturesIn } from '../scene/archive-textures.ts';
import { meshToParts, partsToMesh } from '../scene/mesh.ts';
import { fartherLevels, keepingTextures } from './body/levels.ts';
import { type OpenCar, openCar, physicsOf, withMembers } from './car-file.ts';
import { warnIfNarrow } from './fit/describe.ts';
import { type LevelSummary, buildLooks, summariseLevels } from './looks.ts';
import { chassisFields, inertiaFields } from './physics/chassis.ts';
import { changedRows, withRows } from './physics/spec-sheet.ts';
import { type CarSource, fitModel } from './source.ts';
import { type Surface, faceCount, surfaceOfParts, surfaceParts, vertexCount } from './surface/surface.ts';
import { expectNoWorse, vertexBudget } from './verify.ts';

export interface EditedCar {
  bytes: Uint8Array;
  levels: LevelSummary[];
}

function texturesNamedBy(members: readonly Member[]): string[] {
  const meshes = members
    .filter(({ tag }) => tag === meshFormat.tag)
    .map((member) => meshFormat.fromMember(member));
  return meshes.flatMap(({ materials }) => materials.map(({ texture }) => texture.replace(/^=/, '')));
}

/** The old body's meshes, and the textures that nothing else uses. The wing and the glow fitted only that body. */
function oldBodyOf({ archive, name, names }: OpenCar): string[] {
  const meshes = [
    ...Array.from({ length: carLimits.mostLods }, (_, lod) => names.body(lod)),
    names.brakeGlow,
    names.wing,
  ];
  const isBody = (member: Member) => meshes.some((mesh) => sameName(mesh, member.name));
  const stillUsed = texturesNamedBy(archive.members.filter((member) => !isBody(member)));
  const isSpare = (texture: string) =>
    !stillUsed.some((used) => sameName(used, texture)) &&
    !sharedAsset(texture) &&
    !isFormedName(name, texture);
  return [...meshes, ...texturesNamedBy(archive.members.filter(isBody)).filter(isSpare)];
}

/** The car with another model as its body. Its wheels move to suit; its engine, handling and sounds stay. */
export async function replaceBody(
  file: NamedFile,
  source: CarSource,
  reporter: Reporter = silent,
): Promise<EditedCar> {
  const car = openCar(file);
  const { archive, name, names } = car;
  const engine = source.options.engine ? engines[source.options.engine] : defaultEngine;
  const { removed, old } = within({ file: file.name }, () => ({
    removed: oldBodyOf(car),
    old: physicsOf(car),
  }));
  const model = await fitModel(source, reporter);
  const { chassis } = model.assumptions;
  const physics = { ...old, ...chassisFields(chassis), ...inertiaFields(chassis, old.mass) };
  // A negative rear track marks an aeroplane, which stays one.
  if (old.rtrack < 0) physics.rtrack *= -1;
  warnIfNarrow(physics, reporter);
  if (findMember(archive, names.cockpitTable) && !source.options.cockpit)
    reporter.note('The old cockpit was kept; --cockpit makes one for this body.');
  if (findMember(archive, names.wing) && !source.options.wing)
    reporter.note('The career wing was removed, as it fitted the old body.');

  const takenNames = withMembers(archive, [], removed).members.map((member) => member.name);
  const { members, levels } = await buildLooks(source, {
    car: name,
    model,
    physics,
    engine,
    takenNames,
    reporter,
  });
  members.push(physicsFormat.toMember(names.physics, physics));
  const sheet = car.read(tableFormat, names.specSheet);
  if (sheet) members.push(tableFormat.toMember(names.specSheet, withRows(sheet, changedRows(old, physics))));

  const bytes = writeArchive(withMembers(archive, members, removed));
  expectNoWorse(file, { ...file, bytes }, reporter, { engine });
  return { bytes, levels };
}

/**
 * The car with levels 1 to 7 made from its nearest mesh, with that mesh's own materials.
 * The nearest is left as it is, unless it is too large for an `engine` that is given.
 */
export async function addLevels(
  file: NamedFile,
  { engine }: { engine?: Engine } = {},
  reporter: Reporter = silent,
): Promise<EditedCar> {
  const car = openCar(file);
  const { archive, names } = car;
  const mesh = car.read(meshFormat, names.body(0));
  const body = surfaceOfParts(
    mesh ? within({ file: file.name }, () => meshToParts(mesh, texturesIn(archive))) : [],
  );
  if (!mesh || faceCount(body) === 0)
    throw new PaddockError(`This car has no body in ${names.body(0)}.`, { file: file.name });

  const make = keepingTextures(body);
  const isTooLarge = engine && mesh.vertices.positions.length / 3 > engine.limits.meshVertices;
  const nearest = isTooLarge ? await make(vertexBudget(engine)) : body;
  if (isTooLarge)
    reporter.note(
      `The nearest mesh was cut from ${vertexCount(body)} to ${vertexCount(nearest)} vertices, for ${engine.name}.`,
    );
  const levels = [nearest, ...(await fartherLevels(nearest, make))];

  // The order of materials decides which take damage and which shine.
  const order = body.origins.map(({ material }) => material);
  const inOrder = (level: Surface) =>
    surfaceParts(level).sort((a, b) => order.indexOf(a.material) - order.indexOf(b.material));
  const meshes = levels.map((level, lod) =>
    meshFormat.toMember(names.body(lod), partsToMesh(inOrder(level))),
  );

  // Cars without real levels often show the nearest mesh at every distance, so the distances are the Viper's.
  const table = car.read(tableFormat, names.lodTable);
  const [first] = table ? readLodRows(table) : [];
  const rows = stockLodRows().map((row) =>
    first && first.wheelSet === undefined ? { ...row, wheelSet: undefined } : row,
  );
  const members = [...meshes.slice(isTooLarge ? 0 : 1), tableFormat.toMember(names.lodTable, lodTable(rows))];
  const bytes = writeArchive(withMembers(archive, members));
  expectNoWorse(file, { ...file, bytes }, reporter, { engine });
  return { bytes, levels: summariseLevels(levels) };
}
