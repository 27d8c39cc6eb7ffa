import type { Cache } from '../../base/cache.ts';
import { hashToUnit } from '../../base/random.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { OutlinePoint } from '../centreline/drawing.ts';
import { Footprints } from '../scenery/footprints.ts';
import { Visuals } from '../scenery/visuals.ts';
import { skyStrip } from '../themes/sky.ts';
import { TEXTURE_ROLES, memberOf, themeTexture } from '../themes/textures.ts';
import { themes } from '../themes/themes.ts';
import type { TrackScene, TrackTexture, Visual } from '../track-scene.ts';
import { advertMember } from './barrier-look.ts';
import { affordsCatchFences, buildBarriers } from './barriers.ts';
import { brakingBoards } from './braking-boards.ts';
import { buildGantry } from './gantry.ts';
import { groundWithinBudget } from './ground-budget.ts';
import { layGround } from './ground-look.ts';
import { rollingLand } from './land.ts';
import { mountainLand } from './mountain-land.ts';
import { buildPits } from './pits.ts';
import type { Plainer } from './plain-roadside.ts';
import { buildRetainingWalls } from './retaining-walls.ts';
import { type Roadway, SIDES, centrelineOf, layRoadway } from './roadway.ts';
import type { OutlineSettings } from './settings.ts';
import type { Site, Surroundings } from './site.ts';
import { buildChosenStands, buildStands } from './stands.ts';
import { faceSteepLand } from './steep-land.ts';
import { styles } from './styles.ts';
import { buildTown } from './town.ts';
import { plantTrees } from './trees.ts';
import { buildTunnels } from './tunnels.ts';
import { planCrossSection } from './verges.ts';

/** Of the limits on drawn triangles and vertices. Signs, props and the vertices that the compiler repeats take the rest. */
const SCENERY_SHARE = 0.88;
/** Trees and buildings that are built between two counts of the triangles. */
const BATCH = 16;

function prepareSite(
  road: Roadway,
  settings: OutlineSettings,
  reporter: Reporter,
  cache: Cache,
  surroundings?: Surroundings,
): Site {
  const style = styles[settings.style];
  // A town does not pave the mountain that it stands on. A map says where its town ends.
  const isHillside = road.hasRetainingWalls && !surroundings;
  const theme = cache.get('theme', [settings.theme, style, isHillside], () => ({
    ...themes[settings.theme],
    ...style.look,
    ...(isHillside && { isTown: false }),
  }));
  const placed = { ...settings, pitSide: surroundings?.pitSide(road), mappedTunnels: surroundings?.tunnels };
  const planned = planCrossSection(road, style, placed, reporter);
  const replan = (plainer: Plainer) => planCrossSection(road, style, placed, silent, plainer);
  const rolling = style.isMountain
    ? mountainLand(road, planned)
    : rollingLand(road, planned, theme.hillMetres);
  const land = surroundings?.land(road, planned, rolling, theme) ?? rolling;
  const { verges, ground } = groundWithinBudget(road, planned, replan, land, reporter);
  faceSteepLand(ground);
  const isEnclosed =
    settings.walls !== 'outside' &&
    SIDES.every((side) =>
      verges[side].roadsides.every(({ barrier, isGarage }) => barrier !== 'none' || isGarage),
    );
  const built = {
    visuals: new Visuals(),
    solids: [],
    footprints: new Footprints(),
    ownPlots: [],
    optional: [],
  };
  return { settings, style, theme, road, verges, ground, isEnclosed, ...built };
}

