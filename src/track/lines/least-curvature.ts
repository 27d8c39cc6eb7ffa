import { type LinePoint, besideLine } from '../../engine/line-query.ts';
import { type Vec2, curvatureThrough, distanceBetween } from '../../geometry/vector.ts';
import { RingSolver } from './ring-solver.ts';

/** Where the line may cross a section, in metres to the right of its point. */
export interface Gate extends LinePoint {
  least: number;
  most: number;
}

const ROUNDS = 16;
const FIRST_BARRIER = 1e-4;
const BARRIER_DECAY = 0.5;

export const pathThrough = (gates: readonly Gate[], offsets: readonly number[]): Vec2[] =>
  gates.map((gate, i) => besideLine(gate, offsets[i]));

/** Adds the Gauss-Newton terms of the cost at one gate: curvature squared, along the path. */
function addCost(
  solver: RingSolver,
  downhill: Float64Array,
  gates: readonly Gate[],
  points: Vec2[],
  here: number,
): void {
  const before = (here + gates.length - 1) % gates.length;
  const after = (here + 1) % gates.length;
  const behind = distanceBetween(points[before], points[here]);
  const ahead = distanceBetween(points[here], points[after]);
  const stretch = (behind + ahead) / 2;
  const curvature = curvatureThrough(points[before], points[here], points[after]);

  // How much of each gate's sideways move is across the path, and how much along it.
  const pathX = (points[after][0] - points[before][0]) / (2 * stretch);
  const pathZ = (points[after][1] - points[before][1]) / (2 * stretch);
  const across = ({ heading }: Gate) => heading[0] * pathX + heading[1] * pathZ;
  const along = ({ heading }: Gate) => heading[1] * pathX - heading[0] * pathZ;
  const shrink = curvature / (4 * stretch);
  const slopeBefore = across(gates[before]) / (behind * stretch) + shrink * along(gates[before]);
  const slopeHere = (-2 * across(gates[here])) / (behind * ahead);
  const slopeAfter = across(gates[after]) / (ahead * stretch) - shrink * along(gates[after]);

  downhill[before] -= stretch * curvature * slopeBefore;
  downhill[here] -= stretch * curvature * slopeHere;
  downhill[after] -= stretch * curvature * slopeAfter;
  solver.add(before, before, stretch * slopeBefore * slopeBefore);
  solver.add(before, here, stretch * slopeBefore * slopeHere);
  solver.add(before, after, stretch * slopeBefore * slopeAfter);
  solver.add(here, here, stretch * slopeHere * slopeHere);
  solver.add(here, after, stretch * slopeHere * slopeAfter);
  solver.add(after, after, stretch * slopeAfter * slopeAfter);
}

/** A bound and the force with which it pushes back, as interior-point methods keep them. */
class Walls {
  private readonly forces: Float64Array;
  private readonly gaps: Float64Array;
  /** 1 when the walls push to the right. */
  private readonly inward: 1 | -1;

  constructor(gates: readonly Gate[], inward: 1 | -1) {
    this.inward = inward;
    this.gaps = Float64Array.from(gates, ({ least, most }) => (most - least) / 2);
    this.forces = this.gaps.map((gap) => FIRST_BARRIER / gap);
  }

  addTo(solver: RingSolver, downhill: Float64Array, barrier: number): void {
    const { gaps, forces } = this;
    for (let i = 0; i < gaps.length; i++) {
      solver.add(i, i, forces[i] / gaps[i]);
      downhill[i] += (this.inward * barrier) / gaps[i];
    }
  }

  /** The largest share of a move that keeps every point inside. */
  allowedShare(move: Float64Array): number {
    return this.gaps.reduce(
      (share, gap, i) => Math.min(share, (0.95 * gap) / Math.max(0, -this.inward * move[i])),
      1,
    );
  }

  follow(move: Float64Array, share: number, barrier: number): void {
    const { gaps, forces } = this;
    for (let i = 0; i < gaps.length; i++) {
      const widening = this.inward * move[i];
      forces[i] = Math.max(0.05 * forces[i], (barrier - forces[i] * widening) / gaps[i]);
      gaps[i] += share * widening;
    }
  }
}

/** The offsets of the closed path through the gates that bends least. Each gate must have some width. */
export function leastCurvatureOffsets(gates: readonly Gate[]): number[] {
  const solver = new RingSolver(gates.length);
  const sides = [new Walls(gates, 1), new Walls(gates, -1)];
  let offsets = gates.map(({ least, most }) => (least + most) / 2);
  for (let round = 0, barrier = FIRST_BARRIER; round < ROUNDS; round++, barrier *= BARRIER_DECAY) {
    const points = pathThrough(gates, offsets);
    const downhill = new Float64Array(gates.length);
    for (let i = 0; i < gates.length; i++) addCost(solver, downhill, gates, points, i);
    for (const walls of sides) walls.addTo(solver, downhill, barrier);
    const move = solver.solve(downhill);
    const share = Math.min(...sides.map((walls) => walls.allowedShare(move)));
    for (const walls of sides) walls.follow(move, share, barrier);
    offsets = offsets.map((offset, i) => offset + share * move[i]);
  }
  return offsets;
}
