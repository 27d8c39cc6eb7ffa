// Parts that only overlap in a model, as a lamp does its socket, are simplified apart. The game draws no backs, so the
// road would show through the crack. Backs on the faces' own vertices stop that, and the game limits only vertices.
import { groupBy, sumBy } from '../../base/collections.ts';
import { type Vec3, add, addScaled, cross, dot, normalised, pointAt } from '../../geometry/vector.ts';
import {
  type Mesh,
  faceCount,
  meshBounds,
  normalOfFace,
  reversedFaces,
  vertexCount,
} from '../../mesh/mesh.ts';
import { type Rim, rimsOf } from '../../mesh/rims.ts';
import { gathered, withoutFaces } from '../../mesh/select.ts';
import { keyOfTriangle, weldedShape } from '../../mesh/weld.ts';
import { type CarMesh, originOfFace } from '../mesh/car-mesh.ts';
import { orthoView } from '../raster/id-buffer.ts';
import { rayCasterFor } from '../raster/rays.ts';

/** A spiral round the car, closest near the level of the road, where most cameras are. */
const directions = (count: number) =>
  Array.from({ length: count }, (_, at): Vec3 => {
    const rise = 1.2 * (at / count) ** 2 - 0.1;
    return [Math.cos(rise) * Math.sin(2.4 * at), Math.sin(rise), Math.cos(rise) * Math.cos(2.4 * at)];
  });
/** To find the cracks, and then all that lies behind them. */
const VIEWS = { few: directions(64), many: directions(240) };
const COLUMNS = 64;
/** How far beside a rim a ray passes. */
const CLEARANCE_METRES = 0.0003;
/** Where a crack's other side is looked for. A wider gap is an opening, whose backs are seen anyway. */
const WIDTHS_METRES = [0.003, 0.008, 0.02];
/** The most that one side of a crack stands before the other. From a slant, any opening looks narrow. */
const STEP_METRES = 0.08;
/** A surface that is no farther behind a rim closes it. A deeper one is missed from some other angle. */
const SHALLOW_METRES = 0.02;
/** A lining is lit as its front is, so no larger share of the faces gets one. */
const MOST_LINED = 0.1;
/** Beside a ray that reaches the road: one that ends on a far part of the car, or that meets a neighbouring face. */
const MINOR = 0.05;

/** The rays that get in through a narrow gap beside a rim and meet a back, and whether they then go right through. */
function leaksIn(mesh: Mesh, rims: readonly Rim[], views: readonly Vec3[]) {
  const bounds = meshBounds(mesh);
  const leaks: { rim: Rim; backFace: number; isThrough: boolean }[] = [];
  for (const from of rims.length > 0 ? views : []) {
    const cast = rayCasterFor(mesh, orthoView(bounds, from, COLUMNS));
    for (const rim of rims) {
      // On this side there is a front less, or a back more.
      const aside = normalised(cross(rim.along, from));
      for (const spot of rim.spots) {
        const { front, back, backFace } = cast(addScaled(spot, aside, CLEARANCE_METRES));
        if (
          front > Math.max(SHALLOW_METRES, back + CLEARANCE_METRES) &&
          WIDTHS_METRES.some((width) => Math.abs(cast(addScaled(spot, aside, width)).front) < STEP_METRES)
        )
          leaks.push({ rim, backFace, isThrough: front === Infinity });
      }
    }
  }
  return leaks;
}

/** With a back on the solid faces that are seen from behind through cracks. */
export function withCracksLined(mesh: CarMesh): CarMesh {
  const rims = rimsOf(mesh);
  const cracked = new Set(leaksIn(mesh, rims, VIEWS.few).flatMap(({ rim }) => rim.ends));
  const suspects = rims.filter(({ ends }) => ends.some((end) => cracked.has(end)));
  const places = weldedShape(mesh).indices;
  const [atFace, atPlace] = [new Float32Array(faceCount(mesh)), new Float32Array(vertexCount(mesh))];
  for (const { backFace, isThrough } of leaksIn(mesh, suspects, VIEWS.many)) {
    atFace[backFace] += isThrough ? 1 : MINOR;
    // Rays from other directions meet the faces round it.
    if (isThrough) for (const place of pointAt(places, backFace)) atPlace[place] += MINOR;
  }
  const needs = atFace.map((need, face) => need + sumBy(pointAt(places, face), (place) => atPlace[place]));
  const lined = [...groupBy(needs.keys(), (face) => keyOfTriangle(places, face)).values()]
    .flatMap(([face, ...twins]) =>
      twins.some((twin) => dot(normalOfFace(mesh, face), normalOfFace(mesh, twin)) < 0) ? [] : face,
    )
    // A back on glass would tint the view through the cabin once more.
    .filter((face) => needs[face] > 0 && originOfFace(mesh, face).material.transparency !== 'alpha')
    .sort((a, b) => needs[b] - needs[a])
    .slice(0, MOST_LINED * faceCount(mesh));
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
