import type { Vec2 } from '../../geometry/vector.ts';
import { Button, Segments } from '../ui/controls.tsx';
import { type Tool, design, project, selection, shape, tool } from './design.ts';
import { Grid, Road, StartLine, pixelList, translation } from './plan-drawing.tsx';
import { type PlanShape, edgeOf, planShape, withPointMoved } from './plan-shape.ts';
import { built } from './preview.ts';
import { PROP_KINDS, lapPlace, placedProps, propKinds } from './props.ts';
import { type Handle, isSame, useGestures } from './use-gestures.ts';
import { usePlanView } from './use-plan-view.ts';

const TOOLS = [
  ['move', 'Move'],
  ['draw', 'Draw'],
  ['start', 'Start line'],
  ...propKinds.map((kind) => [kind, PROP_KINDS[kind].name] as const),
] as const;

function hintFor(chosen: Tool): string {
  if (chosen === 'draw')
    return 'Draw a new loop in one stroke, or click its corners and then the first again.';
  if (chosen === 'start') return 'Click the road where the race starts.';
  if (chosen !== 'move') return `Click where the ${PROP_KINDS[chosen].name.toLowerCase()} goes.`;
  return project.value.points
    ? 'Drag a point; Shift pulls its neighbours. Click the road to add one.'
    : `The road comes from ${project.value.source}.`;
}

/** The road as it would be if the point were let go. */
function shapeWith(dragged: Handle): PlanShape {
  const { points = [], width } = project.value;
  const moved = withPointMoved(points, dragged.index, dragged.place, dragged.pulls);
  return { ...planShape({ points: moved, width, style: project.value.style }), factor: shape.value.factor };
}

/** The design from above, where its points and props are moved. */
export function Plan() {
  const { points = [], start, reverse = false } = project.value;
  const { factor } = shape.value;
  const { generation } = design.value;
  const preview = built.value?.of.generation === generation ? built.value.preview : undefined;
  const unresized = ([x, z]: Vec2): Vec2 => [x / factor, z / factor];
  const handles: Handle[] = [
    ...points.map(({ x, z }, index): Handle => ({ kind: 'points', index, place: [x, z] })),
    ...placedProps(project.value, preview).map((prop) => ({ ...prop, place: unresized(prop.place) })),
  ];
  // A road that has no points is shown as it was built.
  const builtLap = preview?.centre.nodes.map(({ distance }) => lapPlace(preview, distance)) ?? [];
  const restingShape =
    points.length > 0 ? shape.value : planShape({ points: builtLap.map(([x, z]) => ({ x, z })) });
  const view = usePlanView(
    [...edgeOf(restingShape, -1), ...edgeOf(restingShape, 1), ...handles.map(({ place }) => place)],
    generation,
  );
  const { choose, corners, stroke, dragged, listeners } = useGestures(view, handles);
  const shownShape = dragged?.kind === 'points' ? shapeWith(dragged) : restingShape;
  const startPlace =
    Array.isArray(start) && points.length > 0 ? start : builtLap[0] && unresized(builtLap[0]);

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
        <Grid view={view} factor={factor} />
        <g class="plan-design">
          <Road view={view} shape={shownShape} isEditable={points.length > 0} />
          {startPlace && (
            <StartLine
              view={view}
              shape={shownShape}
              near={startPlace}
              isReversed={reverse && points.length > 0}
            />
          )}
          {handles.map((handle, number) => (
            <g
              key={number}
              class={`plan-handle ${handle.kind} ${isSame(selection.value, handle) ? 'selected' : ''}`}
              transform={translation(view, dragged && isSame(dragged, handle) ? dragged.place : handle.place)}
            >
              <circle class="mark" r={handle.kind === 'points' ? 4 : 8} />
              {handle.kind !== 'points' && <text>{PROP_KINDS[handle.kind].letter}</text>}
              <circle class="reach" r={10} data-handle={number} />
            </g>
          ))}
        </g>
        <polyline class="plan-stroke" points={pixelList(view, [...corners, ...stroke])} />
        {corners.map((corner, i) => (
          <circle key={i} class="plan-corner" r={i === 0 ? 7 : 3} transform={translation(view, corner)} />
        ))}
      </svg>
      <div class="overlay viewer-tools">
        <Button kind="quiet" icon="target" title="Fit the plan" onClick={view.frame} />
        <Segments label="Tool" value={tool.value} choices={TOOLS} onChange={choose} />
      </div>
      <p class="viewer-caption">{hintFor(tool.value)}</p>
    </div>
  );
}
