// A new body, or real levels of detail, for a car that exists.
import { advice, option } from '../base/advice.ts';
import { within } from '../base/error.ts';
import { type NamedFile, sameName } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { formatList } from '../base/words.ts';
import { type Engine, defaultEngine } from '../engine/builds.ts';
import { AI_DRIVERS, isFormedName, recordMembers, sharedAsset } from '../engine/car-members.ts';
import { resolveSetup } from '../engine/car-setup.ts';
import { wheelPlaces } from '../engine/car-wheels.ts';
import { lodTable, readLodRows, stockLodRows } from '../engine/car-tables.ts';
import { type Archive, type Member, findMember, writeArchive } from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import type { Physics } from '../formats/viper/physics.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { tableFormat } from '../formats/viper/table.ts';
import { partsToMesh } from '../assets/mesh.ts';
import { type LevelSummary, bodyLevels, summaryOf } from '../car/body/levels.ts';
import { MaterialAtlas } from '../car/body/material-atlas.ts';
import {
  type OpenCar,
  openCar,
  physicsMembers,
  physicsOf,
  texturesNamedBy,
  withMembers,
} from '../car/car-file.ts';

import { expectNoseKnown } from '../car/pictures.ts';
import { buildVisuals } from '../car/visuals.ts';
import { fitModel } from '../car/model.ts';
import { buildBody, warnOfCrudeLevels } from '../car/body/body.ts';
import { ALL_LEVELS, levelMeshes, madeLevels, madeLevelsMember, nearestLevel } from '../car/level-meshes.ts';
import { skinMember } from '../car/parts/paint.ts';
import type { Image } from '../media/image.ts';
import { ownWheelSets } from '../car/parts/own-wheels.ts';
import { type Chassis, fittedToChassis, tyreContactOf } from '../car/physics/chassis.ts';
import { madeDrivable, warnIfNarrow } from '../car/physics/drivable.ts';
import type { CarOptions } from '../car/project.ts';
import { type CarSource, engineFor } from '../car/source.ts';
import { partsOfMesh } from '../car/mesh/car-mesh.ts';
import { tintedPicture } from '../media/scene.ts';
import { vertexCount } from '../mesh/mesh.ts';
import { type EditStep, assertNoNewErrors, vertexBudget } from '../car/verify.ts';

export interface EditedCar {
  bytes: Uint8Array;
  levels: LevelSummary[];
}

/** These meshes, and the textures that nothing else in the car uses. */
function withTheirTextures({ archive, name }: OpenCar, meshes: readonly string[]): string[] {
  const isAmong = (member: Member) => meshes.some((mesh) => sameName(mesh, member.name));
  const stillUsed = texturesNamedBy(archive.members.filter((member) => !isAmong(member)));
  const isSpare = (texture: string) =>
    !stillUsed.some((used) => sameName(used, texture)) &&
    !sharedAsset(texture) &&
    !isFormedName(name, texture);
  return [...meshes, ...texturesNamedBy(archive.members.filter(isAmong)).filter(isSpare)];
}

const levelNames = ({ names }: OpenCar) => ALL_LEVELS.map(names.body);

const namesLeft = ({ archive }: OpenCar, removed: readonly string[]) =>
  withMembers(archive, [], removed).members.map(({ name }) => name);

/** The meshes that a new body, and the parts that are asked for with it, make needless. */
function replacedMeshes(car: OpenCar, { cockpit, wheels }: CarOptions): string[] {
  const { names } = car;
  return [
    ...levelNames(car),
    names.brakeGlow,
    names.wing,
    ...(cockpit ? [names.cockpit, names.steeringWheel, names.needle] : []),
    ...(wheels?.own ? ownWheelSets.flatMap((set) => set.names) : []),
  ];
}

function withChassis(old: Physics, chassis: Chassis, reporter: Reporter): Physics {
  const physics = fittedToChassis(old, chassis, (axle) => tyreContactOf(old, axle));
  // A negative rear track marks an aeroplane, which stays one and cannot be simulated.
  return old.rtrack < 0 ? { ...physics, rtrack: -physics.rtrack } : madeDrivable(physics, reporter);
}

/** The car with another model as its body. Its wheels move to suit; its engine, handling and sounds stay. */
export function replaceBody(
  file: NamedFile,
  source: CarSource,
  reporter: Reporter = silent,
): Promise<EditedCar> {
  return within({ file: file.name }, async () => {
    const car = openCar(file);
    const { archive, names } = car;
    const { options } = source;
    const model = await fitModel(source, reporter);
    expectNoseKnown(model, source.model.name);
    const physics = withChassis(physicsOf(car), model.assumptions.chassis, reporter);
    warnIfNarrow(physics, reporter);
    if (findMember(archive, names.cockpitTable) && !options.cockpit)
      reporter.note('The old cockpit was kept.', {
        code: 'car/cockpit-kept',
        remedy: advice`${option('cockpit')} makes one for this body.`,
      });
    if (findMember(archive, names.wing) && !options.wing)
      reporter.note('The career wing was removed, as it fitted the old body.', { code: 'car/wing-removed' });

    const removed = [
      ...withTheirTextures(car, replacedMeshes(car, options)),
      recordMembers.credits,
      recordMembers.unpainted,
    ];
    const takenNames = namesLeft(car, removed);
    const { members, levels } = await buildVisuals(source, {
      car: car.name,
      model,
      physics,
      takenNames,
      reporter,
    });
    const bytes = writeArchive(withMembers(archive, [...members, ...physicsMembers(car, physics)], removed));
    assertNoNewErrors(file, { ...file, bytes }, reporter, { engine: engineFor(options) });
    return { bytes, levels };
  });
}

