// Lamps and badges are often small loose discs. They cost little shape, so a simplifier makes triangles of them.
import { aroundCircle } from '../../assets/shapes.ts';
import { maxBy, groupBy } from '../../base/collections.ts';
import { type Vec3, boundsOf, dot, pointAt, subtract } from '../../geometry/vector.ts';
import { meshBounds, sizeOf } from '../../mesh/mesh.ts';
import { reindexed, selected } from '../../mesh/select.ts';
import { type CarMesh, objectComponents } from '../mesh/car-mesh.ts';
import { colourDifference } from '../mesh/colour.ts';
import { colourSeen, coveredPixels, fromSide, orthoView, renderView } from '../raster/id-buffer.ts';

const MOST_PIECE_VERTICES = 48;
/** From what the piece covers. */
const LEAST_CONTRAST = 0.25;

/** Simplifying closes the recess that a lamp sits in, and would bury it. */
const LIFT_METRES = 0.025;
const FAN_SIDES = 8;
const LARGEST_DOME_METRES = 0.2;

/** A small round lamp as a cone through its own tip and edge. A ring, which shows less `area`, would hide what it frames. */
function fanOver({ positions }: CarMesh, vertices: number[], from: Vec3, area: number): number[] | undefined {
  const { min, max } = boundsOf(vertices.map((vertex) => pointAt(positions, vertex)));
  const size = subtract(max, min);
  if (Math.max(...size) > LARGEST_DOME_METRES || area < 0.45 * size[0] * size[1]) return undefined;
  const farthest = (way: Vec3) => maxBy(vertices, (vertex) => dot(pointAt(positions, vertex), way));
  const tip = farthest(from);
  const edge = Array.from({ length: FAN_SIDES }, (_, step) =>
    farthest([...aroundCircle((from[2] * step) / FAN_SIDES), 0]),
  );
  return edge
    .map((vertex, at) => [tip, vertex, edge[(at + 1) % FAN_SIDES]])
    .filter((face) => new Set(face).size === 3)
    .flat();
}

/** The lamps by name and then the small pieces at each end that stand out most, up to so many vertices together, and the rest of the model. */
export function splitLamps(model: CarMesh, mostVertices: number): [lamps: CarMesh, rest: CarMesh] {
  const pieces = objectComponents(model);
  const sizes = new Uint32Array(pieces.length);
  for (const piece of pieces) sizes[piece]++;
  const pieceOf = (face: number) => pieces[model.indices[3 * face]];
  const namedLamps = model.origins.map(({ object }) => /ligh|lamp/i.test(object.name));
  const isNamedLamp = (face: number) => namedLamps[model.tags[model.indices[3 * face]]];
  const [modelWidth, modelHeight] = sizeOf(model);
  const large = selected(model, (face) => sizes[pieceOf(face)] > MOST_PIECE_VERTICES);
  const showing = [fromSide.front, fromSide.behind].flatMap((from) => {
    const view = orthoView(meshBounds(model), from, 96);
    const [all, under] = [renderView(model, view), renderView(large, view)];
    const standsOut = (pixel: number) =>
      isNamedLamp(all.faces[pixel]) ||
      under.faces[pixel] < 0 ||
      colourDifference(colourSeen(all, pixel), colourSeen(under, pixel)) > LEAST_CONTRAST;
    const faces = coveredPixels(all)
      .filter(standsOut)
      .map((pixel) => all.faces[pixel]);
    const pixelArea = (modelWidth * modelHeight) / (view.width * view.height);
    return [...groupBy(faces, pieceOf)].flatMap(([piece, { 0: face, length }]) =>
      length < 6 ? [] : { piece, from, area: length * pixelArea, isNamed: isNamedLamp(face) },
    );
  });
  showing.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.area - a.area);

  const lamps = new Map<number, number[]>();
  const positions = model.positions.slice();
  let room = mostVertices;
  for (const { piece, from, area, isNamed } of showing) {
    if (room < 3 || lamps.has(piece) || (!isNamed && sizes[piece] > MOST_PIECE_VERTICES)) continue;
    const whole = [...model.indices.filter((vertex) => pieces[vertex] === piece)];
    const fan = sizes[piece] > MOST_PIECE_VERTICES ? fanOver(model, whole, from, area) : undefined;
    const corners = fan ?? whole;
    const cost = new Set(corners).size;
    if (cost > Math.min(room, MOST_PIECE_VERTICES)) continue;
    lamps.set(piece, corners);
    if (fan) for (const vertex of new Set(corners)) positions[3 * vertex + 2] += from[2] * LIFT_METRES;
    room -= cost;
  }
  return [
    reindexed({ ...model, positions }, Uint32Array.from([...lamps.values()].flat())),
    selected(model, (face) => !lamps.has(pieceOf(face))),
  ];
}
