import { addToGroup } from '../base/collections.ts';
import { PaddockError } from '../base/error.ts';
import { areaOfTriangle, trianglesOf } from '../geometry/triangle-soup.ts';
import { pointAt } from '../geometry/vector.ts';
import { vertexComponents } from './components.ts';
import { withFansThinned } from './fans.ts';
import { merged, mergedByMaterial } from './merge.ts';
import { unitNormals } from './normals.ts';
import { gathered, withVertices } from './select.ts';
import { welded } from './weld.ts';
import { type Mesh, vertexCountOf } from './mesh.ts';
import { type Simplifier, loadSimplifier } from './simplifier.ts';

type Part = Mesh & { material: unknown };

/** All the parts in one vertex list, so that no crack opens where two materials meet. */
interface Model {
  parts: Part[];
  whole: Part;
  /** The positions that the simplifier sees. */
  shape: Float32Array;
  /** For each vertex: its part, the connected piece of texture it lies in, and the first vertex at its place. */
  partOf: Uint32Array;
  islandOf: Uint32Array;
  placeOf: Uint32Array;
  /** For each island, its vertices that lie on a seam. */
  seamsOf: Map<number, number[]>;
}

const keyOf = (place: number, look: number) => place * 2 ** 26 + look;

function modelOf(parts: Part[], simplifier: Simplifier): Model {
  const whole = merged(parts);
  const partOf = Uint32Array.from(
    parts.flatMap(({ positions }, part) => Array<number>(positions.length / 3).fill(part)),
  );
  const islandOf = vertexComponents(whole);
  // Corners that differ only by rounding would count as a hole, whose rim cannot be simplified.
  const grain = simplifier.getScale(whole.positions, 3) / 2 ** 17 || 1;
  const shape = whole.positions.map((metres) => Math.round(metres / grain) + 0);
  const placeOf = simplifier.generatePositionRemap(shape, 3);
  const sharedPlaces = new Set(placeOf.filter((place, vertex) => place !== vertex));
  const seamsOf = new Map<number, number[]>();
  islandOf.forEach((island, vertex) => {
    if (sharedPlaces.has(placeOf[vertex])) addToGroup(seamsOf, island, vertex);
  });
  return { parts, whole, shape, partOf, islandOf, placeOf, seamsOf };
}

/** The vertex in the same piece of texture as `home` that best stands in for `corner`. */
function nearestInIsland({ shape, islandOf, seamsOf }: Model, home: number, corner: number): number {
  if (islandOf[corner] === islandOf[home]) return corner;
  const [x, y, z] = pointAt(shape, corner);
  const gapTo = (vertex: number) =>
    Math.abs(shape[3 * vertex] - x) +
    Math.abs(shape[3 * vertex + 1] - y) +
    Math.abs(shape[3 * vertex + 2] - z);
  let [nearest, least] = [home, gapTo(home)];
  for (const vertex of seamsOf.get(islandOf[home]) ?? []) {
    const gap = gapTo(vertex);
    if (gap === 0) return vertex;
    if (gap < least) [nearest, least] = [vertex, gap];
  }
  return nearest;
}

/**
 * The parts for some faces of the model. A face whose corners ended up in different pieces of texture
 * would smear all that lies between them, so it takes its attributes from one piece only.
 */
function partsFromFaces(model: Model, faces: Uint32Array): Part[] {
  const { parts, whole, partOf, islandOf, placeOf } = model;
  const drafts = parts.map(() => ({
    numberOf: new Map<number, number>(),
    looks: [] as number[],
    places: [] as number[],
    indices: [] as number[],
  }));
  for (let face = 0; face < faces.length / 3; face++) {
    const corners = pointAt(faces, face);
    const home = islandOf[corners[1]] === islandOf[corners[2]] ? corners[1] : corners[0];
    const { numberOf, looks, places, indices } = drafts[partOf[home]];
    for (const corner of corners) {
      const place = placeOf[corner];
      const look = nearestInIsland(model, home, corner);
      const number = numberOf.get(keyOf(place, look)) ?? looks.length;
      if (number === looks.length) {
        numberOf.set(keyOf(place, look), number);
        looks.push(look);
        places.push(place);
      }
      indices.push(number);
    }
  }
  return drafts.flatMap(({ looks, places, indices }, index) => {
    if (indices.length === 0) return [];
    const part = withVertices(
      { ...whole, material: parts[index].material },
      looks,
      Uint32Array.from(indices),
    );
    return { ...part, positions: gathered(whole.positions, 3, places) };
  });
}

