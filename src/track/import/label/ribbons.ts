// A road is modelled as a row of quads, each joined to the next by a rung that runs from side to side.
// This follows such rows, as Blender's face loop selection does.
import { inputLimits } from '../../../base/limits.ts';
import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { pathLength } from '../../../geometry/polyline.ts';
import { median } from '../../../geometry/series.ts';
import { type Vec3, add, dot, length, lerp, subtract } from '../../../geometry/vector.ts';
import { keyOfTriangle, twinEdges, weldPoints } from '../../../mesh/weld.ts';
import { SHORTEST_LAP_METRES } from '../../centreline/dimensions.ts';
import { cornersOfFaces, isDrivable } from '../../faces.ts';
import type { PartFace } from '../../scenery/pieces.ts';

export interface Ribbon {
  faces: PartFace[];
  /** The two ends of each rung, in order along it. */
  rungs: [Vec3, Vec3][];
  isClosed: boolean;
}

/** How much a rung may differ from the one before, as a share of its length: in a quad, and across a gap. */
const MOST_CHANGE = { quad: 0.6, gap: 0.3 };
const LONGEST_GAP = 12;
/** Ground that carries on sideways for more quads than this is a sheet. */
const MOST_LANES = 32;
const NONE = -1;

const previousEdge = (edge: number) => nextEdge(nextEdge(edge));
const faceOf = (edge: number) => Math.floor(edge / 3);

/** Faces that can carry a wheel, each once and wound upward. Edge `e` runs from corner `e` to the next of its face. */
class QuadMesh {
  readonly faces: PartFace[];
  readonly corners: Vec3[];
  readonly twins: Int32Array;
  /** For each edge, the one that lies opposite in the quad that it leads into. */
  readonly exits: number[];

  constructor(given: readonly PartFace[]) {
    const level = given.filter(isDrivable);
    const welded = weldPoints(cornersOfFaces(level));
    this.faces = [...new Map(level.map((face, at) => [keyOfTriangle(welded, at), face])).values()];
    this.corners = this.faces.flatMap(({ corners, normal }) =>
      normal[1] > 0 ? corners : corners.toReversed(),
    );
    this.twins = twinEdges(weldPoints(this.corners));
    this.exits = this.corners.map((_, edge) => this.exitOf(edge));
  }

  vectorOf = (edge: number): Vec3 => subtract(this.corners[nextEdge(edge)], this.corners[edge]);
  middleOf = (edge: number): Vec3 => lerp(this.corners[edge], this.corners[nextEdge(edge)], 0.5);

  /** 0 for two edges that run opposite ways, straight ahead of each other, as two sides of a rectangle do. */
  change(from: number, to: number): number {
    const rung = this.vectorOf(from);
    const sideways = Math.abs(dot(subtract(this.middleOf(to), this.middleOf(from)), rung)) / length(rung);
    return (length(add(rung, this.vectorOf(to))) + sideways) / length(rung);
  }

  private exitOf(rung: number): number {
    const [right, left] = [this.twins[nextEdge(rung)], this.twins[previousEdge(rung)]];
    const exits = [right === NONE ? NONE : previousEdge(right), left === NONE ? NONE : nextEdge(left)];
    const changes = exits.map((exit) => (exit === NONE ? Infinity : this.change(rung, exit)));
    return Math.min(...changes) < MOST_CHANGE.quad ? exits[changes[0] < changes[1] ? 0 : 1] : NONE;
  }

  /** The edge by which the quad beyond `edge` is entered. */
  beyond(edge: number): number {
    const twin = edge === NONE ? NONE : this.twins[edge];
    return twin !== NONE && this.exits[twin] !== NONE ? twin : NONE;
  }

  /** The sides of a rung's quad: that which ends where the rung starts, and that which starts where it ends. */
  railsOf(rung: number): [number, number] {
    const exit = this.exits[rung];
    return this.twins[nextEdge(rung)] === nextEdge(exit)
      ? [previousEdge(rung), previousEdge(exit)]
      : [nextEdge(exit), nextEdge(rung)];
  }

  private uvAt(corner: number): string {
    const { part, index, normal } = this.faces[faceOf(corner)];
    const vertex = part.indices[3 * index + (normal[1] > 0 ? corner % 3 : 2 - (corner % 3))];
    return part.uvs?.subarray(2 * vertex, 2 * vertex + 2).join() ?? '';
  }