/** Builds from the road outward until the budget is spent. Chance blurs the order, so that what is left out is spread round the lap. */
function buildOptionalScenery({ optional, visuals, settings }: Site, reporter: Reporter): void {
  const queue = optional
    .map((item, i) => ({ item, rank: item.distance * (1 + 2 * hashToUnit(i)) }))
    .sort((a, b) => a.rank - b.rank);
  const most = SCENERY_SHARE * gameLimits.advisedDrawnTriangles - (settings.reserved?.count ?? 0);
  let built = 0;
  while (built < queue.length && visuals.count < most) {
    const batch = queue.slice(built, built + BATCH);
    batch.forEach(({ item }) => item.build());
    built += batch.length;
  }
  if (built < queue.length)
    reporter.note(
      `Left out ${formatNumber(queue.length - built)} of ${formatNumber(queue.length)} trees and buildings, the furthest from the road first, to stay within the game's budget.`,
      { code: 'outline/scenery-thinned' },
    );
}

function putUpScenery(site: Site, reporter: Reporter, surroundings?: Surroundings): void {
  buildBarriers(site);
  if (!affordsCatchFences(site) && site.style.roadside.catchFence > 0)
    reporter.note("Left out the catch fences, to stay within the game's budget.", {
      code: 'outline/scenery-thinned',
    });
  buildTunnels(site);
  if (site.verges.pitLane) buildPits(site, site.verges.pitLane, reporter);
  if (site.road.hasRetainingWalls) buildRetainingWalls(site);
  for (const [end, index, banner] of [
    ['start', 0, 'banner'],
    ['finish', site.road.finish, 'finish'],
  ] as const) {
    if (index !== undefined && !buildGantry(site, index, banner))
      reporter.note(`There is no ${end} gantry, since a tunnel or another road leaves no room for it.`, {
        code: 'outline/no-gantry',
      });
  }
  buildChosenStands(site, reporter);
  if (surroundings) surroundings.build(site);
  else for (const build of [buildStands, buildTown, plantTrees]) build(site);
  buildOptionalScenery(site, reporter);
}

/** Only those that something is drawn with are painted. */
function texturesOf(visuals: Visual[], { theme, settings }: Site, cache: Cache): Map<string, TrackTexture> {
  const used = new Set(visuals.map(({ texture }) => texture));
  const roles = TEXTURE_ROLES.filter((role) => used.has(memberOf(role)));
  return new Map(
    roles.map((role) => {
      const inputs = [role, theme, settings.title, settings.textures[role]] as const;
      return [memberOf(role), cache.get(`painted ${role}`, inputs, () => themeTexture(...inputs))];
    }),
  );
}

/** A whole track round a loop that `cleanLoop` has prepared. `shift` is what was added to its coordinates. */
export function outlineScene(
  loop: readonly OutlinePoint[],
  settings: OutlineSettings,
  reporter: Reporter,
  cache: Cache,
  surroundings?: Surroundings,
): { scene: TrackScene; shift: Vec3 } {
  reporter.step('Laying the road and the land');
  const road = layRoadway(loop, settings, reporter);
  const site = prepareSite(road, settings, reporter, cache, surroundings);
  const ground = layGround(site.ground, site.visuals);

  reporter.step('Putting up barriers and scenery');
  const centreline = centrelineOf(road);
  site.ownPlots = settings.reserved?.plots(centreline, road.shift) ?? [];
  for (const plot of site.ownPlots) site.footprints.add(plot);
  putUpScenery(site, reporter, surroundings);
  const visuals = site.visuals.build();
  const textures = new Map([...texturesOf(visuals, site, cache), ...(surroundings?.textures ?? [])]);
  for (const [path, image] of settings.adverts)
    textures.set(advertMember(site, path), { image, transparency: 'opaque', clampU: true, clampV: true });

  const scene: TrackScene = {
    title: settings.title,
    ground,
    visuals,
    billboards: [],
    solids: site.solids,
    signs: settings.brakingBoards && site.style.hasBrakingBoards ? brakingBoards(site, textures, cache) : [],
    obstacles: [],
    centreline,
    finish: settings.finish && {
      position: road.points[road.finish ?? 0].position,
      endsRace: settings.finish.endsRace,
    },
    cameras: [],
    textures,
    sky: settings.textures.sky ?? cache.get('painted sky', [site.theme], () => skyStrip(site.theme)),
    ai: {},
  };
  return { scene, shift: road.shift };
}
