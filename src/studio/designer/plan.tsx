import type { Vec2 } from '../../geometry/vector.ts';
import { design, isSelected, project, shape, tool } from './design.ts';
import { IncidentMarks } from './incidents.tsx';
import { Band, Grid, Road, StartLine, pixelList, translation } from './plan-drawing.tsx';
import { type PlanShape, edgeOf, placeAlong, planShape, withPointMoved } from './plan-shape.ts';
import { PlanTools, hintFor } from './plan-tools.tsx';
import { builtLap, lastPreview, startPlace, stretches } from './preview.ts';
import { PROP_KINDS, isPropKind, placedProps } from './props.ts';
import { MapLayer } from './real-place.tsx';
import { spanBetween } from './stretches.ts';
import { Underlay } from './underlay.tsx';
import { type Handle, useGestures } from './use-gestures.ts';
import { usePlanView } from './use-plan-view.ts';

/** The road as it would be if the point were let go. */
function shapeWith(dragged: Handle): PlanShape {
  const points = withPointMoved(project.value.points ?? [], dragged.index, dragged.place, dragged.pulls);
  return { ...planShape({ ...project.value, points }), factor: shape.value.factor };
}

/** What can be dragged: points, props, and the ends of the selected stretch. */
function handlesNow(): Handle[] {
  const { factor } = shape.value;
  const points = (project.value.points ?? []).map(({ x, z }, index): Handle => ({
    kind: 'points',
    index,
    place: [x, z],
  }));
  const props = placedProps(project.value, shape.value, lastPreview.value).map(
    ({ place: [x, z], ...prop }): Handle => ({ ...prop, place: [x / factor, z / factor] }),
  );
  const ends = stretches.value.filter(isSelected).flatMap(({ kind, index, from, length }): Handle[] => [
    { kind, index, end: 'from', place: placeAlong(shape.value, from) },
    { kind, index, end: 'to', place: placeAlong(shape.value, from + length) },
  ]);
  return [...points, ...props, ...ends];
}

/** The design from above, where its points, stretches and props are moved. */
export function Plan() {
  const { points = [], reverse = false } = project.value;
  const { factor, isOpen } = shape.value;
  const handles = handlesNow();
  // A road that has no points is shown as it was built.
  const restingShape =
    points.length > 0 ? shape.value : planShape({ points: builtLap.value.map(([x, z]) => ({ x, z })) });
  const view = usePlanView(
    [...edgeOf(restingShape, -1), ...edgeOf(restingShape, 1), ...handles.map(({ place }) => place)],
    `${design.value.generation} ${project.value.source}`,
  );
  const { corners, stroke, ends, dragged, listeners } = useGestures(view, handles);
  const shownShape = dragged?.kind === 'points' ? shapeWith(dragged) : restingShape;
  const placeOf = (handle: Handle): Vec2 =>
    dragged && isSelected(handle) && dragged.end === handle.end ? dragged.place : handle.place;
  const isMeasuring = tool.value === 'scale';

  return (
    <div class="plan" data-tool={tool.value}>
      <svg
        ref={view.element}
        role="application"
        // An SVG element's attributes keep their letter case.
        tabindex={0}
        aria-label="Plan of the track"
        aria-description="Square brackets choose a point, arrow keys move it, Insert adds one and Delete removes it."
        {...listeners}
      >
        <MapLayer view={view} />
        <Underlay view={view} />
        <Grid view={view} factor={factor} />
        <g class="plan-design">
          {isOpen && <polygon class="plan-return" points={pixelList(view, builtLap.value)} />}
          <Road view={view} shape={shownShape} isEditable={points.length > 0} />
          {stretches.value.map((stretch) => (
            <g
              key={`${stretch.kind} ${stretch.index}`}
              class={`plan-stretch ${stretch.kind} ${isSelected(stretch) ? 'selected' : ''}`}
              data-kind={stretch.kind}
              data-index={stretch.index}
            >
              <Band view={view} shape={restingShape} span={stretch} sides={stretch.sides} />
            </g>
          ))}
          {startPlace.value && (
            <StartLine
              view={view}
              shape={shownShape}
              near={startPlace.value}
              isReversed={reverse && points.length > 0}
            />
          )}
          {handles.map((handle, number) => (
            <g
              key={number}
              class={`plan-handle ${handle.end ? 'end' : handle.kind} ${isSelected(handle) ? 'selected' : ''}`}
              transform={translation(view, placeOf(handle))}
            >
              <circle
                class="mark"
                r={handle.kind === 'points' ? (points.length > 80 ? 2.5 : 4) : handle.end ? 6 : 8}
              />
              {isPropKind(handle.kind) && <text>{PROP_KINDS[handle.kind].letter}</text>}
              <circle class="reach" r={10} data-handle={number} />
            </g>
          ))}
          <IncidentMarks view={view} />
        </g>
        {ends && !isMeasuring && (
          <g class="plan-stretch selected">
            <Band
              view={view}
              shape={restingShape}
              span={spanBetween(restingShape, ...ends)}
              sides={[-1, 1]}
            />
          </g>
        )}
        <polyline
          class="plan-stroke"
          points={pixelList(view, isMeasuring && ends ? ends : [...corners, ...stroke])}
        />
        {corners.map((corner, i) => (
          <circle key={i} class="plan-corner" r={i === 0 ? 7 : 3} transform={translation(view, corner)} />
        ))}
      </svg>
      <PlanTools onFit={view.frame} />
      <p class="viewer-caption">{hintFor(tool.value)}</p>
    </div>
  );
}