  /** The edges that lead into the lanes beyond a rail, for as long as the same material and picture carry on. */
  lanesBeyond(rail: number): number[] {
    const lanes: number[] = [];
    for (let lane = this.beyond(rail); lane !== NONE && lanes.length < MOST_LANES; lane = this.beyond(rail)) {
      const isSeam =
        this.faces[faceOf(lane)].part !== this.faces[faceOf(rail)].part ||
        this.uvAt(rail) !== this.uvAt(nextEdge(lane)) ||
        this.uvAt(nextEdge(rail)) !== this.uvAt(lane);
      if (isSeam) break;
      lanes.push(lane);
      rail = this.exits[lane];
    }
    return lanes;
  }
}

/** For each rung, the next. A row also carries on across a crack, a step or a missing quad. */
function successorsIn(mesh: QuadMesh): { next: number[]; starts: number[] } {
  const joined = mesh.exits.map((exit) => mesh.beyond(exit));
  const entered = new Set(joined);
  const starts = [...joined.keys()].filter((rung) => mesh.exits[rung] !== NONE && !entered.has(rung));
  if (starts.length === 0) return { next: joined, starts };
  const index = indexPoints(starts.map(mesh.middleOf));
  const next = mesh.exits.map((exit, rung) => {
    if (exit === NONE || joined[rung] !== NONE) return joined[rung];
    const end = mesh.middleOf(exit);
    const carriesOn = (at: number) =>
      starts[at] !== rung &&
      mesh.change(exit, starts[at]) < MOST_CHANGE.gap &&
      Math.abs(mesh.middleOf(starts[at])[1] - end[1]) < 1;
    const reach = Math.min(LONGEST_GAP, length(mesh.vectorOf(exit)));
    return starts[index.nearest(end, reach, carriesOn) ?? NONE] ?? NONE;
  });
  return { next, starts };
}

/** The rows that are as long as a lap. Each is there from both ends, and again by its diagonals. */
function rowsIn(mesh: QuadMesh): { rungs: number[]; isClosed: boolean }[] {
  const { next, starts } = successorsIn(mesh);
  const walkedFrom = new Int32Array(next.length).fill(NONE);
  return [...starts, ...next.keys()].flatMap((first) => {
    const walked: number[] = [];
    let rung = first;
    for (; rung !== NONE && walkedFrom[rung] === NONE; rung = next[rung]) {
      walkedFrom[rung] = first;
      walked.push(rung);
    }
    const rungs = walked.slice(Math.max(0, walked.indexOf(rung)));
    const metres = pathLength(rungs.map(mesh.middleOf));
    return metres >= SHORTEST_LAP_METRES && metres <= inputLimits.lapMetres.most
      ? { rungs, isClosed: walked.includes(rung) }
      : [];
  });
}

/** A row with the lanes that it has for most of its length, and so without its lay-bys. */
function widened(mesh: QuadMesh, row: readonly number[]): { faces: Set<number>; rungs: Ribbon['rungs'] } {
  const [before, after] = [0, 1].map((side) => {
    const rails = row.map((rung) => mesh.railsOf(rung)[side]);
    const found = rails.map((rail) => mesh.lanesBeyond(rail));
    const usual = median(found.map((lanes) => lanes.length));
    const lanes = found.map((own) => own.slice(0, usual));
    return { lanes, edges: lanes.map((own, at) => mesh.exits[own.at(-1) ?? NONE] ?? rails[at]) };
  });
  const quads = [row, before.lanes, after.lanes].flat(2);
  return {
    faces: new Set(quads.flatMap((edge) => [faceOf(edge), faceOf(mesh.exits[edge])])),
    rungs: row.map((_, at) => [mesh.corners[nextEdge(before.edges[at])], mesh.corners[after.edges[at]]]),
  };
}

/** The strips of ground among the faces. */
export function ribbonsAmong(given: readonly PartFace[]): Ribbon[] {
  const mesh = new QuadMesh(given);
  const rows = rowsIn(mesh)
    .map((row) => ({ ...row, width: median(row.rungs.map((rung) => length(mesh.vectorOf(rung)))) }))
    .sort((a, b) => Number(b.isClosed) - Number(a.isClosed) || a.width - b.width);
  const taken = new Set<number>();
  return rows.flatMap(({ rungs: row, isClosed }) => {
    if (row.filter((rung) => taken.has(faceOf(rung))).length > row.length / 2) return [];
    const { faces, rungs } = widened(mesh, row);
    for (const face of faces) taken.add(face);
    return { faces: Array.from(faces, (face) => mesh.faces[face]), rungs, isClosed };
  });
}
