import { PaddockError } from '../../base/error.ts';
import { UP, type Vec3, inPlan, addScaled } from '../../geometry/vector.ts';
import { filledImage } from '../../media/draw.ts';
import { drawText } from '../../media/lettering.ts';
import { STEEL, behindBarrier } from '../outline/plots.ts';
import { SIDES } from '../outline/roadway.ts';
import type { Site } from '../outline/site.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { cornerOf, standingBox } from '../scenery/visuals.ts';
import type { TrackTexture } from '../track-scene.ts';
import { CREDITS, type CreditName } from './credits.ts';

const SIZE_METRES: Vec3 = [7, 2.6, 0.2];
/** Its lower edge is above the catch fence. */
const POST_METRES = 3.6;
const BETWEEN_METRES = 50;

export function creditTexture(name: CreditName): TrackTexture {
  const image = filledImage(256, 128, [246, 246, 240]);
  CREDITS[name].board.forEach((text, row) =>
    drawText(image, text, [128, 26 + 38 * row], {
      size: 18,
      mostWidth: 244,
      align: 'centre',
      colour: [20, 40, 90],
    }),
  );
  return { image, transparency: 'opaque', clampU: true, clampV: true };
}

/** At the first free place after the start line, turned toward the grid. */
export function putUpCreditBoard(site: Site, name: CreditName, order: number): void {
  const { road, ground, footprints, visuals } = site;
  for (let metres = (order + 1) * BETWEEN_METRES; metres < road.lengthMetres; metres += 10) {
    const index = road.indexAt(metres);
    for (const side of SIDES) {
      const place = behindBarrier(site, index, side, 4.5);
      const [east, , north] = road.points[index].forward;
      const facing: Vec3 = [-0.8 * east - 0.6 * side * north, 0, -0.8 * north + 0.6 * side * east];
      const foot = ground.under(place)?.place ?? inPlan(place);
      const box = standingBox(addScaled(foot, UP, POST_METRES), facing, SIZE_METRES);
      const isFree = (corner: Vec3) => ground.landUnder(corner) && !footprints.covers(corner, 5);
      if (!footprintOf(box).every(isFree)) continue;
      visuals.addBox(box, STEEL, { front: { texture: CREDITS[name].member, normal: UP } });
      for (const across of [-0.8, 0.8]) {
        const postFoot = addScaled(cornerOf(box, [across, -1, 0]), UP, -POST_METRES - 1);
        visuals.addBox(standingBox(postFoot, facing, [0.2, POST_METRES + 1, 0.2]), STEEL);
      }
      footprints.add(footprintOf(box));
      return;
    }
  }
  throw new PaddockError('There is no room by the track for the board that credits its data.', {
    code: 'place/no-room-for-credit',
    remedy: 'Make the lap longer or its verges narrower.',
  });
}
