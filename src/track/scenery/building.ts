import earcut from 'earcut';
import { loopArea, planDistance } from '../../geometry/polyline.ts';
import { UP, type Vec3 } from '../../geometry/vector.ts';
import type { Colour } from '../../media/image.ts';
import { type Finish, type Visuals, WHITE } from './visuals.ts';

export const STOREY_METRES = 3.2;

/** A band of wall round a building, in which a picture of one bay of one storey repeats. */
export interface Storeys {
  texture: string;
  count: number;
  storeyMetres: number;
  bayMetres: number;
  colour?: Colour;
}

export interface Building {
  /** Either way round. Its heights are not used. */
  footprint: readonly Vec3[];
  /** The height of the ground floor. */
  floor: number;
  /** How far a plain wall reaches below that, where the land slopes. */
  plinthMetres: number;
  /** From the ground up. */
  storeys: Storeys[];
  /** Of the roof and the plinth. */
  plain: Finish;
}

export function drawBuilding(
  visuals: Visuals,
  { footprint, floor, plinthMetres, storeys, plain }: Building,
): void {
  const clockwise = loopArea(footprint) > 0 ? footprint.toReversed() : footprint;
  const at = (corner: Vec3, height: number): Vec3 => [corner[0], height, corner[2]];
  const addWalls = (bottom: number, top: number, finishOf: (metres: number) => Finish) =>
    clockwise.forEach((right, i) => {
      const left = clockwise[(i + 1) % clockwise.length];
      visuals.addQuad(
        [at(left, top), at(right, top), at(right, bottom), at(left, bottom)],
        finishOf(planDistance(left, right)),
      );
    });

  if (plinthMetres > 0) addWalls(floor - plinthMetres, floor, () => plain);
  let level = floor;
  for (const { texture, count, storeyMetres, bayMetres, colour } of storeys) {
    addWalls(level, (level += count * storeyMetres), (metres) => ({
      texture,
      colour,
      window: [0, 0, Math.max(1, Math.round(metres / bayMetres)), count],
    }));
  }
  const roof = visuals.of(plain.texture);
  const corners = clockwise.map((corner) =>
    roof.addVertex({ position: at(corner, level), normal: UP, uv: [0, 0], colour: plain.colour ?? WHITE }),
  );
  const order = earcut(clockwise.flatMap(([x, , z]) => [x, z]));
  // Earcut's triangles run anticlockwise.
  for (let i = 0; i < order.length; i += 3)
    roof.addFace(corners[order[i]], corners[order[i + 2]], corners[order[i + 1]]);
}
