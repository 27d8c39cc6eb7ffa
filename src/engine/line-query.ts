// How the game follows a line (docs/formats/viper-tracks.md).
import { type Line, type LineNode, lapLength } from '../formats/viper/line.ts';
import { clamp, mix, wrap } from '../geometry/scalar.ts';
import { hermite } from '../geometry/spline.ts';
import { type Vec2, planLength } from '../geometry/vector.ts';

export type Loop = Pick<Line, 'nodes'>;

const single = Math.fround;

/** A share `t` of the way along the segment that starts at node `segment`. */
export interface LinePlace {
  segment: number;
  t: number;
}

export interface LinePoint {
  position: Vec2;
  /** Of unit length. Its right-hand side is (z, -x). */
  heading: Vec2;
}

export const pointsOf = ({ nodes }: Loop): Vec2[] => nodes.map(({ x, z }) => [x, z]);

const nodeAfter = ({ nodes }: Loop, segment: number) => nodes[(segment + 1) % nodes.length];

/** How far ahead of a node a point lies, times the length of the node's tangent. */
function lead(node: LineNode, x: number, z: number): number {
  const along = single(single(single(x) - node.x) * node.tangentX);
  return single(along + single(single(single(z) - node.z) * node.tangentZ));
}

/** Whether a point is past the segment's start and short of its end, however far to the side. */
export function claims(line: Loop, segment: number, x: number, z: number): boolean {
  return lead(line.nodes[segment], x, z) > 0 && lead(nodeAfter(line, segment), x, z) < 0;
}

/** How many metres a point can move before no segment claims it; 0 when none does. */
export function claimMargin(line: Loop, x: number, z: number): number {
  const metresAhead = (node: LineNode) => lead(node, x, z) / planLength(node.tangentX, node.tangentZ);
  return line.nodes.reduce((best, start, segment) => {
    if (!claims(line, segment, x, z)) return best;
    return Math.max(best, Math.min(metresAhead(start), -metresAhead(nodeAfter(line, segment))));
  }, 0);
}

/** Of the segments that claim a point, the one with an end nearest to it. */
export function claimingSegment(line: Loop, x: number, z: number): number | undefined {
  const distanceTo = (node: LineNode) => planLength(node.x - x, node.z - z);
  let best: number | undefined;
  let bestDistance = Infinity;
  for (let segment = 0; segment < line.nodes.length; segment++) {
    if (!claims(line, segment, x, z)) continue;
    const distance = Math.min(distanceTo(line.nodes[segment]), distanceTo(nodeAfter(line, segment)));
    if (distance < bestDistance) [best, bestDistance] = [segment, distance];
  }
  return best;
}

/** The place beside a point, on the segment that the game would pick. */
export function claimingPlace(line: Loop, x: number, z: number): LinePlace | undefined {
  const segment = claimingSegment(line, x, z);
  return segment === undefined ? undefined : placeBeside(line, segment, x, z);
}

function placeBeside(line: Loop, segment: number, x: number, z: number): LinePlace {
  const past = lead(line.nodes[segment], x, z);
  const short = lead(nodeAfter(line, segment), x, z);
  return { segment, t: clamp(past / (past - short) || 0, 0, 1) };
}

/** The place of a car that was at `from` and has moved to (x, z). It never goes back to an earlier segment. */
function advancedPlace(line: Loop, from: LinePlace, x: number, z: number): LinePlace {
  let { segment } = from;
  for (let steps = 0; steps < line.nodes.length && lead(nodeAfter(line, segment), x, z) >= 0; steps++) {
    segment = (segment + 1) % line.nodes.length;
  }
  return placeBeside(line, segment, x, z);
}

/** A point of the cubic Hermite curve through the nodes. Its heading is the blend of the two tangents. */
export function pointOnLine(line: Loop, { segment, t }: LinePlace): LinePoint {
  const start = line.nodes[segment];
  const end = nodeAfter(line, segment);
  const x = hermite(start.x, start.tangentX, end.x, end.tangentX, t)[0];
  const z = hermite(start.z, start.tangentZ, end.z, end.tangentZ, t)[0];
  const alongX = mix(start.tangentX, end.tangentX, t);
  const alongZ = mix(start.tangentZ, end.tangentZ, t);
  const size = planLength(alongX, alongZ) || 1;
  return { position: [single(x), single(z)], heading: [alongX / size, alongZ / size] };
}

