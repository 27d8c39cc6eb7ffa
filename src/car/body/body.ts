// The members that make a car's body: its eight meshes, their table, and the brake glow.
import { action, advice, option } from '../../base/advice.ts';
import { commonest } from '../../base/collections.ts';
import { carMembers } from '../../engine/car-members.ts';
import { lodTable, stockLodRows } from '../../engine/car-tables.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import type { Material } from '../../media/scene.ts';
import { brakeGlow } from '../parts/brake-glow.ts';
import type { PartContext } from '../parts/context.ts';
import type { BodyOptions } from '../project.ts';
import { fromSide, materialsSeen, renderIds } from '../raster/id-buffer.ts';
import { type CarMesh, hasVertexColours, materialsOf } from '../mesh/car-mesh.ts';
import { faceCount, vertexCount } from '../../mesh/mesh.ts';
import { withCloseUps } from './close-ups.ts';
import { LEVELS, type Level, type LevelOptions, bodyLevels } from './levels.ts';
import { MOST_SWATCHES, haveSameTexture } from './material-atlas.ts';
import type { Reporter } from '../../base/reporter.ts';
import { stemOf } from '../../base/files.ts';

/** The track, the cars and the effects of a race share 128 textures. */
const MOST_PICTURES = 16;

interface BodyJob extends BodyOptions, Omit<PartContext, 'beside'>, Pick<LevelOptions, 'wheels'> {
  usesPaintSlot: boolean;
}

interface Body {
  members: Member[];
  levels: Level[];
  /** What lies in the paint slot, if the car uses it. */
  painted?: Material;
}

/** The material that covers most of the flank and the top. */
function mainMaterial(body: CarMesh): Material {
  const seen = [fromSide.right, fromSide.above].flatMap((from) => materialsSeen(renderIds(body, from, 64)));
  return commonest(seen, (material) => material) ?? body.origins[0].material;
}

/** The paint slot takes an opaque picture, and the damage grid ends at 0 and 1. */
function canBePainted(body: CarMesh, material: Material): boolean {
  const isOutside = (uv: number, at: number) =>
    Math.abs(uv - 0.5) > 0.501 && haveSameTexture(body.origins[body.tags[at >> 1]].material, material);
  return material.texture !== undefined && material.transparency === 'opaque' && !body.uvs.some(isOutside);
}

function picturesOf(mesh: CarMesh): Material[] {
  const textured = materialsOf(mesh).filter(({ texture }) => texture);
  return textured.filter(
    (material, at) => textured.findIndex((other) => haveSameTexture(other, material)) === at,
  );
}

/** Why the model's own materials will not do, if they will not. */
function reasonToBake(body: CarMesh, usesPaintSlot: boolean): string | undefined {
  if (hasVertexColours(body)) return "The game's cars have no vertex colours";
  if (picturesOf(body).length > MOST_PICTURES || materialsOf(body).length > MOST_SWATCHES / 2)
    return 'The model has too many materials for a race';
  if (usesPaintSlot && !canBePainted(body, mainMaterial(body)))
    return 'The model has no main texture for the paint slot';
  return undefined;
}

function skinFor(body: CarMesh, { skin = 'auto', usesPaintSlot, reporter }: BodyJob): LevelOptions['skin'] {
  if (skin === 'bake' || (skin === 'keep' && !usesPaintSlot)) return skin;
  const reason = reasonToBake(body, usesPaintSlot);
  if (reason) {
    reporter.note(`${reason}, so its colours were baked into one skin.`, { code: 'car/skin-baked' });
    return 'bake';
  }
  return skin;
}

function warnOfPoorLikeness(
  difference: number,
  skin: LevelOptions['skin'],
  { mostVertices, reporter }: BodyJob,
): void {
  const otherSkin = skin === 'keep' ? advice`${option('skin', 'bake')} may come closer. ` : '';
  const largerEngine = mostVertices < 2000 ? advice` ${option('engine', '1.2.5')} allows more vertices.` : '';
  reporter.warn(
    `The car looks ${Math.round(100 * difference)}% unlike its model. A good one is under ${100 * LEVELS[0].poor}%.`,
    {
      code: 'car/unlike-model',
      remedy: advice`${otherSkin}Thin and loose parts suffer most: list them in ${option('leaveOut')}, or simplify them by hand.${largerEngine}`,
    },
  );
}

/** Farther levels are meant to be simpler, so they may be this many times poor before that is news. */
const CRUDE = 1.25;

export function warnOfCrudeLevels(levels: readonly Level[], car: string, reporter: Reporter): void {
  const lod = levels.findIndex(({ difference }, at) => at > 0 && difference > CRUDE * LEVELS[at].poor);
  if (lod < 0) return;
  const percent = Math.round(100 * Math.min(1, levels[lod].difference));
  reporter.warn(
    `Level of detail ${lod}, which is seen from ${stockLodRows()[lod - 1].farMetres} m, looks ${percent}% unlike the model.`,
    {
      code: 'car/crude-level',
      remedy: advice`See it with ${action('car picture', { options: { lod } })}. To make your own, ${action('unpack')} the car and edit ${stemOf(carMembers(car).body(lod))}.glb.`,
    },
  );
}

export async function buildBody(body: CarMesh, job: BodyJob): Promise<Body> {
  const { car, atlas, reporter, shine = false } = job;
  const names = carMembers(car);
  const skin = skinFor(body, job);
  const levels = await bodyLevels(body, { ...job, skin });
  const [{ mesh: nearest, isBaked, difference }] = levels;
  if (isBaked && skin !== 'bake') {
    reporter.note(
      `The model's ${faceCount(body)} triangles had to fit ${vertexCount(nearest)} vertices, and look most like it in a baked skin.`,
      {
        code: 'car/skin-baked',
        remedy: advice`${option('skin', 'keep')} uses its own textures; ${option('engine', '1.2.5')} allows more vertices.`,
      },
    );
  }

  if (difference > LEVELS[0].poor) warnOfPoorLikeness(difference, skin, job);
  else warnOfCrudeLevels(levels, car, reporter);

  const painted = job.usesPaintSlot ? mainMaterial(isBaked ? nearest : body) : undefined;
  if (painted) atlas.usePaintSlot(painted);
  const rows = stockLodRows().map((row) => ({ ...row, shines: row.shines || shine }));
  const meshes = levels.map(({ mesh }) => mesh);
  const hasRoom = skin === 'auto' && !painted && picturesOf(nearest).length <= MOST_PICTURES / 2;
  const members = [
    ...(hasRoom ? withCloseUps(meshes) : meshes).map((mesh, lod) =>
      atlas.meshMember(names.body(lod), mesh, { isPainted: true, shines: shine }),
    ),
    tableFormat.toMember(names.lodTable, lodTable(rows)),
    atlas.meshMember(names.brakeGlow, brakeGlow(body, nearest)),
  ];
  return { members, levels, painted };
}
