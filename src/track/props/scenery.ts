// A project's own scenery: read once, and then put in each of its places.
import { namedFile } from '../../base/beside.ts';
import { sumBy } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { ReadBeside } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Reporter } from '../../base/reporter.ts';
import { gameLimits } from '../../engine/limits.ts';
import { planDistance } from '../../geometry/polyline.ts';
import { clamp } from '../../geometry/scalar.ts';
import { UP, type Vec3, cross, addScaled } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import type { MeshPart } from '../../media/scene.ts';
import { transformed } from '../../mesh/transform.ts';
import { CONCRETE } from '../outline/plots.ts';
import type { Reservation } from '../outline/settings.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { withBacks } from '../scenery/sides.ts';
import type { TextureTable } from '../scenery/texture-table.ts';
import { type Box, Visuals, standingBox } from '../scenery/visuals.ts';
import { assertOnLap } from '../stations.ts';
import { TEXTURE_ROLES, type TextureRole, memberOf, themeTexture } from '../themes/textures.ts';
import type { Theme } from '../themes/themes.ts';
import type { Visual } from '../track-scene.ts';
import { drawingCost } from './budget.ts';
import { type Pose, Locator, turned } from './places.ts';
import { readPropModel } from './read-model.ts';
import { type Look, boardLook, buildingLook, fittedModel, modelLook } from './scenery-looks.ts';
import type { PropPlace, SceneryProp } from './schema.ts';

/** Of the limit on drawn triangles, for all copies of all models. */
const MODEL_SHARE = 0.4;
const SIDE_BY_SIDE_GAP_METRES = 0.5;
const LEAST_PLINTH_METRES = 1;

export interface Scenery {
  looks: Look[];
  theme: Theme;
  /** The project's own pictures for Paddock's buildings. */
  pictures: Partial<Record<TextureRole, Image>>;
}

const fieldOf = (index: number) => `props.scenery[${index}]`;

export async function readLooks(
  props: readonly SceneryProp[],
  theme: Theme,
  beside: ReadBeside,
  reporter: Reporter,
): Promise<Look[]> {
  enforceLimit(
    'props',
    sumBy(props, ({ count }) => count),
  );
  const models = new Map<string, MeshPart[]>();
  const pictures = new Map<string, Image>();
  for (const [index, { model, picture }] of props.entries()) {
    await within({ field: `${fieldOf(index)}.${model ? 'model' : 'picture'}` }, async () => {
      if (model && !models.has(model))
        models.set(model, withBacks(await readPropModel(model, beside, reporter)));
      if (!picture || pictures.has(picture)) return;
      const { decodeForGame } = await import('../../media/image-file.ts');
      pictures.set(picture, await decodeForGame(await namedFile(beside, picture)));
    });
  }
  const wanted = sumBy(props, ({ model = '', count }) => count * drawingCost(models.get(model) ?? []));
  const share = (MODEL_SHARE * gameLimits.advisedDrawnTriangles) / wanted;
  for (const [path, parts] of models) models.set(path, await fittedModel(path, parts, share, reporter));
  return props.map((prop) => {
    const { building, model = '', picture = '' } = prop;
    const image = pictures.get(picture);
    if (building) return buildingLook(building, prop, theme);
    return image ? boardLook(picture, image, prop) : modelLook(models.get(model) ?? [], prop);
  });
}

/** The first is where the project says, and the rest follow the road at the same distance from it. */
function placesOf(
  { at, count, every, yaw }: SceneryProp,
  { size }: Look,
  locator: Locator,
  field: string,
): PropPlace[] {
  const [across, , along] = turned([0, 0, 1], yaw).map(Math.abs);
  const pitch = along * size[0] + across * size[2] + SIDE_BY_SIDE_GAP_METRES;
  const places = [at];
  const { lap: first, right } = locator.alongRoad(at);
  const { lapMetres } = locator;
  assertOnLap(first, lapMetres, { code: 'prop/off-the-lap', field: `${field}.at.lap` });
  let lap = first;
  const footAt = (metres: number) => locator.anywhere({ lap: metres, right }).foot;
  while (places.length < count) {
    // Beside a bend, a metre of the lap is more or less than a metre of the row.
    lap += every ?? pitch * clamp(pitch / planDistance(footAt(lap), footAt(lap + pitch)), 0.3, 3);
    if (lap - first >= lapMetres)
      throw new PaddockError('This row goes round the whole lap, and then over itself.', {
        code: 'prop/row-too-long',
        field: `${field}.count`,
        remedy: `There is room for ${places.length}.`,
      });
    places.push({ lap, right });
  }
  return places;
}

