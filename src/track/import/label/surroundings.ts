// What lies round a road that no name told: it has no names either, so slope and picture must say what it is.
import { groupBy } from '../../../base/collections.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { column } from '../../../geometry/polyline.ts';
import { rangeOf } from '../../../geometry/series.ts';
import { centroidOf } from '../../../geometry/triangle-soup.ts';
import { APRON, FaceIndex, HEADROOM, areaOf, heightAt } from '../../faces.ts';
import { labelOfName, surfaceWord } from '../../names.ts';
import { type PartFace, piecesOf } from '../../scenery/pieces.ts';
import { overlapping, standsOnRoad } from '../clipping.ts';
import { type Item, facesOfItems, isRoadItem, itemsWith, withFacesAs } from '../items.ts';
import { TUNNEL_METRES } from '../repair/bridges.ts';
import { pictureNameOf, usualAppearanceOf } from './appearance.ts';
import { sortedBySlope } from './auto.ts';
import { WIDEST_ROAD, widthOf } from './land.ts';

/** Further from the road than this, nothing is made a wall, and broad grey ground is rock rather than paving. */
const NEAR_METRES = 20;
const TALLEST_FENCE = 4;
const PAINT_OVERHANG = 0.05;

/** A tree is often a tall card, most of which is air. */
const isFoliage = ({ part, corners }: PartFace) =>
  part.material.transparency !== 'opaque' && rangeOf(column(corners, 1)) > TALLEST_FENCE;

/** Less what is only drawn: paint on the road, and bridges, which unlike a hill with a tunnel have ground under them. */
function groundAmong(ground: readonly PartFace[], road: FaceIndex): PartFace[] {
  const all = new FaceIndex([...ground, ...road.items]);
  const isOverRoad = (face: PartFace) =>
    overlapping(road, face).some(({ corners: [under] }) => heightAt(face, under) > under[1] + HEADROOM);
  const isBridge = (piece: PartFace[]) =>
    areaOf(piece.filter((face) => all.farBelow(face).length > 0)) > areaOf(piece) / 2 &&
    piece.some(isOverRoad);
  const isPaint = (piece: PartFace[]) =>
    piece.every(({ corners }) =>
      [centroidOf(corners), ...corners].every((point) => road.topAt(point, PAINT_OVERHANG)),
    );
  return piecesOf(ground).flatMap((piece) => (isPaint(piece) || isBridge(piece) ? [] : piece));
}

/** The items, with the ground and the walls among those that have no name. */
export function withSurroundingsSorted(items: readonly Item[], reporter: Reporter): Item[] {
  const road = new FaceIndex(facesOfItems(items.filter(isRoadItem)));
  const isNear = ({ corners }: PartFace) =>
    corners.every((corner) => road.around([corner], NEAR_METRES).length > 0);
  const unnamed = facesOfItems(items.filter(({ isUnnamed }) => isUnnamed));
  const faces = [...groupBy(unnamed, ({ part }) => part)].flatMap(([part, own]) =>
    labelOfName(pictureNameOf(part))?.role === 'scenery' ? [] : own,
  );
  const { ground, walls } = sortedBySlope(faces, facesOfItems(itemsWith(items, 'ground')));

  const surfaceOf = (own: PartFace[]) => {
    const label = labelOfName(pictureNameOf(own[0].part));
    if (label?.role === 'ground') return label.surface === Surface.road ? APRON : label.surface;
    const isGrey = ['paved', 'dark', 'pale'].includes(usualAppearanceOf(own) ?? '');
    return isGrey && (own.every(isNear) || widthOf(own) <= WIDEST_ROAD.pale) ? APRON : Surface.grass;
  };
  const bySurface = groupBy(groupBy(groundAmong(ground, road), ({ part }) => part).values(), surfaceOf);
  return withFacesAs(
    items,
    reporter,
    ...[...bySurface].map(([surface, parts]) => ({
      faces: parts.flat(),
      surface,
      note: `By its slope and its picture, this is ${surfaceWord(surface)}`,
    })),
    {
      faces: walls.filter(
        (face) =>
          road.around(face.corners, NEAR_METRES).length > 0 &&
          !isFoliage(face) &&
          !standsOnRoad(road, face.corners, TUNNEL_METRES),
      ),
      note: 'What stands on the ground near the road is solid',
    },
  );
}
