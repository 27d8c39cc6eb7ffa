import type { Memory } from '../../base/memory.ts';
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { OutlinePoint } from '../centreline/drawing.ts';
import { Visuals } from '../scenery/visuals.ts';
import { skyStrip } from '../themes/sky.ts';
import { TEXTURE_ROLES, memberOf, themeTexture } from '../themes/textures.ts';
import { themes } from '../themes/themes.ts';
import type { TrackScene, TrackTexture } from '../track-scene.ts';
import { buildBarriers } from './barriers.ts';
import { brakingBoards } from './braking-boards.ts';
import { buildGantry, buildStandsAndPits } from './buildings.ts';
import { type Course, layCourse } from './course.ts';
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

function prepareSite(course: Course, settings: OutlineSettings, reporter: Reporter): Site {
  const theme = themes[settings.theme];
  const verges = planVerges(course, settings);
  const land = landPoints(course, verges);
  const triangles = PLANNED_SHARE * gameLimits.advisedGroundTriangles - 2 * land.length;
  const patches = layPatches(course, layRails(course, verges), triangles);
  const ground = buildGroundMesh(course, patches, land, theme.hillMetres);
  if (ground.faces.length > gameLimits.advisedGroundTriangles) {
    const [made, shipped] = [ground.faces.length, gameLimits.advisedGroundTriangles].map((count) =>
      figure(count),
    );
    reporter.note(
      `This lap needs ${made} ground triangles. The largest shipped track has about ${shipped}, though no limit is known.`,
      { code: 'outline/many-triangles' },
    );
  }
  return { settings, theme, course, verges, ground, visuals: new Visuals(), solids: [], buildings: [] };
}

/** Only those that something is drawn with are painted. */
function texturesOf({ visuals, theme, settings }: Site, memory: Memory): Map<string, TrackTexture> {
  const used = new Set(visuals.all.map(({ texture }) => texture));
  const roles = TEXTURE_ROLES.filter((role) => used.has(memberOf(role)));
  return new Map(
    roles.map((role) => {
      const inputs = [role, theme, settings.title, settings.textures[role]] as const;
      return [memberOf(role), memory.recall(`painted ${role}`, inputs, () => themeTexture(...inputs))];
    }),
  );
}

/** A whole track round a loop that `cleanLoop` has prepared. `shift` is what was added to its coordinates. */
export function outlineScene(
  loop: readonly OutlinePoint[],
  settings: OutlineSettings,
  reporter: Reporter,
  memory: Memory,
): { scene: TrackScene; shift: Vec3 } {
  reporter.step('Laying the road and the land');
  const course = layCourse(loop, settings, reporter);
  const site = prepareSite(course, settings, reporter);
  drawGround(site.ground, site.visuals);

  reporter.step('Putting up barriers and scenery');
  buildBarriers(site);
  if (!buildGantry(site))
    reporter.note('There is no start gantry, since other roads leave no room for its legs.', {
      code: 'outline/no-gantry',
    });
  if (settings.buildings) buildStandsAndPits(site);
  plantTrees(site);
  const textures = texturesOf(site, memory);

  const scene: TrackScene = {
    title: settings.title,
    ground: collisionMesh(site.ground),
    visuals: site.visuals.all,
    billboards: [],
    solids: site.solids,
    signs: settings.brakingBoards ? brakingBoards(site, textures) : [],
    obstacles: [],
    centreline: course.points.map(({ position, halfWidth }) => ({ position, width: 2 * halfWidth })),
    cameras: [],
    textures,
    sky: settings.textures.sky ?? memory.recall('painted sky', [site.theme], () => skyStrip(site.theme)),
    ai: {},
  };
  return { scene, shift: course.shift };
}
