import { useState } from 'preact/hooks';
import type { Assumptions } from '../../car/fit/fit.ts';
import { opposite } from '../../car/fit/orientation.ts';
import { Button } from '../ui/controls.tsx';
import { Checkbox, SelectField, toggled } from '../ui/fields.tsx';
import { Loaded, Notice, Section } from '../ui/layout.tsx';
import { useAsync } from '../work/use-async.ts';
import { worker, chooseModel, options, setOptions } from './draft.ts';
import { Fields } from './fields.tsx';
import type { ModelFiles } from './wizard.worker.ts';

const WHEEL_SOURCES = [
  ['found', 'Find them'],
  ['named', 'Let me point them out'],
  ['none', 'The model has none'],
] as const;

const metres = (value: number | undefined) => (value === undefined ? undefined : `${value.toFixed(2)} m`);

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
  const usual = {
    wheelbase: metres(wheelbase),
    track: metres(front?.track),
    tyreDiameter: metres(front && 2 * front.tyreRadius),
    tyreWidth: metres(front?.tyreWidth),
    rideHeight: metres(clearance),
  };
  function choose(chosen: typeof source): void {
    setPointing(chosen === 'named');
    setOptions('wheels', { objects: chosen === 'none' ? chosen : undefined });
  }
  return (
    <Section title="Are the wheels in their arches?">
      <SelectField bare label="The model's wheels" value={source} choices={WHEEL_SOURCES} onChange={choose} />
      {source === 'named' && <WheelObjects model={model} />}
      <Fields group="wheels" usual={usual} />
    </Section>
  );
}

export function AlignmentStep({ model, found }: { model: ModelFiles; found?: Assumptions }) {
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
        <Fields group="body" usual={{ length: metres(found?.chassis.length) }} />
      </Section>
      <Wheels key={model.model} model={model} found={found} />
    </>
  );
}
