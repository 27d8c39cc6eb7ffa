import { planeHeight, triangleAt } from '../engine/ground-query.ts';
import { besideLine, pointOnLine } from '../engine/line-query.ts';
import type { Ground } from '../formats/viper/ground.ts';
import type { Line } from '../formats/viper/line.ts';
import { clamp } from '../geometry/scalar.ts';
import type { Vec2, Vec3 } from '../geometry/vector.ts';
import type { Examination } from './examination.ts';
import type { Track } from './track.ts';

const SPACING_METRES = 2;

/** Shares of the half-width. The outer lanes keep clear of the edge, where a ground may rightly end. */
const LANES = [0, -0.4, 0.4, -0.8, 0.8];

/** Keeps the work in proportion to the file when a segment claims to be kilometres long. */
const MOST_STEPS_IN_A_SEGMENT = 32;

export interface RoadPoint {
  /** -1 where there is no ground, and then the height is 0. */
  triangle: number;
  position: Vec3;
}

export interface CrossSection {
  /** From the start line. */
  metres: number;
  /** One for each lane, the middle first. */
  points: RoadPoint[];
}

function roadPoint(ground: Ground, point: Vec2): RoadPoint {
  const x = point[0];
  const z = point[1];
  const triangle = triangleAt(ground, x, z);
  return { triangle, position: [x, triangle < 0 ? 0 : planeHeight(ground, triangle, x, z), z] };
}

function crossSections(centre: Line, ground: Ground): CrossSection[] {
  return centre.nodes.flatMap(({ width, segmentLength, distance }, segment) => {
    const steps = clamp(Math.round(segmentLength / SPACING_METRES), 1, MOST_STEPS_IN_A_SEGMENT);
    const narrowest = Math.min(width, centre.nodes[(segment + 1) % centre.nodes.length].width);
    const halfWidth = narrowest > 0 && Number.isFinite(narrowest) ? narrowest / 2 : 0;
    return Array.from({ length: steps }, (_, step) => {
      const t = (step + 0.5) / steps;
      const middle = pointOnLine(centre, { segment, t });
      const points = LANES.map((lane) => roadPoint(ground, besideLine(middle, lane * halfWidth)));
      return { metres: distance + t * segmentLength, points };
    });
  });
}

/** The ground across the corridor, every few metres round the lap. */
export function roadOf({ centre, ground }: Track, examination: Examination): CrossSection[] {
  return (centre && ground && examination.once(roadOf, () => crossSections(centre, ground))) ?? [];
}
