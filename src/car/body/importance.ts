// How much each face and seam of a model matters to its looks, so that vertices go on the outline and on lamps.
import { standInWheels } from '../../assets/car.ts';
import { groupBy } from '../../base/collections.ts';
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { nextEdge } from '../../geometry/plan-mesh.ts';
import { largest } from '../../geometry/series.ts';
import { distance, dot, length, normalised, pointAt } from '../../geometry/vector.ts';
import type { Weights } from '../../mesh/collapse.ts';
import { faceCount, meshBounds, normalOfFace, sizeOf, vertexCount } from '../../mesh/mesh.ts';
import { twinEdges, weldedShape } from '../../mesh/weld.ts';
import { pieceOf } from '../fit/pieces.ts';
import { type CarMesh, meshOfObjects } from '../mesh/car-mesh.ts';
import { type Rgba, colourDifference } from '../mesh/colour.ts';
import { fromSide, orthoView, renderLayers, renderView } from '../raster/id-buffer.ts';
import { ring } from './back-faces.ts';
import { coloursOfFace, contrastOf, islandsOf } from './islands.ts';

const VIEWPOINTS = [...ring(1, 0.2, 0), ...ring(1, 0, 1), ...ring(1, 1, 0.5), fromSide.above];
const VIEW_PIXELS = 160;
/** What a face that is never seen counts for, beside one in the open. It must not come through those. */
const HIDDEN = 0.02;
/** A line between black and white counts for a strip of surface this wide, round a piece of `USUAL_PIECE_METRES`. */
const LINE_METRES = 0.2;
/** Lamps, grilles and plates are at the ends, and a driver looks at other cars' ends most. */
export const END_WEIGHT = 6;
/** The outline against the sky counts as this difference of colour. */
const OUTLINE_CONTRAST = 0.2;
/** The same error spoils a small lamp and is lost on a window, so lines count by the size of what they enclose. */
const USUAL_PIECE_METRES = 0.4;
const LEAST_PIECE_METRES = 0.08;
/** An open edge counts for a strip this wide, and a seam or a crease for a share of that. */
const EDGE_METRES = 0.12;
const MOST_EDGE_EXPOSURE = 10;
const OPEN_EDGE_EXPOSURE = 2;
/** Even plain paint has some contrast, as its texture may slide onto what is not plain. */
const LEAST_CONTRAST = 0.05;

/** For each face, the square metres of open surface that would catch the eye as much. */
function areasSeen(mesh: CarMesh, colours: Rgba[][], wheels: readonly WheelPlace[]): Float32Array {
  const islands = islandsOf(mesh);
  const smallness = new Float32Array(islands.length);
  for (const [island, vertices] of groupBy(islands.keys(), (vertex) => islands[vertex]))
    smallness[island] =
      (USUAL_PIECE_METRES / Math.max(LEAST_PIECE_METRES, ...pieceOf(mesh, vertices).size)) ** 2;
  const islandOf = (face: number) => islands[mesh.indices[3 * face]];
  const smallnessOf = (face: number) => smallness[islandOf(face)];
  const tyres = meshOfObjects(standInWheels(wheels));
  const areas = new Float32Array(faceCount(mesh));
  for (const from of VIEWPOINTS) {
    const view = orthoView(meshBounds(mesh), from, VIEW_PIXELS);
    const {
      solid,
      all: { faces, depths },
    } = renderLayers(mesh, view);
    const hiding = renderView(tyres, view).depths;
    const side = 1 / length(view.axes[0]);
    // A surface in the open shows about a quarter of its area, on average.
    const share = (4 * side) / VIEWPOINTS.length;
    const line = LINE_METRES * (from[0] === 0 && from[2] !== 0 ? END_WEIGHT : 1);
    const steps = [1, -1, view.width, -view.width];
    for (let pixel = 0; pixel < faces.length; pixel++) {
      if (!(depths[pixel] > hiding[pixel])) continue;
      const face = faces[pixel];
      let contrast = 0;
      for (const step of steps) {
        const other = faces[pixel + step];
        if (!(other >= 0)) contrast += OUTLINE_CONTRAST ** 2 * smallnessOf(face);
        else if (islandOf(other) !== islandOf(face) && depths[pixel + step] - depths[pixel] < 0.05)
          contrast +=
            colourDifference(colours[face][3], colours[other][3]) ** 2 *
            Math.max(smallnessOf(face), smallnessOf(other));
      }
      areas[face] += share * (side + line * contrast);
      if (solid.faces[pixel] >= 0 && solid.faces[pixel] !== face)
        areas[solid.faces[pixel]] += (share * side) / 2;
    }
  }
  return areas;
}

/** With `isRepainted`, plain parts of a texture may get lettering too. */
export function importanceIn(mesh: CarMesh, wheels: readonly WheelPlace[], isRepainted: boolean): Weights {
  const { indices, positions, uvs } = mesh;
  const normals = Array.from({ length: faceCount(mesh) }, (_, face) => normalOfFace(mesh, face));
  const areas = Float32Array.from(normals, (normal) => length(normal) / 2);
  const colours = normals.map((_, face) => coloursOfFace(mesh, face));

  // A small face is seen or missed by chance, so it is judged with its neighbours.
  const [seenAt, areaAt] = [areasSeen(mesh, colours, wheels), areas].map((ofFaces) => {
    const sums = new Float32Array(vertexCount(mesh));
    indices.forEach((vertex, corner) => (sums[vertex] += ofFaces[Math.floor(corner / 3)]));
    return (face: number) =>
      sums[indices[3 * face]] + sums[indices[3 * face + 1]] + sums[indices[3 * face + 2]];
  });
  const exposures = areas.map((_, face) => HIDDEN + seenAt(face) / areaAt(face));

  const [twins, neighbours] = [indices, weldedShape(mesh).indices].map(twinEdges);
  function edgeWeight(edge: number): number {
    if (twins[edge] >= 0) return 0;
    const [face, other] = [edge, neighbours[edge]].map((corner) => Math.floor(corner / 3));
    const strip =
      EDGE_METRES * distance(pointAt(positions, indices[edge]), pointAt(positions, indices[nextEdge(edge)]));
    // Even out of sight, an open edge is tucked behind something, and would leave a hole if it moved.
    if (other < 0) return strip * OPEN_EDGE_EXPOSURE;
    const contrast = colourDifference(colours[face][edge % 3], colours[other][neighbours[edge] % 3]);
    const crease = (1 - dot(normalised(normals[face]), normalised(normals[other]))) / 4;
    return strip * Math.max(LEAST_CONTRAST, contrast, crease) * Math.min(MOST_EDGE_EXPOSURE, exposures[face]);
  }

  // A repeating texture has large uvs, which must not outweigh the shape.
  const metresPerUv = largest(sizeOf(mesh)) / uvs.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const faces = areas.map((area, face) => area * exposures[face]);
  return {
    faces,
    textures: faces.map(
      (weight, face) =>
        weight * (metresPerUv * (isRepainted ? 0.5 : LEAST_CONTRAST + contrastOf(colours[face]))) ** 2,
    ),
    edges: new Float32Array(indices.length).map((_, edge) => edgeWeight(edge)),
  };
}