/** Brings faces down to about `target` corners, or as near as it can. */
type Reducer = (faces: Uint32Array, target: number) => Uint32Array;

/** From the most careful to the one that cannot fail. Errors are shares of the model's size. */
function reducersFor({ whole: { uvs }, shape: positions }: Model, simplifier: Simplifier): Reducer[] {
  const attributes = uvs ?? new Float32Array((2 * positions.length) / 3);
  // A repeating texture has large uvs, which must not outweigh the shape.
  const uvWeight = 0.5 / attributes.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const collapse =
    (error: number, ...flags: ('Prune' | 'Permissive')[]): Reducer =>
    (faces, target) =>
      simplifier.simplifyWithAttributes(
        faces,
        positions,
        3,
        attributes,
        2,
        [uvWeight, uvWeight],
        null,
        target,
        error,
        // Without these, a thin plate such as a wing shrinks to nothing, and a window slides, at no cost.
        ['PreserveFolds', 'RegularizeLight', ...flags],
      )[0];
  const snapToGrid: Reducer = (faces, target) =>
    simplifier.simplifySloppy(faces, positions, 3, null, target, 1)[0];
  const keepLargest: Reducer = (faces, target) => {
    const areas = trianglesOf({ positions, indices: faces }).map(areaOfTriangle);
    const largestFirst = [...areas.keys()].sort((a, b) => areas[b] - areas[a]);
    return gathered(faces, 3, largestFirst.slice(0, target / 3));
  };
  return [
    collapse(0.004, 'Prune'),
    collapse(0.05, 'Prune', 'Permissive'),
    collapse(0.25, 'Permissive'),
    snapToGrid,
    keepLargest,
  ];
}

interface Draft {
  faces: Uint32Array;
  parts: Part[];
}

/** Reduces in steps until the draft fits or the reducer can do no more. A step that goes too far is tried again, smaller. */
function reducedToFit(model: Model, start: Draft, reduce: Reducer, mostVertices: number): Draft {
  const RETRIES = 4;
  let [draft, retries] = [start, 0];
  let fitting: Draft | undefined;
  let share: number | undefined;
  while (vertexCountOf(draft.parts) > mostVertices) {
    share ??= Math.min(0.98, mostVertices / vertexCountOf(draft.parts));
    const faces = reduce(draft.faces, 3 * Math.max(1, Math.floor((share * draft.faces.length) / 3)));
    if (faces.length === 0 || faces.length >= draft.faces.length) break;
    const next = { faces, parts: partsFromFaces(model, faces) };
    const count = vertexCountOf(next.parts);
    if (count > mostVertices) [draft, share] = [next, undefined];
    else {
      if (!fitting || count > vertexCountOf(fitting.parts)) fitting = next;
      if (count >= 0.9 * mostVertices || ++retries > RETRIES) break;
      share = (share + 1) / 2;
    }
  }
  return fitting ?? draft;
}

/**
 * The same model in at most `mostVertices` vertices, with one part for each material that is left.
 * Texture seams are kept for as long as the budget allows. If anything must go, hard edges become smooth.
 */
export async function simplifyParts<P extends Part>(parts: readonly P[], mostVertices: number): Promise<P[]> {
  if (!(mostVertices >= 3))
    throw new PaddockError(`A mesh needs at least 3 vertices, not ${mostVertices}.`, {
      code: 'mesh/too-few-vertices',
    });
  const exact = mergedByMaterial(parts).map(welded);
  if (vertexCountOf(exact) <= mostVertices) return exact;

  const simplifier = await loadSimplifier();
  let model = modelOf(
    exact.map((part) => welded({ ...part, normals: undefined })),
    simplifier,
  );
  const thinned = withFansThinned(model.whole, model.placeOf);
  if (thinned !== model.whole.indices && thinned.length > 0)
    model = modelOf(partsFromFaces(model, thinned), simplifier);
  let draft: Draft = { faces: model.whole.indices, parts: model.parts };
  for (const reduce of reducersFor(model, simplifier))
    draft = reducedToFit(model, draft, reduce, mostVertices);
  return draft.parts.map((part) => ({ ...part, normals: unitNormals(part) }) as P);
}
