import { STEEPEST_BANK_DEGREES, WIDTH_METRES } from '../../track/centreline/dimensions.ts';
import type { ProjectPoint } from '../../track/project/schema.ts';
import type { Props } from '../../track/props/schema.ts';
import { Button } from '../ui/controls.tsx';
import { Checkbox, NumberField, OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { type Selection, project, selection } from './design.ts';
import { addPointAfter, removeSelected, selectNeighbour, setFieldsOf } from './edits.ts';
import { PROP_KINDS, type PropKind } from './props.ts';

type SetFields = (fields: object) => void;

const SIZE = { least: 0.1, most: 1000, unit: 'm' };
const OBSTACLE_SHAPES = [
  ['cube', 'Cube'],
  ['ball', 'Ball'],
  ['prism', 'Prism'],
] as const;

/** The value and handler of a number that may be left out. */
export function optional<Name extends string>(of: Partial<Record<Name, number>>, name: Name, set: SetFields) {
  return { value: of[name], onChange: (value?: number) => set({ [name]: value }) };
}

function PointFields({ point, set }: { point: ProjectPoint; set: SetFields }) {
  return (
    <>
      <NumberField label="East" unit="m" value={point.x} onChange={(x) => set({ x })} />
      <NumberField label="North" unit="m" value={point.z} onChange={(z) => set({ z })} />
      <OptionalNumberField
        label="Height"
        unit="m"
        placeholder="in between"
        {...optional(point, 'height', set)}
      />
      <OptionalNumberField
        label="Width here"
        unit="m"
        placeholder="as the road"
        {...WIDTH_METRES}
        {...optional(point, 'width', set)}
      />
      <OptionalNumberField
        label="Bank"
        unit="°"
        placeholder="automatic"
        hint="Positive lowers the right edge. Once one point has a bank, those without are level."
        least={-STEEPEST_BANK_DEGREES}
        most={STEEPEST_BANK_DEGREES}
        {...optional(point, 'bank', set)}
      />
    </>
  );
}

function PropFields({ prop, set }: { prop: Props[PropKind][number]; set: SetFields }) {
  const { at } = prop;
  const size = 'size' in prop && Array.isArray(prop.size) ? prop.size : undefined;
  return (
    <>
      {Array.isArray(at) &&
        ['East', 'North'].map((label, axis) => (
          <NumberField
            key={label}
            label={label}
            unit="m"
            value={at[axis]}
            onChange={(metres) => set({ at: at.with(axis, metres) })}
          />
        ))}
      {'text' in prop && (
        <TextField label="Text" maxLength={40} value={prop.text} onChange={(text) => set({ text })} />
      )}
      {'mass' in prop && (
        <>
          <SelectField
            label="Shape"
            value={prop.shape}
            choices={OBSTACLE_SHAPES}
            onChange={(shape) => set({ shape })}
          />
          <OptionalNumberField label="Size" placeholder="1" {...SIZE} {...optional(prop, 'size', set)} />
          <OptionalNumberField label="Mass" unit="kg" least={0.1} {...optional(prop, 'mass', set)} />
        </>
      )}
      {size?.map((metres, axis) => (
        <NumberField
          key={axis}
          label={['Width', 'Height', 'Length'][axis]}
          {...SIZE}
          value={metres}
          onChange={(value) => set({ size: size.with(axis, value) })}
        />
      ))}
      {'radius' in prop && (
        <NumberField label="Radius" {...SIZE} value={prop.radius} onChange={(radius) => set({ radius })} />
      )}
      {'above' in prop && (
        <OptionalNumberField label="Above the ground" unit="m" {...optional(prop, 'above', set)} />
      )}
      {'yaw' in prop && <OptionalNumberField label="Turned by" unit="°" {...optional(prop, 'yaw', set)} />}
      {'hidden' in prop && (
        <Checkbox label="Invisible" value={prop.hidden} onChange={(hidden) => set({ hidden })} />
      )}
    </>
  );
}

function Fields({ item }: { item: Selection }) {
  const set = (fields: object) => setFieldsOf(item, fields);
  const { points, props } = project.value;
  if (item.kind === 'points')
    return points?.[item.index] ? <PointFields point={points[item.index]} set={set} /> : null;
  const prop = props?.[item.kind][item.index];
  return prop ? <PropFields prop={prop} set={set} /> : null;
}

export function SelectionPanel() {
  const item = selection.value;
  const count = project.value.points?.length ?? 0;
  if (!item && count === 0) return null;
  const title = !item
    ? `${count} points`
    : item.kind === 'points'
      ? `Point ${item.index + 1} of ${count}`
      : PROP_KINDS[item.kind].name;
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
      {item && <Button kind="quiet" icon="trash" title="Remove it" onClick={removeSelected} />}
      <Button kind="quiet" icon="left" title="Previous point" onClick={() => selectNeighbour(-1)} />
      <Button kind="quiet" icon="right" title="Next point" onClick={() => selectNeighbour(1)} />
    </div>
  );
  return (
    <Section title={title} actions={actions}>
      {item ? (
        <div class="fields" key={`${item.kind} ${item.index}`}>
          <Fields item={item} />
        </div>
      ) : (
        <p class="field-hint">Choose one to set its height, width and bank.</p>
      )}
    </Section>
  );
}