/** The point so many metres to the right of a line's point; negative is to the left. */
export function besideLine({ position, heading }: LinePoint, metresRight: number): Vec2 {
  return [position[0] + metresRight * heading[1], position[1] - metresRight * heading[0]];
}

/** The reverse of `besideLine`. */
export function metresRightOf({ position, heading }: LinePoint, point: Vec2): number {
  return (point[0] - position[0]) * heading[1] - (point[1] - position[1]) * heading[0];
}

/** The place on the centre line beside each point of a path round the lap. */
export function placesOnCentre(path: readonly Vec2[], centre: Loop): LinePlace[] {
  let place = claimingPlace(centre, ...path[0]) ?? { segment: 0, t: 0 };
  return path.map(([x, z]) => (place = advancedPlace(centre, place, x, z)));
}

/** How far to the right of the centre line each node of a racing line lies. */
export function offsetsFromCentre(line: Loop, centre: Loop): number[] {
  const path = pointsOf(line);
  return placesOnCentre(path, centre).map((place, i) => metresRightOf(pointOnLine(centre, place), path[i]));
}

/** The place so many metres from node 0; negative counts back from the end of the lap. */
export function placeAtDistance(line: Loop, metres: number): LinePlace {
  const { nodes } = line;
  const distance = wrap(metres, lapLength(line));
  let [low, high] = [0, nodes.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (nodes[middle].distance <= distance) low = middle;
    else high = middle - 1;
  }
  return { segment: low, t: clamp((distance - nodes[low].distance) / nodes[low].segmentLength || 0, 0, 1) };
}

/** Keeps the work in proportion to the file when a segment claims to be kilometres long. */
const LONGEST_SEGMENT_METRES = 80;

/** Places all round the lap, about so far apart, and at least one on each segment. */
export function placesAlong({ nodes }: Loop, spacingMetres: number): LinePlace[] {
  const places: LinePlace[] = [];
  nodes.forEach(({ segmentLength }, segment) => {
    const steps = Math.round(clamp(segmentLength, spacingMetres, LONGEST_SEGMENT_METRES) / spacingMetres);
    for (let step = 0; step < steps; step++) places.push({ segment, t: (step + 0.5) / steps });
  });
  return places;
}

/** Whether a node's width makes a corridor. AI lines have a negative one. */
export const hasWidth = ({ width }: LineNode): boolean => width > 0 && width < Infinity;

export function distanceOfPlace({ nodes }: Loop, { segment, t }: LinePlace): number {
  return nodes[segment].distance + t * nodes[segment].segmentLength;
}

/** The lap time of a racing line's own schedule. */
export function scheduledSeconds({ nodes }: Loop): number {
  const last = nodes[nodes.length - 1];
  return last.schedule + (2 * last.segmentLength) / (last.speed + nodes[0].speed);
}

/** A node field, blended between the ends of the segment. */
export function fieldAt(line: Loop, { segment, t }: LinePlace, field: 'speed' | 'width'): number {
  return mix(line.nodes[segment][field], nodeAfter(line, segment)[field], t);
}

/** A line as the game turns it round on load. Speeds, braking points and the schedule are left stale. */
export function reversedLine<L extends Loop>(line: L): L {
  const { nodes } = line;
  const sectors = nodes.reduce((most, { sector }) => Math.max(most, sector), 0);
  let distance = 0;
  const reversed = nodes.map((_, index) => {
    const node = nodes[wrap(-index, nodes.length)];
    // The segment that leaves this node is the one that used to arrive at it.
    const { segmentLength, sector } = nodes[wrap(-index - 1, nodes.length)];
    const turned = {
      ...node,
      tangentX: -node.tangentX,
      tangentZ: -node.tangentZ,
      segmentLength,
      distance,
      index,
      sector: sectors >= 2 && sectors <= 4 ? sectors + 1 - sector : sector,
    };
    distance = single(distance + segmentLength);
    return turned;
  });
  return { ...line, nodes: reversed };
}