/** Cars without real levels often show the nearest mesh at every distance, so the distances are the Viper's. */
function lodTableFor(car: OpenCar): Member {
  const table = contentOf(car.archive, car.names.lodTable, tableFormat);
  const hidesWheels =
    table !== undefined && readLodRows(table).every(({ wheelSet }) => wheelSet === undefined);
  const rows = stockLodRows().map((row) => (hidesWheels ? { ...row, wheelSet: undefined } : row));
  return tableFormat.toMember(car.names.lodTable, lodTable(rows));
}

/**
 * The car with levels 1 to 7 made from its nearest mesh.
 * The nearest is left as it is, unless it is too large for an `engine` that is given.
 * With `only`, the other levels and the distances stay too.
 */
export function addLevels(
  file: NamedFile,
  { engine, only, isMidEdit }: { engine?: Engine; only?: readonly number[] } & EditStep = {},
  reporter: Reporter = silent,
): Promise<EditedCar> {
  return within({ file: file.name }, async () => {
    const car = openCar(file);
    const { archive, names } = car;
    const body = nearestLevel(car);

    // A skin can be baked only from pictures that the car carries and that the game does not swap.
    const materials = body.origins.map(({ material }) => material);
    const canBake = materials.every(
      ({ texture }) => texture?.image && !sameName(texture.name, names.paintSlot),
    );
    const stored = contentOf(archive, names.body(0), meshFormat)?.vertices.positions ?? [];
    const isFinished = !engine || stored.length / 3 <= engine.limits.meshVertices;
    const mostVertices = vertexBudget(engine ?? defaultEngine);
    const levels = await bodyLevels(body, {
      mostVertices,
      skin: canBake ? 'auto' : 'keep',
      isFinished,
      wheels: wheelPlaces(resolveSetup(physicsOf(car))),
    });
    if (!isFinished)
      reporter.note(
        `The nearest mesh was cut from ${vertexCount(body)} to ${vertexCount(levels[0].mesh)} vertices.`,
        { code: 'car/mesh-simplified' },
      );

    warnOfCrudeLevels(levels, car.name, reporter);

    const lods = only ?? ALL_LEVELS.slice(isFinished ? 1 : 0);
    const removed = withTheirTextures(car, lods.filter((lod) => lod > 0).map(names.body));
    const atlas = new MaterialAtlas(car.name, namesLeft(car, removed));
    const meshes = lods.map((lod) => {
      const { mesh: level, isBaked } = levels[lod];
      if (isBaked) return atlas.meshMember(names.body(lod), level);
      // The order of materials decides which take damage and which shine.
      const parts = partsOfMesh(level).sort(
        (a, b) => materials.indexOf(a.material) - materials.indexOf(b.material),
      );
      return meshFormat.toMember(names.body(lod), partsToMesh(parts));
    });
    const members = [...meshes, ...(only ? [] : [lodTableFor(car)]), ...atlas.textureMembers()];
    const made = [...lods, ...madeLevels(archive, car.name)];
    members.push(madeLevelsMember(withMembers(archive, meshes), car.name, made));
    const bytes = writeArchive(withMembers(archive, members, removed));
    assertNoNewErrors(file, { ...file, bytes }, reporter, { engine, isMidEdit });
    return { bytes, levels: levels.map(summaryOf) };
  });
}

/** The car with its whole body baked into the paint slot, each part in a place of its own. `worn` is its skin now. */
export async function withLiverySkin(car: OpenCar, worn: Image, reporter: Reporter): Promise<Archive> {
  const { archive, name, names } = car;
  const [body] = levelMeshes({ members: [skinMember(names.paintSlot, worn), ...archive.members] }, name);
  const paints = Array.from({ length: AI_DRIVERS }, (_, driver) => names.aiPaint(driver));
  const meshes = [...levelNames(car), names.brakeGlow, names.wing];
  const unfitting = [...paints, names.paintSlot, names.wing, names.canvas].filter((each) =>
    findMember(archive, each),
  );
  const removed = [...withTheirTextures(car, meshes), ...unfitting, recordMembers.unpainted];
  const atlas = new MaterialAtlas(name, namesLeft(car, removed));
  reporter.step('Laying out a skin for liveries');
  const { members, painted } = await buildBody(body, {
    car: name,
    atlas,
    reporter,

    mostVertices: Math.max(vertexBudget(defaultEngine), vertexCount(body)),
    wheels: wheelPlaces(resolveSetup(physicsOf(car))),
    skin: 'bake',
    usesPaintSlot: true,
  });
  reporter.note(
    'The body and its levels of detail were made again, in one skin that is laid out for painting.',
    {
      code: 'car/skin-baked',
    },
  );
  const absent = body.origins.flatMap(({ material: { texture } }) =>
    texture && !texture.image ? texture.name : [],
  );
  if (absent.length > 0)
    reporter.warn(
      `The car does not carry ${formatList([...new Set(absent)])}, so those parts became white.`,
      {
        code: 'car/textures-absent',
        remedy: "Add them to the car from the game's own archives first.",
      },
    );
  if (unfitting.length > 0)
    reporter.warn(`${formatList(unfitting)} fitted the old layout, and had to go.`, {
      code: 'car/paints-removed',
    });
  const skin = skinMember(names.skin, (painted && tintedPicture(painted)) ?? worn);
  const added = [...members, skin, ...atlas.textureMembers(), madeLevelsMember({ members }, name)];
  const ownDistances = added.filter((member) => !sameName(member.name, names.lodTable));
  return withMembers(archive, [...ownDistances, lodTableFor(car)], removed);
}
