import { useEffect } from 'preact/hooks';
import { STEEPEST_BANK_DEGREES, WIDTH_METRES } from '../../track/centreline/dimensions.ts';
import type { ProjectPoint } from '../../track/project/schema.ts';
import { bindFields } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { NumberField, OptionalNumberField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { type Selection, project, selection } from './design.ts';
import { addPointAfter, moveTo, removeSelected, selectNeighbour, setFieldsOf } from './edits.ts';
import { IncidentDetails } from './incidents.tsx';
import { PropFields } from './prop-fields.tsx';
import { PROP_KINDS, isPropKind } from './props.ts';
import { StretchFields } from './stretch-panel.tsx';

function PointFields({ item, point }: { item: Selection; point: ProjectPoint }) {
  const field = bindFields(point, (fields) => setFieldsOf(item, fields));
  return (
    <div class="fields">
      <NumberField label="East" unit="m" value={point.x} onChange={(x) => moveTo(item, [x, point.z])} />
      <NumberField label="North" unit="m" value={point.z} onChange={(z) => moveTo(item, [point.x, z])} />
      <OptionalNumberField label="Height" unit="m" placeholder="in between" {...field('height')} />
      <OptionalNumberField
        label="Width here"
        unit="m"
        placeholder="as the road"
        {...WIDTH_METRES}
        {...field('width')}
      />
      <OptionalNumberField
        label="Bank"
        unit="°"
        placeholder="automatic"
        hint="Positive lowers the right edge. Once one point has a bank, those without are level."
        least={-STEEPEST_BANK_DEGREES}
        most={STEEPEST_BANK_DEGREES}
        {...field('bank')}
      />
    </div>
  );
}

function Fields({ item }: { item: Selection }) {
  const { kind, index } = item;
  const { points, props, sections, pitLane } = project.value;
  if (kind === 'incidents') return <IncidentDetails index={index} />;
  if (kind === 'points') return points?.[index] ? <PointFields item={item} point={points[index]} /> : null;
  if (isPropKind(kind))
    return props?.[kind][index] ? <PropFields item={item} kind={kind} prop={props[kind][index]} /> : null;
  const stretch = kind === 'sections' ? sections?.[index] : pitLane;
  return typeof stretch === 'object' ? <StretchFields item={item} stretch={stretch} /> : null;
}

function titleOf({ kind, index }: Selection, count: number): string {
  if (isPropKind(kind)) return PROP_KINDS[kind].name;
  const number = index + 1;
  return {
    points: `Point ${number} of ${count}`,
    sections: `Stretch ${number}`,
    pitLane: 'Pit lane',
    incidents: `Incident ${number}`,
  }[kind];
}

export function SelectionPanel() {
  const item = selection.value;
  const count = project.value.points?.length ?? 0;
  const key = item && `${item.kind} ${item.index}`;
  // It may have been chosen from a list far down the panel.
  useEffect(() => document.querySelector('.designer + .panel')?.scrollTo(0, 0), [key]);
  if (!item && count === 0) return null;
  const actions = (
    <div>
      {item?.kind === 'points' && (
        <Button
          kind="quiet"
          icon="plus"
          title="Add a point after it"
          onClick={() => addPointAfter(item.index)}
        />
      )}
      {item && item.kind !== 'incidents' && (
        <Button kind="quiet" icon="trash" title="Remove it" onClick={removeSelected} />
      )}
      {!item || item.kind === 'points' ? (
        <>
          <Button kind="quiet" icon="left" title="Previous point" onClick={() => selectNeighbour(-1)} />
          <Button kind="quiet" icon="right" title="Next point" onClick={() => selectNeighbour(1)} />
        </>
      ) : (
        <Button
          kind="quiet"
          icon="close"
          title="Done with it"
          submits
          onClick={() => (selection.value = undefined)}
        />
      )}
    </div>
  );
  return (
    <Section title={item ? titleOf(item, count) : `${count} points`} actions={actions}>
      {item ? (
        <Fields key={key} item={item} />
      ) : (
        <p class="field-hint">Choose one to set its height, width and bank.</p>
      )}
    </Section>
  );
}
