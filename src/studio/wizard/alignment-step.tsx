import { useState } from 'preact/hooks';
import type { Assumptions } from '../../car/fit/fit.ts';
import { fileAxisNames, opposite } from '../../car/fit/orientation.ts';
import type { WheelOptions } from '../../car/project.ts';
import { Button } from '../ui/controls.tsx';
import { Checkbox, SelectField, TextField, toggled } from '../ui/fields.tsx';
import { Loaded, Notice, Section } from '../ui/layout.tsx';
import { useAsync } from '../work/use-async.ts';
import { worker, chooseModel, options, setOptions } from './draft.ts';
import type { ModelFiles } from './wizard.worker.ts';

const AXES = [[undefined, 'As found'] as const, ...fileAxisNames.map((axis) => [axis, axis] as const)];
const WHEEL_SOURCES = [
  ['found', 'Find them'],
  ['named', 'Let me point them out'],
  ['none', 'The model has none'],
] as const;

const metres = (value: number | undefined) => (value === undefined ? '' : `${value.toFixed(2)} m`);

/** A field's value and handler, for a figure that is typed with its unit and may be left out. */
export const figureField = (value: unknown, set: (text: string | undefined) => void) => ({
  value: typeof value === 'string' || typeof value === 'number' ? String(value) : '',
  onChange: (text: string) => set(text.trim() || undefined),
});

function WheelObjects({ model }: { model: ModelFiles }) {
  const names = useAsync(() => worker.objectNames(model), [model]);
  const { objects } = options.value.wheels ?? {};
  const chosen = Array.isArray(objects) ? objects : [];
  function toggle(name: string, isWheel: boolean): void {
    const next = toggled(chosen, name, isWheel);
    setOptions('wheels', { objects: next.length > 0 ? next : undefined });
  }
  return (
    <div class="wizard-objects">
      <Loaded from={names}>
        {(all) =>
          all.map((name) => (
            <Checkbox
              key={name}
              label={name}
              value={chosen.includes(name)}
              onChange={(isWheel) => toggle(name, isWheel)}
            />
          ))
        }
      </Loaded>
    </div>
  );
}

function Wheels({ model, found }: { model: ModelFiles; found?: Assumptions }) {
  const wheels = options.value.wheels ?? {};
  const [isPointing, setPointing] = useState(Array.isArray(wheels.objects));
  const source = wheels.objects === 'none' ? 'none' : isPointing ? 'named' : 'found';
  const { wheelbase, front, clearance } = found?.chassis ?? {};
  const sizes: [keyof WheelOptions, string, number | undefined][] = [
    ['wheelbase', 'Wheelbase', wheelbase],
    ['track', 'Track', front?.track],
    ['diameter', 'Tyre diameter', front && 2 * front.tyreRadius],
    ['width', 'Tyre width', front?.tyreWidth],
    ['rideHeight', 'Ride height', clearance],
    ['frontOverhang', 'Nose to front axle', undefined],
  ];
  function choose(chosen: typeof source): void {
    setPointing(chosen === 'named');
    setOptions('wheels', { objects: chosen === 'none' ? chosen : undefined });
  }
  return (
    <Section title="Are the wheels in their arches?">
      <SelectField bare label="The model's wheels" value={source} choices={WHEEL_SOURCES} onChange={choose} />
      {source === 'named' && <WheelObjects model={model} />}
      <div class="fields">
        {sizes.map(([field, label, size]) => (
          <TextField
            key={field}
            label={label}
            placeholder={metres(size) || 'as found'}
            {...figureField(wheels[field], (text) => setOptions('wheels', { [field]: text }))}
          />
        ))}
      </div>
    </Section>
  );
}

export function AlignmentStep({ model, found }: { model: ModelFiles; found?: Assumptions }) {
  const { up, length } = options.value.body ?? {};
  return (
    <>
      {model.models.length > 1 && (
        <Section title="Which model is the car?">
          <SelectField
            bare
            label="Model"
            value={model.model}
            choices={model.models.map((name) => [name, name])}
            onChange={(name) => chooseModel({ ...model, model: name })}
          />
        </Section>
      )}
      <Section title="Is the arrow at the nose?">
        {found?.isNoseSure === false && (
          <>
            <Notice tone="warning">
              The model does not show which end is its nose. Say which, to go on.
            </Notice>
            <Button icon="good" onClick={() => setOptions('body', { nose: found.nose })}>
              Yes, that is the nose
            </Button>
          </>
        )}
        <Button
          icon="redo"
          disabled={!found}
          onClick={() => found && setOptions('body', { nose: opposite(found.nose) })}
        >
          Turn the car round
        </Button>
        <div class="fields">
          <SelectField
            label="Up in the model"
            value={up}
            choices={AXES}
            onChange={(axis) => setOptions('body', { up: axis, nose: undefined })}
          />
          <TextField
            label="Length"
            placeholder={metres(found?.chassis.length)}
            {...figureField(length, (text) => setOptions('body', { length: text }))}
          />
        </div>
      </Section>
      <Wheels key={model.model} model={model} found={found} />
    </>
  );
}
