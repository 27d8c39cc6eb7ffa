import type { Reporter } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import { wrap } from '../../geometry/scalar.ts';
import { pointsApart, stretchesOf } from '../../geometry/series.ts';
import { UP, type Vec3, addScaled } from '../../geometry/vector.ts';
import { type Box, type Finish, cornerOf, standingBox } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import { CONCRETE, STEEL, claimPlot, painted } from './plots.ts';
import type { Roadside } from './roadside.ts';
import { SIDES, type Side } from './roadway.ts';
import type { Site } from './site.ts';

const WIDTH_METRES = 40;
const SETBACK_METRES = 4;
/** Of the usual width and depth, tried in turn. */
const CHOSEN_SHARES = [1, 0.7, 0.45];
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
  const addBack = (bottom: number, top: number, finish: Finish) =>
    visuals.addSheet([at(1, top, -1), at(-1, top, -1), at(-1, bottom, -1), at(1, bottom, -1)], finish);
  addBack(-1, hasRoof ? eaves : backTop, CONCRETE);
  if (!hasRoof) addBack(backTop, eaves, trim);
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
    addBox(addScaled(at(0, eaves, -1), UP, 9), [4.5, 1.8, 0.6], STEEL, {
      front: { ...painted(255, 255, 235), normal: UP },
    });
  }
}

/** Where a row of stands goes, in the stretches of one side that `isWanted` picks. */
function standPlaces({ road, verges, style }: Site, side: Side, isWanted: (roadside: Roadside) => boolean) {
  const pitch = road.inPoints(WIDTH_METRES + (style.stands.hasRoof ? 5 : 0));
  const wanted = verges[side].roadsides.map((each) => each.buildings === 'stands' && isWanted(each));
  return stretchesOf(wanted).flatMap(({ first, count }) => {
    const length = Math.max(1, Math.floor(count / pitch));
    return Array.from({ length }, (_, k) =>
      wrap(first + Math.round(count / 2 + (k - (length - 1) / 2) * pitch), wanted.length),
    );
  });
}

/** Whether there was room. `share` is of the style's width and depth. */
function addStand(
  site: Site,
  index: number,
  side: Side,
  distance: number,
  share = 1,
  steepest = 0.3,
): boolean {
  const { heightMetres, depthMetres } = site.style.stands;
  const size: Vec3 = [share * WIDTH_METRES, heightMetres, share * depthMetres];
  const plot = claimPlot(site, index, side, SETBACK_METRES, size, steepest * heightMetres);
  if (!plot) return false;
  const { box, slopeMetres } = plot;
  const [foot, facing] = [cornerOf(box, [0, -1, 0]), box.axes[2]];
  // On a slope the seats are lifted clear of the land, on a plinth.
  const plinthMetres = slopeMetres > 0.3 * heightMetres ? 0.7 * slopeMetres : 0;
  const seats = standingBox(addScaled(foot, UP, plinthMetres), facing, size);
  site.optional.push({
    distance,
    build() {
      if (plinthMetres > 0)
        site.visuals.addBox(standingBox(foot, facing, [size[0], plinthMetres, size[2]]), CONCRETE);
      drawStand(site, seats);
      site.solids.push(standingBox(foot, facing, [size[0], plinthMetres + heightMetres, size[2]]));
    },
  });
  return true;
}

/** The style's own grandstands, where there is room. */
export function buildStands(site: Site): void {
  const { points, inPoints } = site.road;
  for (const side of SIDES)
    for (const index of standPlaces(site, side, ({ buildingsSection }) => buildingsSection === undefined))
      addStand(site, index, side, pointsApart(0, index, points.length) / inPoints(METRES_PER_RANK));
}

/** Those that sections ask for, which may be smaller or on a slope, and are missed if they do not fit. */
export function buildChosenStands(site: Site, reporter: Reporter): void {
  site.settings.sections.forEach(({ buildings }, section) => {
    if (buildings !== 'stands') return;
    const fitted = SIDES.flatMap((side) =>
      standPlaces(site, side, ({ buildingsSection }) => buildingsSection === section).map((index) =>
        CHOSEN_SHARES.some((share) => addStand(site, index, side, 0, share, 1)),
      ),
    );
    const built = fitted.filter(Boolean).length;
    if (built < fitted.length)
      reporter.warn(
        `sections[${section}] has room for ${built} of its ${formatCount(fitted.length, 'grandstand')}. Road, water, other scenery or a steep slope is in the way.`,
        {
          code: 'section/stands-left-out',
          remedy: 'Narrow its verge, or place a grandstand of your own size in "props.scenery".',
        },
      );
  });
}
