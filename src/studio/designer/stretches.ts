// Stretches of the road on the plan: a project's sections, and its pit lane where it places one.
import { sameName } from '../../base/files.ts';
import { loopArea } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { TrackProject } from '../../track/project/schema.ts';
import type { Section } from '../../track/project/section-schema.ts';
import { type PlanShape, measuredPlaces, metresAlong } from './plan-shape.ts';

export type StretchKind = 'sections' | 'pitLane';

/** In the plan's metres from the first point. */
export interface Span {
  from: number;
  length: number;
}

export interface PlacedStretch extends Span {
  kind: StretchKind;
  index: number;
  /** -1 is the left and 1 the right, in the order of the points. None where the build chooses. */
  sides: number[];
}

/** The shorter way round between two places, in the order of the points. */
export function spanBetween(shape: PlanShape, a: Vec2, b: Vec2): Span {
  const [first, last] = [a, b].map((place) => metresAlong(shape, place)).sort((p, q) => p - q);
  return shape.isOpen || last - first <= shape.length / 2
    ? { from: first, length: last - first }
    : { from: last, length: shape.length - last + first };
}

/** Those whose ends can be found. `start` is the start line, in the plan's metres from the first point. */
export function placedStretches(project: TrackProject, shape: PlanShape, start: number): PlacedStretch[] {
  const { points = [], sections = [], pitLane } = project;
  if (shape.curve.length === 0) return [];
  const { toBuilt, ratio } = measuredPlaces(shape, project);
  const inside = loopArea(shape.curve) > 0 ? -1 : 1;
  const SIDES = { both: [-1, 1], left: [-1], right: [1], inside: [inside], outside: [-inside] };

  function metresOf(end: Section['from']): number {
    if (typeof end === 'number') return start + (end * ratio) / shape.factor;
    if (typeof end === 'string')
      return shape.pointMetres[points.findIndex(({ name = '' }) => sameName(name, end))] ?? NaN;
    const [x, z] = toBuilt(end);
    return metresAlong(shape, [x / shape.factor, z / shape.factor]);
  }

  function placed(kind: StretchKind, index: number, stretch: Section, usual: number[]): PlacedStretch {
    const [from, to] = [stretch.from, stretch.to].map(metresOf);
    const length = to - from >= shape.length ? shape.length : wrap(to - from, shape.length);
    return { kind, index, from, length, sides: stretch.side ? SIDES[stretch.side] : usual };
  }

  return [
    ...sections.map((section, index) => placed('sections', index, section, SIDES.both)),
    ...(typeof pitLane === 'object' ? [placed('pitLane', 0, pitLane, [])] : []),
  ].filter(({ length }) => !Number.isNaN(length));
}
