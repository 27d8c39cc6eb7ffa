// Static scenery. Terrain that is level with the road, or pokes through it, would hide it or z-fight with it.
import type { Reporter } from '../../../base/reporter.ts';
import { formatCount } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { type Triangle, fanOf, heightOn } from '../../../geometry/triangle-soup.ts';
import { type Vec3, lerp, faceNormal, addScaled, pointAt } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { meshOfTriangles } from '../../../mesh/from-triangles.ts';
import { merged } from '../../../mesh/merge.ts';
import { withVertices, withoutFaces } from '../../../mesh/select.ts';
import { welded } from '../../../mesh/weld.ts';
import {
  type Face,
  FaceIndex,
  heightAt,
  isDrivable,
  isPaved,
  newFace,
  outwardOf,
  roadFaces,
} from '../../faces.ts';
import { drawingCost } from '../../props/budget.ts';
import { type PartFace, facesOfParts } from '../../scenery/pieces.ts';
import { withVisibleSides } from '../../scenery/sides.ts';
import { ChangeReport } from '../change-report.ts';
import { type Polygon, clipPolygon, overlapping, reachesInto, subtractPolygons } from '../clipping.ts';
import {
  type Item,
  isTerrainItem,
  itemsWith,
  namesOf,
  partsOfItems,
  trianglesOfItem,
  withParts,
} from '../items.ts';
import { TUNNEL_METRES } from '../repair/bridges.ts';
import type { RepairedTrack } from '../repair/repair-track.ts';
import { withinDrawingBudget } from '../simplify/drawing.ts';

/** Terrain that lies further under the road than this is left there. */
const CLEARANCE_METRES = 0.015;
const PROBE_METRES = 0.005;

function coveredPart(terrain: Face, road: Face): Polygon {
  const depth = (point: Vec3) => heightAt(terrain, point) - point[1];
  const covered = clipPolygon(road.corners, (point) => depth(point) + CLEARANCE_METRES);
  return clipPolygon(covered, (point) => TUNNEL_METRES - depth(point));
}

/** Upright faces from the edges of cut terrain down to the road, or a driver would see under it. */
function banksOf(pieces: readonly Triangle[], road: FaceIndex): Triangle[] {
  const roadUnder = (point: Vec3) => road.topAt(point, 0);
  return pieces.flatMap((corners) =>
    corners.flatMap((from, edge) => {
      const to = corners[(edge + 1) % 3];
      const [middle, outward] = [lerp(from, to, 0.5), outwardOf(newFace(corners), edge)];
      const beside = roadUnder(addScaled(middle, outward, PROBE_METRES));
      const depth = middle[1] - (beside?.height ?? NaN);
      if (!beside || !(depth > CLEARANCE_METRES && depth < TUNNEL_METRES)) return [];
      if (roadUnder(addScaled(middle, outward, -PROBE_METRES))) return [];
      const footOf = ([x, y, z]: Vec3): Vec3 => [x, Math.min(y, heightOn(beside.face, x, z)), z];
      return fanOf([to, from, footOf(from), footOf(to)]);
    }),
  );
}

/** Triangles over one face of a part, with the texture, colours and normals that it has there. */
function piecesOfFace({ part, index, corners: [a, b, c] }: PartFace, pieces: readonly Triangle[]): MeshPart {
  const own = withVertices(part, pointAt(part.indices, index), new Uint32Array());
  const points = pieces.flat();
  const whole = faceNormal(a, b, c);
  const shares = points.map((point) =>
    [faceNormal(point, b, c), faceNormal(a, point, c), faceNormal(a, b, point)].map(
      (portion) => portion[1] / whole[1],
    ),
  );
  const blended = (values: ArrayLike<number>) => {
    const width = values.length / 3;
    return shares.flatMap(([first, second, third]) =>
      Array.from(
        { length: width },
        (_, i) => first * values[i] + second * values[width + i] + third * values[2 * width + i],
      ),
    );
  };
  return welded({
    ...meshOfTriangles(pieces),
    material: part.material,
    uvs: own.uvs && Float32Array.from(blended(own.uvs)),
    normals: own.normals && Float32Array.from(blended(own.normals)),
    colours: own.colours && Uint8Array.from(Uint8ClampedArray.from(blended(own.colours))),
  });
}

/** A part of the terrain, cut away where it would cover the road. */
function clearOfRoad(part: MeshPart, road: FaceIndex, onCut: (at: Vec3) => void): MeshPart {
  const remainders = new Map<number, MeshPart>();
  for (const face of facesOfParts([part]).filter(isDrivable)) {
    const cuts = overlapping(road, face)
      .map((other) => coveredPart(face, other))
      .filter((cut) => reachesInto(face, cut));
    if (cuts.length === 0) continue;
    onCut(cuts[0][0]);
    const pieces = subtractPolygons(face, cuts);
    remainders.set(face.index, piecesOfFace(face, pieces.concat(banksOf(pieces, road))));
  }
  if (remainders.size === 0) return part;
  return merged([withoutFaces(part, remainders), ...remainders.values()]);
}

function withRoadUncovered(items: readonly Item[], ground: FaceIndex, reporter: Reporter): Item[] {
  const paved = itemsWith(items, 'ground').filter(({ label }) => isPaved(label.surface));
  // Only the finished ground says which faces of an `auto` mesh are road.
  const mixed = namesOf(itemsWith(items, 'auto'));
  const sorted = ground.items.filter(({ owner, surface }) => mixed.has(owner) && isPaved(surface));
  const road = new FaceIndex(roadFaces(paved.flatMap(trianglesOfItem)).concat(sorted));
  const cuts = new ChangeReport();
  const result = items.map((item) =>
    isTerrainItem(item)
      ? withParts(item, (part) => clearOfRoad(part, road, (at) => cuts.add(item.object.name, at)))
      : item,
  );
  cuts.note(reporter, 'scene/terrain-cut', 'Cut away terrain that would hide the road');
  return result;
}

function withFacesOutward(items: readonly Item[], ground: FaceIndex, reporter: Reporter): MeshPart[] {
  const isSparing = 2 * drawingCost(partsOfItems(items)) > gameLimits.advisedDrawnTriangles;
  const flips = new ChangeReport();
  const parts = items.flatMap(({ object, label, parts }) =>
    withVisibleSides(parts, {
      ground: label.role === 'ground' || label.role === 'auto' ? ground : undefined,
      showsBack: ({ material }) => material.doubleSided || label.role === 'wall',
      isSparing,
      onFlip: (at) => flips.add(object.name, at),
    }),
  );
  flips.note(
    reporter,
    'scene/faces-flipped',
    `Turned ${formatCount(flips.count, 'flipped face')} the right way out`,
  );
  return parts;
}

/** Everything that is drawn and stays put, made fit for the game. */
export async function staticScenery(
  items: readonly Item[],
  track: RepairedTrack,
  reporter: Reporter,
): Promise<MeshPart[]> {
  const simple = await withinDrawingBudget(items, track, reporter);
  return withFacesOutward(withRoadUncovered(simple, track.ground, reporter), track.ground, reporter);
}
