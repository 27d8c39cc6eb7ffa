// Any `.car` as the game would show it, standing on the road at y = 0.
import { PaddockError } from '../base/error.ts';
import { sameName } from '../base/files.ts';
import { carMembers } from '../engine/car-members.ts';
import { resolveSetup } from '../engine/car-setup.ts';
import { type CockpitLayout, needleRoll, readCockpitLayout, readLodRows } from '../engine/car-tables.ts';
import { type WheelPlace, wheelPlaces } from '../engine/car-wheels.ts';
import { METRES_PER_INCH } from '../engine/units.ts';
import { type Archive, findMember } from '../formats/viper/archive.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { physicsFormat } from '../formats/viper/physics.ts';
import type { ResourceFormat } from '../formats/viper/resource.ts';
import { tableFormat } from '../formats/viper/table.ts';
import { type Vec3, add } from '../geometry/vector.ts';
import { type Image, withAlpha } from '../media/image.ts';
import { newMaterial, newObject, objectAt } from '../media/parts.ts';
import type { MeshPart, Scene, SceneObject } from '../media/scene.ts';
import { footOf } from '../mesh/mesh.ts';
import { scaling } from '../mesh/scaling.ts';
import { type Transform, Z } from '../mesh/transform.ts';
import { texturesIn } from './archive-textures.ts';
import { materialMaker, meshParts } from './mesh.ts';
import { type ProfilePoint, aroundCircle, latheBand } from './shapes.ts';

export interface CarView {
  /** The level of detail; 0 when absent. */
  lod?: number;
  /** The interior in place of the body, with a camera at the driver's eye. */
  cockpit?: boolean;
  /** When absent, wheels are shown where the level of detail has them. */
  wheels?: boolean;
  /** The career wing, and the glow that the game adds while braking. */
  wing?: boolean;
  braking?: boolean;
}

/** The name that a car's members carry. It is the file's name, unless someone has renamed the file. */
export function carNameIn({ members }: Pick<Archive, 'members'>): string | undefined {
  const names = members.flatMap(({ name }) => /^(.+)\.cf$/i.exec(name)?.[1] ?? []);
  return names.find((name) => findMember({ members }, carMembers(name).body(0))) ?? names[0];
}

/** A left wheel with five spokes, for the game's own, which a car does not carry. */
function standInWheel(): MeshPart[] {
  const grey = (name: string, shade: number) => newMaterial(name, { colour: [shade, shade, shade, 1] });
  const [tyre, rim, well] = [grey('tyre', 0.13), grey('rim', 0.8), grey('well', 0.2)];
  // prettier-ignore
  const outline: ProfilePoint[] = [[-0.38, 0], [-0.38, 0.3], [-0.48, 0.31], [-0.48, 0.34], [-0.5, 0.44], [-0.36, 0.5], [0.36, 0.5], [0.5, 0.44], [0.5, 0]];
  const materials = [well, rim, rim, tyre, tyre, tyre, tyre, tyre];
  const disc = latheBand([-0.5, 0], [-0.44, 0.31], rim);
  const spokes = { ...disc, indices: disc.indices.filter((_, corner) => Math.floor(corner / 6) % 4 < 2) };
  return [...materials.map((material, at) => latheBand(outline[at], outline[at + 1], material)), spokes];
}

/** The game scales a wheel's box to the tyre, and turns it round for the right side. */
function wheelObject(
  wheel: MeshPart[],
  { axle, side, hub, radius, width }: WheelPlace,
  lift: Vec3,
): SceneObject {
  const [across, tall, long] = footOf(wheel).size.map((extent) => extent || 1);
  const turn = side === 'left' ? 1 : -1;
  const factors = [(turn * width) / across, (2 * radius) / tall, (turn * 2 * radius) / long];
  return objectAt(`wheel ${axle} ${side}`, wheel, scaling(factors, add(hub, lift)));
}

