// A car's place on a line, as the game keeps it (docs/formats/viper-racing-ai.md).
import { lapLength } from '../../formats/viper/line.ts';
import { planLength } from '../../geometry/vector.ts';
import { type LinePlace, type Loop, claimingSegment } from '../line-query.ts';

const MOST_CORRECTIONS = 10;
const CLOSE_ENOUGH_METRES = 0.0005;
const FURTHEST_METRES = 150;

/** The nodes' fields that a race reads, in objects of one shape: those read from a file are slow to ask. */
function compactNodes({ nodes }: Loop) {
  return nodes.map((node) => ({
    x: node.x,
    z: node.z,
    tangentX: node.tangentX,
    tangentZ: node.tangentZ,
    width: node.width,
    speed: node.speed,
    curvature: node.curvature,
    segmentLength: node.segmentLength,
    distance: node.distance,
    sector: node.sector,
    toApex: node.toApex,
    toBrakingPoint: node.toBrakingPoint,
    schedule: node.schedule,
    offset: node.offset,
  }));
}
type Node = ReturnType<typeof compactNodes>[number];

/** A place that moves along a line. It is changed in place, since a race moves several on every tick. */
export class LineCursor implements LinePlace {
  readonly line: Loop;
  readonly lapMetres: number;
  readonly nodes: readonly Node[];
  segment = 0;
  t = 0;
  /** The segment's two nodes. */
  start: Node;
  end: Node;
  /** The point of the curve, and the blend of the two tangents, of unit length. */
  x = 0;
  z = 0;
  headingX = 0;
  headingZ = 1;
  /** Of the point last followed, to the right of the line. */
  metresRight = 0;
  /** The point last followed was behind the segment, or too far away. */
  isOffLine = false;

  /** Given another cursor, it shares that one's line. */
  constructor(source: Loop | LineCursor) {
    const isCursor = source instanceof LineCursor;
    this.line = isCursor ? source.line : source;
    this.nodes = isCursor ? source.nodes : compactNodes(source);
    this.lapMetres = lapLength(this.line);
    this.start = this.end = this.nodes[0];
    this.moveTo(0, 0);
  }

  /** From node 0. */
  get metres(): number {
    return this.start.distance + this.t * this.start.segmentLength;
  }

  /** Of the corridor. It is not blended. */
  get halfWidth(): number {
    return this.start.width / 2;
  }

  /** How far it has moved since it was so many metres from node 0, the shorter way round. */
  metresSince(metres: number): number {
    const moved = this.metres - metres;
    return moved - this.lapMetres * Math.round(moved / this.lapMetres);
  }

  blend(atStart: number, atEnd: number): number {
    return atStart + (atEnd - atStart) * this.t;
  }

  /** Whole units of `share` carry into later segments, whatever their lengths. */
  moveTo(segment: number, share: number, isOnChord = false): void {
    const { nodes } = this;
    const whole = Math.floor(share);
    const t = (this.t = share - whole);
    this.segment = ((segment + whole) % nodes.length) | 0;
    const start = (this.start = nodes[this.segment]);
    const end = (this.end = nodes[this.segment + 1 === nodes.length ? 0 : this.segment + 1]);

    const toEnd = isOnChord ? t : t * t * (3 - 2 * t);
    const leaving = isOnChord ? 0 : t * (1 - t) * (1 - t);
    const arriving = isOnChord ? 0 : t * t * (t - 1);
    this.x = start.x + toEnd * (end.x - start.x) + leaving * start.tangentX + arriving * end.tangentX;
    this.z = start.z + toEnd * (end.z - start.z) + leaving * start.tangentZ + arriving * end.tangentZ;

    const alongX = start.tangentX + t * (end.tangentX - start.tangentX);
    const alongZ = start.tangentZ + t * (end.tangentZ - start.tangentZ);
    const size = planLength(alongX, alongZ) || 1;
    this.headingX = alongX / size;
    this.headingZ = alongZ / size;
  }

  /** Goes to so many metres past another cursor, measured by the length of that one's segment alone. */
  moveAhead(from: LineCursor, metres: number): void {
    this.moveTo(from.segment, from.t + metres / from.start.segmentLength);
  }

  /** Moves to the place beside a point, but never back over a node. */
  follow(x: number, z: number, isOnChord = false): void {
    const { segment: first, t: firstT } = this;
    this.isOffLine = false;
    for (let done = 0; done < MOST_CORRECTIONS && !this.isOffLine; done++) {
      const ahead = (x - this.x) * this.headingX + (z - this.z) * this.headingZ;
      if (!(Math.abs(ahead) >= CLOSE_ENOUGH_METRES)) break;
      const share = this.t + ahead / this.start.segmentLength;
      if (share >= 0) this.moveTo(this.segment, share, isOnChord);
      else if (share >= -1 && this.segment !== first)
        this.moveTo(this.segment + this.nodes.length, share, isOnChord);
      else {
        this.moveTo(this.segment, 0, isOnChord);
        this.isOffLine = true;
      }
    }
    if (!(planLength(x - this.x, z - this.z) <= FURTHEST_METRES)) {
      this.moveTo(first, firstT, isOnChord);
      this.isOffLine = true;
    }
    this.metresRight = (x - this.x) * this.headingZ - (z - this.z) * this.headingX;
  }

  /** Finds a point's place afresh. Where no segment claims it the game crashes, and this gives false. */
  find(x: number, z: number): boolean {
    const segment = claimingSegment(this.line, x, z);
    if (segment === undefined) return false;
    this.moveTo(segment, 0);
    this.follow(x, z, true);
    this.moveTo(this.segment, this.t);
    return true;
  }
}