/** Each faces the road or, if it is over the road, the cars that come. */
function posesOf(
  prop: SceneryProp,
  look: Look,
  locator: Locator,
  field: string,
  locate: (at: PropPlace) => Pose,
): Pose[] {
  const { right, isOnRoad } = locator.alongRoad(prop.at);
  const toRoad = isOnRoad ? 180 : -90 * Math.sign(right);
  return placesOf(prop, look, locator, field)
    .map(locate)
    .map(({ foot, heading }) => ({ foot, heading: turned(heading, toRoad + prop.yaw) }));
}

const plotOf = ({ foot, heading }: Pose, { size }: Look) => footprintOf(standingBox(foot, heading, size));

/** The land and the triangles that a generated track must leave for it. */
export const reservationFor = (props: readonly SceneryProp[], looks: readonly Look[]): Reservation => ({
  count: sumBy(props.keys(), (k) => props[k].count * looks[k].count),
  plots(centreline, shift) {
    const locator = new Locator({ centreline }, shift);
    return props.flatMap((prop, k) =>
      posesOf(prop, looks[k], locator, fieldOf(k), (at) => locator.anywhere(at)).map((pose) =>
        plotOf(pose, looks[k]),
      ),
    );
  },
});

/** On a slope a model sinks until no corner is in the air. A building has its front on the land, and a plinth behind. */
function footingOf(
  { picture, building, above }: SceneryProp,
  look: Look,
  pose: Pose,
  locator: Locator,
): { position: Vec3; plinth?: Box } {
  if (picture) return { position: pose.foot };
  const [x, middle, z] = pose.foot;
  const [width, , depth] = look.size;
  const lowest = Math.min(middle, ...plotOf(pose, look).map((corner) => locator.levelAt(corner) ?? Infinity));
  const front = locator.levelAt(addScaled(pose.foot, pose.heading, depth / 2)) ?? lowest;
  if (!building || above > 0 || front - lowest < LEAST_PLINTH_METRES) return { position: [x, lowest, z] };
  return {
    position: [x, front, z],
    plinth: standingBox([x, lowest, z], pose.heading, [width, front - lowest, depth]),
  };
}

/** `solids` has the field that made each. */
export function placeScenery(
  props: readonly SceneryProp[],
  { looks, theme, pictures }: Scenery,
  locator: Locator,
  table: TextureTable,
): { visuals: Visual[]; solids: Map<Box, string> } {
  const solids = new Map<Box, string>();
  const plinths = new Visuals();
  const placed = props.flatMap((prop, k) => {
    const look = looks[k];
    const own = look.visuals(table);
    return posesOf(prop, look, locator, fieldOf(k), (at) => locator.onGround(at, `${fieldOf(k)}.at`)).flatMap(
      (pose) => {
        const { position, plinth } = footingOf(prop, look, pose, locator);
        const axes: Box['axes'] = [cross(UP, pose.heading), UP, pose.heading];
        for (const box of prop.solid ? look.boxes : []) {
          const centre = axes.reduce((place, axis, i) => addScaled(place, axis, box.centre[i]), position);
          solids.set({ ...box, centre, axes }, fieldOf(k));
        }
        if (plinth) plinths.addBox(plinth, CONCRETE);
        if (plinth && prop.solid) solids.set(plinth, fieldOf(k));
        return own.map((visual) => transformed(visual, { position, axes }));
      },
    );
  });
  const visuals = [...placed, ...plinths.build()];
  const used = new Set(visuals.map(({ texture }) => texture));
  for (const role of TEXTURE_ROLES)
    if (used.has(memberOf(role)) && !table.textures.has(memberOf(role)))
      table.textures.set(memberOf(role), themeTexture(role, theme, '', pictures[role]));
  return { visuals, solids };
}
