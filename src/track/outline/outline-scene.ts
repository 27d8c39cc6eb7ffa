import type { Cache } from '../../base/cache.ts';
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { OutlinePoint } from '../centreline/drawing.ts';
import { Visuals } from '../scenery/visuals.ts';
import { skyStrip } from '../themes/sky.ts';
import { TEXTURE_ROLES, memberOf, themeTexture } from '../themes/textures.ts';
import { themes } from '../themes/themes.ts';
import type { TrackScene, TrackTexture, Visual } from '../track-scene.ts';
import { buildBarriers } from './barriers.ts';
import { brakingBoards } from './braking-boards.ts';
import { buildGantry, buildStandsAndPits } from './buildings.ts';
import { type Roadway, layRoadway } from './roadway.ts';
import { collisionMesh, drawGround } from './ground-look.ts';
import { buildGroundMesh } from './ground.ts';
import { landPoints } from './land.ts';
import { layPatches } from './patches.ts';
import { layRails } from './rails.ts';
import type { OutlineSettings } from './settings.ts';
import type { Site } from './site.ts';
import { plantTrees } from './trees.ts';
import { planVerges } from './verges.ts';

/** Of the ground's triangles. Patches that cross make the rest. */
const PLANNED_SHARE = 0.9;

function prepareSite(road: Roadway, settings: OutlineSettings, reporter: Reporter): Site {
  const theme = themes[settings.theme];
  const verges = planVerges(road, settings);
  const land = landPoints(road, verges);
  const triangles = PLANNED_SHARE * gameLimits.advisedGroundTriangles - 2 * land.length;
  const patches = layPatches(road, layRails(road, verges), triangles);
  const ground = buildGroundMesh(road, patches, land, theme.hillMetres);
  if (ground.faces.length > gameLimits.advisedGroundTriangles) {
    const [made, shipped] = [ground.faces.length, gameLimits.advisedGroundTriangles].map((count) =>
      figure(count),
    );
    reporter.note(
      `This lap needs ${made} ground triangles. The largest shipped track has about ${shipped}, though no limit is known.`,
      { code: 'outline/many-triangles' },
    );
  }
  return { settings, theme, road, verges, ground, visuals: new Visuals(), solids: [], buildings: [] };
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
): { scene: TrackScene; shift: Vec3 } {
  reporter.step('Laying the road and the land');
  const road = layRoadway(loop, settings, reporter);
  const site = prepareSite(road, settings, reporter);
  drawGround(site.ground, site.visuals);

  reporter.step('Putting up barriers and scenery');
  buildBarriers(site);
  if (!buildGantry(site))
    reporter.note('There is no start gantry, since other roads leave no room for its legs.', {
      code: 'outline/no-gantry',
    });
  if (settings.buildings) buildStandsAndPits(site);
  plantTrees(site);
  const visuals = site.visuals.build();
  const textures = texturesOf(visuals, site, cache);

  const scene: TrackScene = {
    title: settings.title,
    ground: collisionMesh(site.ground),
    visuals,
    billboards: [],
    solids: site.solids,
    signs: settings.brakingBoards ? brakingBoards(site, textures) : [],
    obstacles: [],
    centreline: road.points.map(({ position, halfWidth }) => ({ position, width: 2 * halfWidth })),
    cameras: [],
    textures,
    sky: settings.textures.sky ?? cache.get('painted sky', [site.theme], () => skyStrip(site.theme)),
    ai: {},
  };
  return { scene, shift: road.shift };
}
