import { besideLine, pointOnLine } from '../engine/line-query.ts';
import type { Line } from '../formats/viper/line.ts';
import { clamp } from '../geometry/scalar.ts';
import type { Vec2 } from '../geometry/vector.ts';

/** Shares of the half-width. The outer lanes keep clear of the edge, where a ground may rightly end. */
const LANES = [0, -0.4, 0.4, -0.8, 0.8];

/** Keeps the work in proportion to the file when a segment claims to be kilometres long. */
const MOST_STEPS_IN_A_SEGMENT = 32;

export interface CrossSection {
  /** From the start line. */
  metres: number;
  /** The middle of the road first. */
  points: Vec2[];
}

/** Cuts across the road, about `spacing` metres apart. Where the width is no width, each is a single place. */
export function crossSections(centre: Line, spacing: number): CrossSection[] {
  return centre.nodes.flatMap(({ width, segmentLength, distance }, segment) => {
    const steps = clamp(Math.round(segmentLength / spacing), 1, MOST_STEPS_IN_A_SEGMENT);
    const narrowest = Math.min(width, centre.nodes[(segment + 1) % centre.nodes.length].width);
    const halfWidth = narrowest > 0 && Number.isFinite(narrowest) ? narrowest / 2 : 0;
    return Array.from({ length: steps }, (_, step) => {
      const t = (step + 0.5) / steps;
      const point = pointOnLine(centre, { segment, t });
      return {
        metres: distance + t * segmentLength,
        points: LANES.map((lane) => besideLine(point, lane * halfWidth)),
      };
    });
  });
}
