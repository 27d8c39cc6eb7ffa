// What each kind of scenery looks like, standing on the origin and facing +z.
import { stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { UP, type Vec3, centreOfBounds, subtract } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import type { MeshPart } from '../../media/scene.ts';
import { boundsOfMeshes, triangleCountOf } from '../../mesh/mesh.ts';
import { scaling } from '../../mesh/scaling.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import { Z, transformed } from '../../mesh/transform.ts';
import { STEEL, painted } from '../outline/plots.ts';
import { drawStand } from '../outline/stands.ts';
import { styles } from '../outline/styles.ts';
import { STOREY_METRES, drawBuilding } from '../scenery/building.ts';
import { footprintOf } from '../scenery/footprints.ts';
import type { TextureTable } from '../scenery/texture-table.ts';
import { type Box, Visuals, standingBox } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import type { Theme } from '../themes/themes.ts';
import type { Visual } from '../track-scene.ts';
import { drawingCost } from './budget.ts';
import type { SceneryProp } from './schema.ts';

export interface Look {
  /** Width, height and depth. */
  size: Vec3;
  /** What cars hit. */
  boxes: Box[];
  /** Of triangles or of vertices, whichever there are more of. */
  count: number;
  visuals(table: TextureTable): Visual[];
}

const BUILDING_SIZES = { grandstand: [40, 11, 13], house: [14, 9.6, 10], offices: [24, 25.6, 18] } as const;
const BOARD = { heightMetres: 3, legMetres: 1.4, thickMetres: 0.25, buriedMetres: 10 };
const THINNEST_SOLID_METRES = 0.3;

/** A height alone keeps the proportions. */
const sized = (own: Readonly<Vec3>, size: SceneryProp['size'] = own[1]): Vec3 =>
  typeof size === 'number' ? (own.map((metres) => metres * (own[1] > 0 ? size / own[1] : 1)) as Vec3) : size;

const boxOf = (size: Vec3, above: number) =>
  standingBox([0, above, 0], Z, size.map((metres) => Math.max(metres, THINNEST_SOLID_METRES)) as Vec3);

export function buildingLook(kind: keyof typeof BUILDING_SIZES, prop: SceneryProp, theme: Theme): Look {
  const size = sized(BUILDING_SIZES[kind], prop.size);
  const box = boxOf(size, prop.above);
  const visuals = new Visuals();
  const count = Math.max(1, Math.round(size[1] / STOREY_METRES));
  const [role, roof] =
    kind === 'house' ? (['flats', painted(190, 110, 84)] as const) : (['offices', STEEL] as const);
  if (kind === 'grandstand') drawStand({ visuals, theme, style: styles.circuit }, box);
  else
    drawBuilding(visuals, {
      footprint: footprintOf(box),
      floor: prop.above,
      plinthMetres: 0,
      storeys: [{ texture: memberOf(role), count, storeyMetres: size[1] / count, bayMetres: 3.6 }],
      plain: roof,
    });
  return { size, boxes: [box], count: visuals.count, visuals: () => visuals.build() };
}

/** Its legs reach the ground however high it is and where the land falls away, so it can span the road. */
export function boardLook(path: string, image: Image, prop: SceneryProp): Look {
  const [width, height] = sized([image.width / image.height, 1, 0], prop.size ?? BOARD.heightMetres);
  const { legMetres, thickMetres, buriedMetres } = BOARD;
  const bottom = prop.above || legMetres;
  const board = boxOf([width, height, thickMetres], bottom);
  const legs = [-1, 1].map((side) =>
    standingBox([(side * (width + thickMetres)) / 2, -buriedMetres, 0], Z, [
      thickMetres,
      buriedMetres + bottom + height,
      thickMetres,
    ]),
  );
  return {
    size: [width + 2 * thickMetres, bottom + height, thickMetres],
    boxes: [board, ...legs],
    count: 72,
    visuals(table) {
      const texture = table.register(`board ${path}`, stemOf(path), () => ({
        image,
        clampU: true,
        clampV: true,
      }));
      const visuals = new Visuals();
      visuals.addBox(board, STEEL, { front: { texture, normal: UP }, back: { texture, normal: UP } });
      for (const leg of legs) visuals.addBox(leg, STEEL);
      return visuals.build();
    },
  };
}

/** `share` is how much of its detail the game has room for. */
export async function fittedModel(path: string, parts: MeshPart[], share: number, reporter: Reporter) {
  const most = Math.max(24, Math.floor(share * drawingCost(parts)));
  if (drawingCost(parts) <= most) return parts;
  const fewer = await simplifyParts(parts, Math.floor(most / 2));
  const [before, after] = [parts, fewer].map((each) => formatNumber(triangleCountOf(each)));
  if (before !== after)
    reporter.note(
      `Simplified ${path} from ${before} to ${after} triangles, to stay within the game's budget.`,
      {
        code: 'prop/model-simplified',
      },
    );
  return fewer;
}

export function modelLook(parts: readonly MeshPart[], prop: SceneryProp): Look {
  const bounds = boundsOfMeshes(parts);
  const own = subtract(bounds.max, bounds.min);
  const size = sized(own, prop.size);
  const [x, y, z] = size.map((metres, k) => (own[k] > 0 ? metres / own[k] : 1));
  const middle = centreOfBounds(bounds);
  // A model's front, which Blender and glTF have toward the viewer, is toward the game's -z.
  const placement = scaling([-x, y, -z], [x * middle[0], prop.above - y * bounds.min[1], z * middle[2]]);
  return {
    size,
    boxes: [boxOf(size, prop.above)],
    count: drawingCost(parts),
    visuals: (table) => parts.map((part) => table.visualOf(transformed(part, placement))),
  };
}
