// Streets of buildings, with lamps on the pavement and taller blocks behind.
import { seededRandom } from '../../base/random.ts';
import { mix } from '../../geometry/scalar.ts';
import { UP, type Vec3, addScaled, rightOf } from '../../geometry/vector.ts';
import type { Colour } from '../../media/image.ts';
import { STOREY_METRES, type Storeys, drawBuilding } from '../scenery/building.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { standingBox } from '../scenery/visuals.ts';
import { type TextureRole, memberOf } from '../themes/textures.ts';
import { type Plot, behindBarrier, claimPlot, painted } from './plots.ts';
import { SIDES, type Side } from './roadway.ts';
import type { Site } from './site.ts';

// prettier-ignore
const PLASTER: Colour[] = [[255, 240, 210], [255, 214, 170], [250, 196, 176], [255, 255, 250], [255, 232, 160], [214, 228, 236]];
const ROOFS = [painted(190, 110, 84), painted(104, 108, 118), painted(206, 200, 190)];
const LAMP_POST = painted(70, 76, 84);
const LAMP_SPACING_METRES = 44;

/** Each row's distance behind the pavement, the sizes of its plots, and the gaps between them. */
const ROWS = [
  { setback: 0, widths: [13, 26], depth: 13, storeys: [2, 6], gap: 0, hasShops: true },
  { setback: 26, widths: [20, 32], depth: 20, storeys: [5, 13], gap: 14, hasShops: false },
  { setback: 75, widths: [26, 40], depth: 26, storeys: [6, 20], gap: 36, hasShops: false },
];
type Row = (typeof ROWS)[number];

function storeysOf({ storeys: [least, most], hasShops }: Row, random: () => number): Storeys[] {
  const count = Math.round(mix(least, most, random() ** 1.5));
  const kind = random();
  const role =
    count > 9 || kind < 0.15 ? 'offices' : kind < 0.35 ? 'brickFlats' : kind < 0.65 ? 'balconies' : 'flats';
  return facadeOf(role, count, hasShops, random());
}

/** `count` storeys of one kind, over any shops. `tint`, from 0 to 1, chooses the colour of plaster. */
export function facadeOf(role: TextureRole, count: number, hasShops: boolean, tint: number): Storeys[] {
  const plaster = PLASTER[Math.floor(tint * PLASTER.length)];
  const colour = role === 'flats' || role === 'balconies' ? plaster : undefined;
  const upper = { texture: memberOf(role), count, storeyMetres: STOREY_METRES, bayMetres: 3.6, colour };
  return hasShops
    ? [{ texture: memberOf('shops'), count: 1, storeyMetres: 4.2, bayMetres: 14, colour: plaster }, upper]
    : [upper];
}

function addBuilding(site: Site, { box, slopeMetres }: Plot, storeys: Storeys[], distance: number): void {
  const footprint = footprintOf(box);
  const plinthMetres = slopeMetres > 1.2 ? slopeMetres / 2 : 0;
  const plain = ROOFS[site.optional.length % ROOFS.length];
  site.optional.push({
    distance,
    build() {
      drawBuilding(site.visuals, {
        footprint,
        floor: footprint[0][1] + plinthMetres,
        plinthMetres,
        storeys,
        plain,
      });
      if (!site.isEnclosed) site.solids.push(box);
    },
  });
}

function buildRow(site: Site, side: Side, row: Row, random: () => number, isOnlyChosen: boolean): void {
  const { road, verges } = site;
  const { roadsides } = verges[side];
  for (let first = 0; first < road.points.length;) {
    const wanted = mix(row.widths[0], row.widths[1], random());
    let step = road.inPoints(4);
    // A narrower, shallower building may fit round a bend or between two streets.
    for (const share of [1, 0.6]) {
      const half = road.inPoints((share * wanted) / 2);
      const index = (first + half) % road.points.length;
      const { buildings, buildingsSection } = roadsides[index];
      if (buildings !== 'town' || (isOnlyChosen && buildingsSection === undefined)) break;
      const setback = Math.max(2, roadsides[index].pavement) + row.setback + 0.6 * random();
      const size: Vec3 = [2 * half * road.spacing, 10, share * row.depth];
      const plot = claimPlot(site, index, side, setback, size, 12);
      if (!plot) continue;
      addBuilding(site, plot, storeysOf(row, random), setback);
      const isSideStreet = random() < 0.12;
      step = 2 * half + road.inPoints(row.gap + (isSideStreet ? 10 : 0));
      break;
    }
    first += step;
  }
}

function addLamps(site: Site, side: Side): void {
  const { road, verges, visuals } = site;
  const pitch = road.inPoints(LAMP_SPACING_METRES);
  for (let index = side > 0 ? 0 : pitch >> 1; index < road.points.length; index += pitch) {
    if (verges[side].roadsides[index].pavement === 0) continue;
    const foot = site.ground.landUnder(behindBarrier(site, index, side, 1));
    if (!foot || site.footprints.covers(foot)) continue;
    const { forward } = road.points[index];
    const head = addScaled(addScaled(foot, UP, 8), rightOf(forward), -1.2 * side);
    site.optional.push({
      distance: 30,
      build() {
        visuals.addBox(standingBox(foot, forward, [0.2, 8, 0.2]), LAMP_POST);
        visuals.addBox(standingBox(head, forward, [2.6, 0.18, 0.3]), LAMP_POST);
      },
    });
  }
}

/** `isOnlyChosen` keeps the buildings to the stretches where a section asks for them. */
export function buildTown(site: Site, isOnlyChosen = false): void {
  const random = seededRandom(1929);
  for (const row of ROWS) for (const side of SIDES) buildRow(site, side, row, random, isOnlyChosen);
  for (const side of SIDES) addLamps(site, side);
}
