// A whole POD circuit or car as a scene.
import { action, advice } from '../../base/advice.ts';
import { groupBy, sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { memoise } from '../../base/memoise.ts';
import { BODY_PIECES, type Car } from '../../formats/pod/car.ts';
import { WHEELS } from '../../formats/pod/car-physics.ts';
import { type Circuit, sectorsIn } from '../../formats/pod/circuit.ts';
import { ONE } from '../../formats/pod/fields.ts';
import { carPageSets, circuitPageSets } from '../../formats/pod/page-sets.ts';
import { type Face, FaceBit, type PodMesh } from '../../formats/pod/records.ts';
import type { Sectioned } from '../../formats/pod/sections.ts';
import { axesToward } from '../../geometry/camera.ts';
import { scale } from '../../geometry/vector.ts';
import { newObject, objectAt } from '../../media/parts.ts';
import { triangleCountOf } from '../../mesh/mesh.ts';
import type { Scene } from '../../media/scene.ts';
import { transformed } from '../../mesh/transform.ts';
import { materialsOf, podMeshParts, placementOf } from './mesh.ts';

type Start = Record<'position' | 'forward' | 'left', number[]>;

function noMeshes({ stopped }: Sectioned<unknown>): PaddockError {
  return new PaddockError(`Reading stopped before the first whole mesh. ${stopped?.problem}`, {
    code: 'pod/no-mesh',
    field: stopped?.field,
    offset: stopped?.offset,
    remedy: advice`${action('unpack')} gives any texture pages that come before that.`,
  });
}

/** An object may be listed for the whole circuit, and again for each sector that it touches. */
const distinct = <T>(items: readonly T[]) => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** The sectors, the placed scenery, and each animation at its first frame. `nameOf` sorts a sector's faces into objects. */
export function circuitToScene(
  circuit: Circuit,
  {
    withInvisible = false,
    nameOf = () => 'sector',
  }: { withInvisible?: boolean; nameOf?: (face: Face) => string | undefined } = {},
): Scene {
  const { scenery, animations } = circuit.content;
  const sectors = sectorsIn(circuit);
  if (circuit.stopped && sectors.length === 0) throw noMeshes(circuit);
  const sets = circuitPageSets(circuit);
  const materials = memoise((index: number) => materialsOf(sets[index]));
  const bitsOf = ({ properties = FaceBit.drawn }: Face) => properties | (withInvisible ? FaceBit.drawn : 0);
  const partsIn = (mesh: PodMesh, set: number) => podMeshParts(mesh, materials(set), bitsOf);

  const sceneryParts = (scenery?.objects ?? []).map(({ body }, index) => partsIn(body.mesh, 1 + index));
  const animationParts = (animations?.list ?? []).map(({ solidParts }) =>
    solidParts.flatMap(({ meshes, keys, textureName }) => {
      const set = sets.findIndex(({ name = '' }) => sameName(name, textureName));
      return meshes.flatMap((mesh, index) => {
        const { position = [0, 0, 0], matrix } = keys.at(index) ?? {};
        return partsIn(mesh, set).map((part) => transformed(part, placementOf(position, matrix)));
      });
    }),
  );
  const instances = [
    ...distinct((scenery?.placements ?? []).flat()).map((each) => ({
      ...each,
      name: `scenery${each.object}`,
      parts: sceneryParts[each.object] ?? [],
    })),
    ...distinct((animations?.groups ?? []).flatMap((group) => group.placed)).map((each) => ({
      ...each,
      name: `animation${each.animation}`,
      parts: animationParts[each.animation] ?? [],
    })),
  ].filter(({ parts }) => parts.length > 0);
  enforceLimit(
    'triangles',
    sumBy(instances, ({ parts }) => triangleCountOf(parts)),
  );
  return {
    objects: [
      ...sectors.flatMap((mesh, index) =>
        [...groupBy(mesh.faces, nameOf)].flatMap(([name, faces]) =>
          name ? [newObject(`${name}${index}`, partsIn({ ...mesh, faces }, 0))] : [],
        ),
      ),
      ...instances.map(({ name, parts, position, matrix }) =>
        objectAt(name, parts, placementOf(position, matrix)),
      ),
    ],
  };
}

/** A face's role in a track, by its properties. One that is neither seen nor felt has none. */
function roleOf({ properties = FaceBit.drawn }: Face): string | undefined {
  const isDrawn = properties & FaceBit.drawn;
  const role = properties & FaceBit.road ? 'road' : properties & FaceBit.wall ? 'wall' : undefined;
  if (!role) return isDrawn ? 'sector' : undefined;
  return isDrawn ? role : `hidden ${role}`;
}

/** A circuit named as the track builder reads names: its road, its walls and its start. */
export function circuitToTrackScene(circuit: Circuit): Scene {
  const { objects } = circuitToScene(circuit, { withInvisible: true, nameOf: roleOf });
  const { forward, starts } = circuit.content as {
    forward?: { starts: Start[] };
    starts?: { list?: Start[] };
  };
  const pole = (forward?.starts ?? starts?.list)?.at(0);
  if (!pole) return { objects };
  const { position, axes } = placementOf(pole.position, [...pole.forward, ...pole.left, 0, 0, ONE]);
  const start = newObject('start', [], { position: [...position], axes: axesToward(scale(axes[2], -1)) });
  return { objects: [...objects, start] };
}

/** The intact body, and each wheel where the physics puts it. */
export function carToScene(car: Car): Scene {
  const { bodywork, wheels = [], physics } = car.content;
  if (!bodywork) throw noMeshes(car);
  const materials = materialsOf(carPageSets(car)[0]);
  const partsIn = (mesh: PodMesh) => podMeshParts(mesh, materials, () => FaceBit.drawn);
  const wheelObjects = wheels.map(({ mesh }, index) => {
    const [forward, left] = physics?.[WHEELS[index]].position ?? [0, 0];
    const position = [forward, left, -(physics?.chassis.position[2] ?? 0)].map((each) => each * ONE);
    return objectAt(`wheel-${WHEELS[index]}`, partsIn(mesh), placementOf(position));
  });
  const pieces = BODY_PIECES.map((name, index) => newObject(`body-${name}`, partsIn(bodywork[index].mesh)));
  return { objects: [...pieces, ...wheelObjects] };
}
