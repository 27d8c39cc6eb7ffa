// Light is stored only at vertices, so ground needs more of them where the edge of a shadow crosses it.
import { sumBy } from '../../base/collections.ts';
import { pairKey } from '../../geometry/scalar.ts';
import type { Mesh } from '../../mesh/mesh.ts';

/** Given the positions and the places in them of two vertices. It must answer the same for either order, or cracks open. */
type EdgeTest = (positions: readonly number[], from: number, to: number) => boolean;

const MOST_ROUNDS = 5;

/** A mesh on its way to being cut finer. */
interface Work {
  positions: number[];
  /** The two ends of the edge that each new vertex halves. */
  parents: number[];
  /** The new vertex of each such pair. */
  middles: Map<number, number>;
  settled: number[];
  /** The faces that may be cut again. */
  open: number[];
}

function workOn({ positions, indices }: Mesh): Work {
  const [settled, open]: number[][] = [[], []];
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const upward =
      (positions[b + 2] - positions[a + 2]) * (positions[c] - positions[a]) -
      (positions[b] - positions[a]) * (positions[c + 2] - positions[a + 2]);
    (upward > 0.01 ? open : settled).push(indices[i], indices[i + 1], indices[i + 2]);
  }
  return {
    positions: open.length > 0 ? Array.from(positions) : [],
    parents: [],
    middles: new Map(),
    settled,
    open,
  };
}

/** Adds the parts of a face to `made`. `ab`, `bc` and `ca` are the middles of its edges, or -1, but not all three. */
function cut(made: number[], a: number, b: number, c: number, ab: number, bc: number, ca: number): void {
  if (ab < 0) cut(made, b, c, a, bc, ca, ab);
  else if (bc >= 0 && ca >= 0) made.push(a, ab, ca, ab, b, bc, bc, c, ca, ab, bc, ca);
  else if (bc >= 0) made.push(a, ab, c, ab, b, bc, ab, bc, c);
  else if (ca >= 0) made.push(a, ab, ca, ab, b, c, ab, c, ca);
  else made.push(a, ab, c, ab, b, c);
}

/** The vertex that halves an edge, made when it is first asked for. */
function middleOf({ positions, parents, middles }: Work, a: number, b: number): number {
  const key = pairKey(a, b);
  const known = middles.get(key);
  if (known !== undefined) return known;
  middles.set(key, positions.length / 3);
  parents.push(a, b);
  for (let k = 0; k < 3; k++) positions.push((positions[3 * a + k] + positions[3 * b + k]) / 2);
  return positions.length / 3 - 1;
}

/** Halves each edge that fails the test, and gives the faces that this makes. The others are settled. */
function cutOnce(work: Work, needsCutting: EdgeTest): number[] {
  const { positions, settled, open } = work;
  const made: number[] = [];
  for (let i = 0; i < open.length; i += 3) {
    const a = open[i];
    const b = open[i + 1];
    const c = open[i + 2];
    const ab = needsCutting(positions, 3 * a, 3 * b) ? middleOf(work, a, b) : -1;
    const bc = needsCutting(positions, 3 * b, 3 * c) ? middleOf(work, b, c) : -1;
    const ca = needsCutting(positions, 3 * c, 3 * a) ? middleOf(work, c, a) : -1;
    if (ab < 0 && bc < 0 && ca < 0) settled.push(a, b, c);
    else cut(made, a, b, c, ab, bc, ca);
  }
  return made;
}

function finished<M extends Mesh>(mesh: M, { parents }: Work, faces: number[], added: number): M {
  if (added === 0) return mesh;
  const extended = (values: ArrayLike<number>, size: number) => {
    const all = new Float32Array(values.length + size * added);
    all.set(values);
    for (let i = 0; i < size * added; i++) {
      const vertex = 2 * Math.floor(i / size);
      all[values.length + i] =
        (all[size * parents[vertex] + (i % size)] + all[size * parents[vertex + 1] + (i % size)]) / 2;
    }
    return all;
  };
  const { positions, uvs, normals, colours } = mesh;
  return {
    ...mesh,
    positions: extended(positions, 3),
    indices: new Uint32Array(faces),
    uvs: uvs && extended(uvs, 2),
    normals: normals && extended(normals, 3),
    colours: colours && new Uint8Array(extended(colours, 4)),
  };
}

/** Cuts the faces that look upward, in as many rounds as add no more than `spareFaces` to all the meshes together. */
export function subdivided<M extends Mesh>(
  meshes: readonly M[],
  needsCutting: EdgeTest,
  spareFaces: number,
): readonly M[] {
  if (spareFaces <= 0) return meshes;
  const works = meshes.map(workOn);
  const most = sumBy(meshes, ({ indices }) => indices.length) + 3 * spareFaces;
  const stateOf = ({ settled, open, parents }: Work) => ({
    settled: settled.length,
    open,
    added: parents.length / 2,
  });
  let kept = works.map(stateOf);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const work of works) work.open = cutOnce(work, needsCutting);
    if (sumBy(works, ({ settled, open }) => settled.length + open.length) > most) break;
    kept = works.map(stateOf);
  }
  return kept.map(({ settled, open, added }, k) =>
    finished(meshes[k], works[k], works[k].settled.slice(0, settled).concat(open), added),
  );
}
