// The road from the side, where the heights of its points are dragged.
import { useState } from 'preact/hooks';
import { formatNumber } from '../../base/words.ts';
import { column, planDistance, resampledPath } from '../../geometry/polyline.ts';
import { largest, smallest } from '../../geometry/series.ts';
import { Button } from '../ui/controls.tsx';
import { CLICK_PIXELS } from '../ui/pointer.ts';
import { isSelected, project, selection, shape } from './design.ts';
import { selectNeighbour, setHeights } from './edits.ts';
import { heightsWithHill } from './hills.ts';
import { type PlanShape, planShape } from './plan-shape.ts';
import { takeRealHeights } from './real-place.tsx';
import { useElementSize } from './use-plan-view.ts';

const MARGIN = { left: 52, right: 16, top: 30, bottom: 14 };
/** So that there is room to pull a flat road up or down. */
const LEAST_RANGE_METRES = 30;
const SPARE_SHARE = 0.15;

/** Heights are rounded, so between close points their slope says nothing. */
const GRADE_METRES = 25;

function steepestPercent({ curve, factor }: PlanShape): number {
  const places = resampledPath(curve, GRADE_METRES / factor);
  const grades = places
    .slice(1)
    .map((place, i) => Math.abs(place[1] - places[i][1]) / planDistance(place, places[i]));
  return 100 * largest(grades);
}

function Chart() {
  const { element, width, height } = useElementSize();
  const [drag, setDrag] = useState<{ index: number; fromY: number; heights?: number[] }>();
  const resting = shape.value;
  const { factor, pointHeights, length } = resting;
  const points = project.value.points?.map((point, i) => ({ ...point, height: drag?.heights?.[i] }));
  const shown = drag?.heights ? planShape({ ...project.value, points }) : resting;

  // From the resting shape, or the scale would change under the pointer.
  const [low, high] = [smallest(pointHeights), largest(pointHeights)];
  const range = Math.max(LEAST_RANGE_METRES / factor, (1 + 2 * SPARE_SHARE) * (high - low));
  const metresPerPixel = range / Math.max(1, height - MARGIN.top - MARGIN.bottom);
  const xOf = (metres: number) => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * metres) / length;
  const yOf = (metres: number) => MARGIN.top + ((low + high + range) / 2 - metres) / metresPerPixel;
  const line = shown.curve.map(([, y], i) => `${xOf(shown.distances[i]).toFixed(1)},${yOf(y).toFixed(1)}`);
  const heights = column(shown.curve, 1);

  function onPointerDown({ target, pointerId, clientY }: PointerEvent): void {
    const { point } = (target as SVGElement).dataset;
    if (!point) return;
    element.current?.setPointerCapture(pointerId);
    selection.value = { kind: 'points', index: Number(point) };
    setDrag({ index: Number(point), fromY: clientY });
  }

  function onPointerMove({ clientY }: PointerEvent): void {
    if (!drag || (!drag.heights && Math.abs(clientY - drag.fromY) <= CLICK_PIXELS)) return;
    const metres = pointHeights[drag.index] + (drag.fromY - clientY) * metresPerPixel;
    setDrag({ ...drag, heights: heightsWithHill(resting, drag.index, metres) });
  }

  function onPointerUp(): void {
    setDrag(undefined);
    if (drag?.heights) setHeights(drag.heights);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const along = { ArrowLeft: -1, '[': -1, ArrowRight: 1, ']': 1 }[event.key];
    const up = { ArrowDown: -1, ArrowUp: 1 }[event.key];
    if (event.ctrlKey || event.metaKey || !(along ?? up)) return;
    event.preventDefault();
    const item = selection.value;
    if (along) selectNeighbour(along);
    if (up && item?.kind === 'points')
      setHeights(
        heightsWithHill(resting, item.index, pointHeights[item.index] + up * (event.shiftKey ? 10 : 1)),
      );
  }

  return (
    <svg
      ref={element}
      role="application"
      tabindex={0}
      aria-label="Heights along the road"
      aria-description="Left and right choose a point; up and down raise and lower it."
      {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
      onPointerCancel={() => setDrag(undefined)}
    >
      <polygon
        class="profile-land"
        points={`${xOf(0)},${height} ${line.join(' ')} ${xOf(length)},${height}`}
      />
      <polyline class="profile-road" points={line.join(' ')} />
      {[smallest(heights), largest(heights)]
        .filter((metres, i, [least]) => i === 0 || metres - least > 12 * metresPerPixel)
        .map((metres, i) => (
          <text key={i} class="profile-height" x={MARGIN.left - 10} y={yOf(metres)}>
            {formatNumber(metres * factor)} m
          </text>
        ))}
      <text x={12} y={18}>
        Drag a point up or down. Steepest: {formatNumber(steepestPercent(shown))}%
      </text>
      {shown.pointMetres.map((metres, index) => (
        <g
          key={index}
          class={`plan-handle points ${isSelected({ kind: 'points', index }) ? 'selected' : ''}`}
          transform={`translate(${xOf(metres)} ${yOf(shown.pointHeights[index])})`}
        >
          <circle class="mark" r={shown.pointMetres.length > width / 12 ? 2 : 4} />
          <circle class="reach" r={10} data-point={index} />
        </g>
      ))}
    </svg>
  );
}

export function Profile() {
  const { points = [], elevation } = project.value;
  const followsLand = elevation && points.every(({ height }) => height === undefined);
  return (
    <div class="profile">
      {followsLand ? (
        <p class="row muted">
          The road follows the real heights.
          <Button onClick={takeRealHeights}>Shape them</Button>
        </p>
      ) : (
        <Chart />
      )}
    </div>
  );
}
