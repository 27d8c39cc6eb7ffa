import { type LinePoint, besideLine } from '../../engine/line-query.ts';
import { type Vec2, planLength } from '../../geometry/vector.ts';
import { RingSolver } from './ring-solver.ts';

/** Where the line may cross a section, in metres to the right of its point. */
export interface Gate extends LinePoint {
  least: number;
  most: number;
}

const ROUNDS = 16;
const FIRST_BARRIER = 1e-4;
const BARRIER_DECAY = 0.5;

export const pathThrough = (gates: readonly Gate[], offsets: Float64Array): Vec2[] =>
  gates.map((gate, i) => besideLine(gate, offsets[i]));

/** How curvature changes as a gate's point moves: so much for the part that is across the path, so much along it. */
const slopeOf = ({ heading }: Gate, pathX: number, pathZ: number, across: number, along: number) =>
  across * (heading[0] * pathX + heading[1] * pathZ) + along * (heading[1] * pathX - heading[0] * pathZ);

/** Adds the Gauss-Newton terms of the cost at one gate: curvature squared, along the path. */
function addCost(
  solver: RingSolver,
  downhill: Float64Array,
  gates: readonly Gate[],
  xz: Float64Array,
  here: number,
): void {
  const before = (here + gates.length - 1) % gates.length;
  const after = (here + 1) % gates.length;
  const inX = xz[2 * here] - xz[2 * before];
  const inZ = xz[2 * here + 1] - xz[2 * before + 1];
  const outX = xz[2 * after] - xz[2 * here];
  const outZ = xz[2 * after + 1] - xz[2 * here + 1];
  const behind = planLength(inX, inZ);
  const ahead = planLength(outX, outZ);
  const stretch = (behind + ahead) / 2;
  const chord = planLength(inX + outX, inZ + outZ);
  const curvature = (2 * (inZ * outX - inX * outZ)) / (behind * ahead * chord) || 0;

  const pathX = (inX + outX) / (2 * stretch);
  const pathZ = (inZ + outZ) / (2 * stretch);
  const shrink = curvature / (4 * stretch);
  const slopeBefore = slopeOf(gates[before], pathX, pathZ, 1 / (behind * stretch), shrink);
  const slopeHere = slopeOf(gates[here], pathX, pathZ, -2 / (behind * ahead), 0);
  const slopeAfter = slopeOf(gates[after], pathX, pathZ, 1 / (ahead * stretch), -shrink);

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
    this.gaps = new Float64Array(gates.map(({ least, most }) => (most - least) / 2));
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
    let share = 1;
    for (let i = 0; i < move.length; i++)
      share = Math.min(share, (0.95 * this.gaps[i]) / Math.max(0, -this.inward * move[i]));
    return share;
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

/** The x and z of each point, written over those of the last round. */
function placePoints(xz: Float64Array, gates: readonly Gate[], offsets: Float64Array): void {
  for (let i = 0; i < gates.length; i++) {
    const { position, heading } = gates[i];
    xz[2 * i] = position[0] + offsets[i] * heading[1];
    xz[2 * i + 1] = position[1] - offsets[i] * heading[0];
  }
}

function advance(offsets: Float64Array, move: Float64Array, share: number): void {
  for (let i = 0; i < offsets.length; i++) offsets[i] += share * move[i];
}

/** The offsets of the closed path through the gates that bends least. Each gate must have some width. */
export function leastCurvatureOffsets(gates: readonly Gate[]): Float64Array {
  const solver = new RingSolver(gates.length);
  const sides = [new Walls(gates, 1), new Walls(gates, -1)];
  const offsets = new Float64Array(gates.map(({ least, most }) => (least + most) / 2));
  const xz = new Float64Array(2 * gates.length);
  for (let round = 0, barrier = FIRST_BARRIER; round < ROUNDS; round++, barrier *= BARRIER_DECAY) {
    placePoints(xz, gates, offsets);
    const downhill = new Float64Array(gates.length);
    gates.forEach((_, i) => addCost(solver, downhill, gates, xz, i));
    for (const walls of sides) walls.addTo(solver, downhill, barrier);
    const move = solver.solve(downhill);
    const share = Math.min(...sides.map((walls) => walls.allowedShare(move)));
    for (const walls of sides) walls.follow(move, share, barrier);
    advance(offsets, move, share);
  }
  return offsets;
}
