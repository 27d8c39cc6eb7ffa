import { gridSlots } from '../../engine/grid.ts';
import { besideLine, pointOnLine } from '../../engine/line-query.ts';
import { KILOGRAMS_PER_POUND, type TrackObject, objectTable } from '../../engine/objects.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Member } from '../../formats/viper/archive.ts';
import type { Line } from '../../formats/viper/line.ts';
import { type ViperMesh, meshFormat } from '../../formats/viper/mesh.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { newMaterial } from '../../media/parts.ts';
import { partsToMesh } from '../../assets/mesh.ts';
import type { Obstacle, TrackScene, Visual } from '../track-scene.ts';

/** The game takes its grid from the centre line, but other tools expect these rows. */
const CAR_ROWS = 8;
const GATE_OVERHANG_METRES = 10;

/** One gate at the start of each sector. */
function checkpointsOf(centre: Line): TrackObject[] {
  return centre.nodes
    .filter(({ sector }, index) => sector !== centre.nodes[index - 1]?.sector)
    .map(({ index, width }) => {
      const point = pointOnLine(centre, { segment: index, t: 0 });
      const reach = width / 2 + GATE_OVERHANG_METRES;
      return {
        kind: 'checkpoint',
        name: 'flag',
        left: besideLine(point, -reach),
        right: besideLine(point, reach),
      };
    });
}

const partOf = ({ texture, positions, uvs, indices, normals }: Visual) => ({
  positions: new Float32Array(positions),
  uvs: uvs && new Float32Array(uvs),
  indices: new Uint32Array(indices),
  normals: normals && new Float32Array(normals),
  material: newMaterial(texture),
});

const meshOf = ({ visuals }: Obstacle): ViperMesh =>
  partsToMesh(visuals.map(partOf), { textureOf: ({ name }) => name });

/** `track.obt`, and the mesh of each kind of obstacle. */
export function compileObjects({ obstacles, signs, title }: TrackScene, centre: Line): Member[] {
  const table = objectTable(
    [
      ...checkpointsOf(centre),
      ...gridSlots(centre, CAR_ROWS).map(({ position }): TrackObject => ({ kind: 'car', position })),
      ...obstacles.map(({ shape, model, position, yawDegrees, massKilograms }): TrackObject => {
        return {
          kind: 'obstacle',
          shape,
          model,
          position,
          yawDegrees,
          massPounds: massKilograms / KILOGRAMS_PER_POUND,
        };
      }),
      ...signs.map((_, id): TrackObject => ({ kind: 'wobble', shape: 'pole', id })),
    ],
    title,
  );
  const models = new Map<string, Member>();
  for (const obstacle of obstacles) {
    if (!models.has(obstacle.model))
      models.set(obstacle.model, meshFormat.toMember(obstacle.model, meshOf(obstacle)));
  }
  return [tableFormat.toMember(trackMembers.objects, table), ...models.values()];
}

/** vrmod found that an obstacle needs a texture which the track also draws, so each gets a speck underground. */
export function textureSpecks({ obstacles, visuals, ground }: TrackScene): Visual[] {
  const drawn = new Set(['', ...visuals.map(({ texture }) => texture)]);
  const needed = new Set(obstacles.flatMap((obstacle) => obstacle.visuals.map(({ texture }) => texture)));
  const [x, y, z] = ground.corners;
  const positions = Float32Array.of(x, y - 5, z, x + 0.01, y - 5, z, x, y - 5, z + 0.01);
  return [...needed]
    .filter((texture) => !drawn.has(texture))
    .map((texture) => ({
      texture,
      positions,
      uvs: Float32Array.of(0, 0, 1, 0, 0, 1),
      indices: Uint32Array.of(0, 1, 2),
    }));
}
