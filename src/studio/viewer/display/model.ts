import { carLimits, carMembers } from '../../../engine/car-members.ts';
import { type Archive, findMember } from '../../../formats/viper/archive.ts';
import { partsOf } from '../../../media/parts.ts';
import { mergedByMaterial } from '../../../mesh/merge.ts';
import { boundsOfMeshes } from '../../../mesh/mesh.ts';
import { unitNormals } from '../../../mesh/normals.ts';
import type { MeshPart, Scene } from '../../../media/scene.ts';
import { type CarView, carToScene } from '../../../assets/car.ts';
import { plainPaint } from '../../../render/paint.ts';
import { paintMaker, shadowUnder } from '../../../render/scene.ts';
import { type Batch, type Display } from './display.ts';

/** A sun-lit model. As in the game, a texture that is not found is red. */
export function sceneDisplay(scene: Scene): Display {
  const paintOf = paintMaker();
  const missing = plainPaint([255, 0, 0]);
  const batchOf = ({ material, ...part }: MeshPart): Batch => ({
    ...part,
    normals: material.finish === 'luminous' ? undefined : unitNormals(part),
    paint: material.texture && !material.texture.image ? missing : paintOf(material),
    texture: material.texture?.name,
    colour: material.colour,
    doubleSided: material.doubleSided,
    isShiny: material.finish === 'shiny',
  });
  const wheels = new Set(scene.objects.filter(({ name }) => /^wheel (front|rear) /.test(name)));
  const fixed = partsOf({ objects: scene.objects.filter((object) => !wheels.has(object)) });
  const batches = [
    ...mergedByMaterial(fixed).map(batchOf),
    ...[...wheels].flatMap(({ parts, position: hub }) =>
      mergedByMaterial(parts).map((part) => ({ ...batchOf(part), hub })),
    ),
  ];
  return { batches, layers: [], bounds: boundsOfMeshes(batches) };
}

export function withShadow(display: Display): Display {
  return { ...display, batches: [shadowUnder(display.bounds), ...display.batches] };
}

/** The car called `name`, with the wheels and textures of `shared` where it has none of its own. */
export function carDisplay(
  archive: Archive,
  name: string,
  shared: readonly Archive[],
  view: CarView,
): Display {
  const names = carMembers(name);
  const has = (member: string) => findMember(archive, member) !== undefined;
  const levels = Array.from({ length: carLimits.mostLods }, (_, lod) => has(names.body(lod)));
  const car = {
    levelsOfDetail: levels.lastIndexOf(true) + 1,
    hasCockpit: has(names.cockpit),
    hasWing: has(names.wing),
    hasBrakeGlow: has(names.brakeGlow),
  };
  const cockpit = view.cockpit && car.hasCockpit;
  const members = [archive, ...shared].flatMap((each) => each.members);
  const scene = carToScene({ members }, { ...view, cockpit });
  const display = { ...sceneDisplay(scene), car };
  return cockpit
    ? { ...display, eye: scene.objects.find(({ isCamera }) => isCamera)?.position }
    : withShadow(display);
}
