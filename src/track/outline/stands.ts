import { stretchesOf } from '../../geometry/series.ts';
import { UP, type Vec3, moved } from '../../geometry/vector.ts';
import { type Box, cornerOf, standingBox } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import { pointsApart } from './neighbours.ts';
import { CONCRETE, STEEL, claimPlot, painted } from './plots.ts';
import { SIDES } from './roadway.ts';
import type { Site } from './site.ts';

const WIDTH_METRES = 40;
const SETBACK_METRES = 4;
/** When the budget is short, this far from the start line counts as a metre from the road. */
const METRES_PER_RANK = 200;

export function drawStand(
  { visuals, theme, style }: Pick<Site, 'visuals' | 'theme' | 'style'>,
  plot: Box,
): void {
  const { hasRoof } = style.stands;
  const [widthMetres, heightMetres, depthMetres] = plot.halfExtents.map((half) => 2 * half);
  const at = (across: number, up: number, depth: number) => cornerOf(plot, [across, up, depth]);
  const [frontTop, backTop, eaves] = [
    Math.min(-0.3, 6.4 / heightMetres - 1),
    hasRoof ? 0.45 : 0.85,
    hasRoof ? 0.85 : 1,
  ];
  const seats = {
    texture: memberOf('crowd'),
    window: [0, 0, Math.ceil(widthMetres / 10), Math.round(depthMetres / 4.5) / 2],
    normal: UP,
  } as const;
  const trim = painted(theme.kerbStripe[0], theme.kerbStripe[1], theme.kerbStripe[2]);
  visuals.addQuad([at(1, backTop, -1), at(-1, backTop, -1), at(-1, frontTop, 1), at(1, frontTop, 1)], seats);
  visuals.addQuad([at(1, frontTop, 1), at(-1, frontTop, 1), at(-1, -1, 1), at(1, -1, 1)], CONCRETE);
  visuals.addSheet(
    [at(1, eaves, -1), at(-1, eaves, -1), at(-1, -1, -1), at(1, -1, -1)],
    hasRoof ? CONCRETE : trim,
  );
  for (const end of [-1, 1])
    visuals.addSheet([at(end, backTop, -1), at(end, frontTop, 1), at(end, -1, 1), at(end, -1, -1)], CONCRETE);

  const [, , facing] = plot.axes;
  const addBox = (foot: Vec3, size: Vec3, finish = STEEL, faces = {}) =>
    visuals.addBox(standingBox(foot, facing, size), finish, faces);
  if (hasRoof) {
    addBox(at(0, eaves, 0), [widthMetres, 0.7, depthMetres], trim, {
      top: painted(250, 250, 250),
      bottom: STEEL,
    });
    for (const across of [-0.98, -0.33, 0.33, 0.98])
      addBox(at(across, frontTop, 0.9), [0.3, ((eaves - frontTop) * heightMetres) / 2, 0.3]);
  } else {
    // A floodlight.
    addBox(at(0, eaves, -1), [0.5, 9, 0.5]);
    addBox(moved(at(0, eaves, -1), UP, 9), [4.5, 1.8, 0.6], STEEL, {
      front: { ...painted(255, 255, 235), normal: UP },
    });
  }
}

/** Grandstands, wherever the roadside asks for them and there is room. */
export function buildStands(site: Site): void {
  const { road, verges, style } = site;
  const size: Vec3 = [WIDTH_METRES, style.stands.heightMetres, style.stands.depthMetres];
  const pitch = road.inPoints(WIDTH_METRES + (style.stands.hasRoof ? 5 : 0));
  for (const side of SIDES) {
    for (const { first, count } of stretchesOf(
      verges[side].roadsides.map(({ buildings }) => buildings === 'stands'),
    )) {
      const stands = Math.max(1, Math.floor(count / pitch));
      for (let k = 0; k < stands; k++) {
        const index = (first + Math.round(count / 2 + (k - (stands - 1) / 2) * pitch)) % road.points.length;
        const plot = claimPlot(site, index, side, SETBACK_METRES, size, 0.3 * size[1]);
        if (!plot) continue;
        site.optional.push({
          distance: pointsApart(0, index, road.points.length) / road.inPoints(METRES_PER_RANK),
          build() {
            drawStand(site, plot.box);
            site.solids.push(plot.box);
          },
        });
      }
    }
  }
}
