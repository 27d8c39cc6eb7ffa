import { signal } from '@preact/signals';
import { bindSignal } from '../ui/binding.ts';
import { Button, Segments, ToggleButton } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { type Tool, project, shape, tool } from './design.ts';
import { isOutline } from './file-kinds.ts';
import { PROP_KINDS, canPlace, propKinds } from './props.ts';
import { turnIntoPoints } from './real-place.tsx';

export const showsProfile = signal(false);

const HINTS: Partial<Record<Tool, string>> = {
  draw: 'Draw a new loop in one stroke, or click its corners and then the first again.',
  start: 'Click the road where the race starts.',
  sections: 'Click each end of the stretch, or drag from one to the other.',
  pitLane: 'Click the road at each end of the pit lane.',
  scale: 'Click two places on the picture whose distance apart you know.',
};

export function hintFor(chosen: Tool): string {
  const { points, source } = project.value;
  if (chosen === 'draw' && shape.value.isOpen)
    return 'Draw a new road in one stroke, or click its corners and then the last again.';
  if (chosen !== 'move') return HINTS[chosen] ?? 'Click where it goes.';
  if (points) return 'Drag a point; Shift pulls its neighbours. Click the road to add one.';
  return `The road comes from ${source}.${isOutline(source) ? ' Turn it into points to shape and dress it.' : ''}`;
}

export function PlanTools({ onFit }: { onFit: () => void }) {
  const hasPoints = shape.value.curve.length > 0;
  const tools: [Tool, string][] = [
    ['move', 'Move'],
    ['draw', 'Draw'],
  ];
  const things: [Tool, string][] = propKinds.map((kind) => [kind, PROP_KINDS[kind].name]);
  if (hasPoints) tools.push(['sections', 'Stretch']);
  if (hasPoints) things.unshift(['pitLane', 'Pit lane']);
  if (!shape.value.isOpen) things.unshift(['start', 'Start line']);
  return (
    <div class="overlay viewer-tools">
      <Button kind="quiet" icon="target" title="Fit the plan" onClick={onFit} />
      <Segments label="Tool" choices={tools} {...bindSignal(tool)} />
      {canPlace(project.value) && (
        <SelectField<Tool>
          bare
          label="Place"
          value={things.some(([thing]) => thing === tool.value) ? tool.value : 'move'}
          choices={[['move', 'Place…'], ...things]}
          onChange={(chosen) => (tool.value = chosen)}
        />
      )}
      {isOutline(project.value.source) && (
        <Button kind="quiet" submits onClick={turnIntoPoints}>
          Turn into points
        </Button>
      )}
      {hasPoints && <ToggleButton label="Profile" {...bindSignal(showsProfile)} />}
    </div>
  );
}