/** At `position`, turned about z. */
function rolledAboutZ(position: Vec3, degrees = 0): Transform {
  const [cos, sin] = aroundCircle(degrees / 360);
  return { position, axes: [[cos, sin, 0], [-sin, cos, 0], Z] };
}

/** The game adds the glow to what lies behind it. A scene cannot, so its dark parts are made transparent. */
function asAdditiveGlow(glow: SceneObject): SceneObject {
  const faded = (image: Image) =>
    withAlpha(image, (at) => Math.max(image.data[at], image.data[at + 1], image.data[at + 2]));
  const parts = glow.parts.map((part): MeshPart => {
    const { texture } = part.material;
    const shown = texture?.image ? { ...texture, image: faded(texture.image) } : texture;
    return {
      ...part,
      material: { ...part.material, texture: shown, transparency: 'alpha', finish: 'luminous' },
    };
  });
  return { ...glow, parts };
}

/** Our own wheels, in these places. */
export function standInWheels(places: readonly WheelPlace[]): SceneObject[] {
  const wheel = standInWheel();
  return places.map((place) => wheelObject(wheel, place, [0, 0, 0]));
}

/** A car as a textured scene, standing on the road at y = 0. */
export function carToScene(archive: Pick<Archive, 'members'>, view: CarView = {}): Scene {
  const name = carNameIn(archive);
  if (name === undefined)
    throw new PaddockError('This is not a car: it has no .cf member.', { code: 'car/not-a-car' });
  const names = carMembers(name);
  const read = <T>(format: ResourceFormat<T>, member: string): T => {
    const found = findMember(archive, member);
    if (!found) throw new PaddockError(`This car has no ${member}.`, { code: 'car/member-missing' });
    return format.fromMember(found);
  };
  const has = (member: string) => findMember(archive, member) !== undefined;
  const textures = texturesIn(archive);
  const materialOf = materialMaker((texture) =>
    sameName(texture, names.paintSlot) ? (textures(names.skin) ?? textures(texture)) : textures(texture),
  );
  const mesh = (member: string) => meshParts(read(meshFormat, member), materialOf);

  const car = resolveSetup(read(physicsFormat, names.physics));
  const lift: Vec3 = [0, (METRES_PER_INCH * (car.front.clearanceInches + car.rear.clearanceInches)) / 2, 0];
  const part = (label: string, member: string, at: Vec3 = [0, 0, 0], roll = 0) =>
    objectAt(label, mesh(member), rolledAboutZ(add(at, lift), roll));
  const interior = ({ eye, steeringWheel, tachometer, speedometer }: CockpitLayout) => [
    part('cockpit', names.cockpit),
    part('steering wheel', names.steeringWheel, steeringWheel),
    part('tachometer needle', names.needle, tachometer.pivot, needleRoll(tachometer, car.physics.idle_speed)),
    part('speedometer needle', names.needle, speedometer.pivot, needleRoll(speedometer, 0)),
    newObject('eye', [], { position: add(eye, lift), isCamera: true }),
  ];

  const { lod = 0 } = view;
  const objects = view.cockpit
    ? interior(readCockpitLayout(read(tableFormat, names.cockpitTable)))
    : [part('body', names.body(lod))];
  if (view.wing && has(names.wing)) objects.push(part('wing', names.wing));
  if (view.braking && has(names.brakeGlow)) objects.push(asAdditiveGlow(part('brake glow', names.brakeGlow)));

  const row = has(names.lodTable) ? readLodRows(read(tableFormat, names.lodTable))[lod] : undefined;
  if (view.wheels ?? (!row || row.wheelSet !== undefined)) {
    const ownWheel = `wheel_${(row?.wheelSet ?? 0) + 1}.mod`;
    const wheel = has(ownWheel) ? mesh(ownWheel) : standInWheel();
    objects.push(...wheelPlaces(car).map((place) => wheelObject(wheel, place, lift)));
  }
  return { objects };
}
