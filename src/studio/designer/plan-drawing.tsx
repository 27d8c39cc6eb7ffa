// The parts of the plan that are only looked at.
import { formatNumber } from '../../base/words.ts';
import { nearestIndex } from '../../geometry/polyline.ts';
import { degrees } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { type PlanShape, edgeOf, placeAlong } from './plan-shape.ts';
import type { Span } from './stretches.ts';
import type { PlanView } from './use-plan-view.ts';

const LEAST_SQUARE_PIXELS = 48;
const BAND = { gapPixels: 9, stepPixels: 4, mostSteps: 400 };

const tenthsOf = (pixel: Vec2) => pixel.map((part) => part.toFixed(1)).join();

export const pixelList = (view: PlanView, places: readonly Vec2[]): string =>
  places.map(view.pixelOf).map(tenthsOf).join(' ');

export const translation = (view: PlanView, place: Vec2): string =>
  `translate(${view.pixelOf(place).join(' ')})`;

/** Squares of a round number of metres, with one of them measured. */
export function Grid({ view, factor }: { view: PlanView; factor: number }) {
  const least = LEAST_SQUARE_PIXELS * view.metresPerPixel * factor;
  const decade = 10 ** Math.floor(Math.log10(least));
  const metres = decade * ([1, 2, 5].find((step) => step * decade >= least) ?? 10);
  const side = metres / factor / view.metresPerPixel;
  const [x, y] = view.pixelOf([0, 0]);
  return (
    <g class="plan-grid">
      <pattern id="plan-squares" x={x} y={y} width={side} height={side} patternUnits="userSpaceOnUse">
        <path d={`M0,${side}V0H${side}`} />
      </pattern>
      <rect width="100%" height="100%" fill="url(#plan-squares)" />
      <g transform={`translate(${view.width - side - 16} ${view.height - 16})`}>
        <path class="plan-ruler" d={`M0,-4V0H${side}V-4`} />
        <text x={side / 2} y={-6}>
          {formatNumber(metres)} m
        </text>
      </g>
    </g>
  );
}

export function Road({ view, shape, isEditable }: { view: PlanView; shape: PlanShape; isEditable: boolean }) {
  if (shape.curve.length === 0) return null;
  const [left, right] = [-1, 1].map((side) => edgeOf(shape, side));
  const middle = pixelList(
    view,
    shape.curve.map(([x, , z]) => [x, z]),
  );
  return (
    <>
      <path
        class="plan-road"
        d={`M${pixelList(view, left)}${shape.isOpen ? ' ' : 'Z M'}${pixelList(view, right.reverse())}Z`}
      />
      {isEditable && (
        <path class="plan-road-reach" d={`M${middle}${shape.isOpen ? '' : 'Z'}`} data-road="true" />
      )}
    </>
  );
}

interface BandProps {
  view: PlanView;
  shape: PlanShape;
  span: Span;
  sides: readonly number[];
}

/** A line beside the road on each of its sides or, with none, on it. */
export function Band({ view, shape, span: { from, length }, sides }: BandProps) {
  const steps = Math.min(BAND.mostSteps, 1 + Math.ceil(length / view.metresPerPixel / BAND.stepPixels));
  const beside = (side: number) =>
    Array.from({ length: steps + 1 }, (_, step) =>
      placeAlong(shape, from + (length * step) / steps, side, BAND.gapPixels * view.metresPerPixel),
    );
  return (sides.length > 0 ? sides : [0]).map((side) => (
    <polyline key={side} points={pixelList(view, beside(side))} />
  ));
}

interface StartLineProps {
  view: PlanView;
  shape: PlanShape;
  near: Vec2;
  isReversed: boolean;
}

/** Across the road, with an arrow the way that the race goes. */
export function StartLine({ view, shape: { curve, headings }, near, isReversed }: StartLineProps) {
  if (curve.length === 0) return null;
  const station = nearestIndex(curve, [near[0], 0, near[1]]);
  const [x, , z] = curve[station];
  const turn = degrees(Math.atan2(...headings[station])) + (isReversed ? 180 : 0);
  return (
    <g class="plan-start" transform={`${translation(view, [x, z])} rotate(${turn})`}>
      <path d="M-15,0H15M15,0V-22M10,-16L15,-23L20,-16" />
    </g>
  );
}
