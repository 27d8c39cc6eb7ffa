// Parts that only overlap in a model, as a lamp does its socket, are simplified apart. The game draws no backs, so the
// road would show through the crack. Backs on the faces' own vertices stop that, and the game limits only vertices.
import { groupBy } from '../../base/collections.ts';
import {
  type Vec3,
  add,
  addScaled,
  cross,
  distance,
  dot,
  normalised,
  pointAt,
  subtract,
} from '../../geometry/vector.ts';
import {
  type Mesh,
  cornersOfFace,
  faceCount,
  meshBounds,
  normalOfFace,
  reversedFaces,
} from '../../mesh/mesh.ts';
import { rimsOf } from '../../mesh/rims.ts';
import { gathered, withoutFaces } from '../../mesh/select.ts';
import { keyOfTriangle, weldedShape } from '../../mesh/weld.ts';
import { type CarMesh, originOfFace } from '../mesh/car-mesh.ts';
import { orthoView } from '../raster/id-buffer.ts';
import { rayCasterFor } from '../raster/rays.ts';

const VIEWS = 48;
/** A spiral round the car, closest near the level of the road, where most cameras are. */
const DIRECTIONS = Array.from({ length: VIEWS }, (_, at): Vec3 => {
  const rise = 1.2 * (at / VIEWS) ** 2 - 0.1;
  return [Math.cos(rise) * Math.sin(2.4 * at), Math.sin(rise), Math.cos(rise) * Math.cos(2.4 * at)];
});
const COLUMNS = 96;
/** How far beside a rim a ray passes. */
const CLEARANCE_METRES = 0.0003;
/** Where a crack's other side is looked for. A wider gap is an opening, whose backs are seen anyway. */
const WIDTHS_METRES = [0.003, 0.008, 0.02];
/** The most that one side of a crack stands before the other. From a slant, any opening looks narrow. */
const STEP_METRES = 0.08;
/** A surface that is no farther behind a rim closes it. */
const SHALLOW_METRES = 0.3;
/** Other rays go farther in than those that were tried. */
const DEPTH_MARGIN = 1.5;

/** The spots on rims where a ray gets in through a narrow gap, and how far in it gets at most. */
function cracksIn(mesh: Mesh): Map<Vec3, number> {
  const [rims, bounds] = [rimsOf(mesh), meshBounds(mesh)];
  const cracks = new Map<Vec3, number>();
  for (const from of rims.length > 0 ? DIRECTIONS : []) {
    const cast = rayCasterFor(mesh, orthoView(bounds, from, COLUMNS));
    for (const { along, spots } of rims) {
      // On this side there is a front less, or a back more.
      const aside = normalised(cross(along, from));
      for (const spot of spots) {
        const { front, back } = cast(addScaled(spot, aside, CLEARANCE_METRES));
        if (
          front > Math.max(SHALLOW_METRES, back + CLEARANCE_METRES) &&
          Math.abs(back) >= (cracks.get(spot) ?? 0) &&
          WIDTHS_METRES.some((width) => Math.abs(cast(addScaled(spot, aside, width)).front) < STEP_METRES)
        )
          cracks.set(spot, Math.abs(back));
      }
    }
  }
  return cracks;
}

/** With a back on every solid face that could be seen from behind through a crack. */
export function withCracksLined(mesh: CarMesh): CarMesh {
  const cracks = [...cracksIn(mesh)];
  const places = weldedShape(mesh).indices;
  const sides = groupBy(Array(faceCount(mesh)).keys(), (face) => keyOfTriangle(places, face));
  const backless = [...sides.values()].flatMap(([face, ...twins]) =>
    twins.some((twin) => dot(normalOfFace(mesh, face), normalOfFace(mesh, twin)) < 0) ? [] : face,
  );
  const lined = backless.filter((face) => {
    // A back on glass would tint the view through the cabin once more.
    if (originOfFace(mesh, face).material.transparency === 'alpha') return false;
    const [a, b, c] = cornersOfFace(mesh, face);
    const normal = normalised(normalOfFace(mesh, face));
    const size = Math.max(distance(a, b), distance(b, c), distance(c, a));
    return cracks.some(
      ([spot, depth]) =>
        dot(subtract(spot, a), normal) < CLEARANCE_METRES &&
        Math.min(distance(spot, a), distance(spot, b), distance(spot, c)) < DEPTH_MARGIN * depth + size / 2,
    );
  });
  const backs = reversedFaces(gathered(mesh.indices, 3, lined));
  return { ...mesh, indices: Uint32Array.from([...mesh.indices, ...backs]) };
}

/** For a body that was built before. Once simplified, its lining would need normals, and so vertices, of its own. */
export function withoutLining(mesh: CarMesh): CarMesh {
  const faces = [...Array(faceCount(mesh)).keys()];
  const facingOf = (face: number) =>
    dot(
      normalOfFace(mesh, face),
      pointAt(mesh.indices, face)
        .map((vertex) => pointAt(mesh.normals, vertex))
        .reduce(add),
    );
  const backs = faces.filter((face) => facingOf(face) < 0);
  if (backs.length === 0) return mesh;
  const fronts = new Set(
    faces.filter((face) => facingOf(face) > 0).map((face) => keyOfTriangle(mesh.indices, face)),
  );
  return withoutFaces(mesh, new Set(backs.filter((face) => fronts.has(keyOfTriangle(mesh.indices, face)))));
}
