import { capitalised } from '../../base/words.ts';
import { presetNames, presets } from '../../car/physics/presets.ts';
import type { PhysicsOptions } from '../../car/project.ts';
import { OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { options, setOptions } from './draft.ts';
import { figureField } from './alignment-step.tsx';

const DRIVES = [
  ['rear', 'Rear'],
  ['front', 'Front'],
  ['all', 'All'],
] as const;

export function FiguresStep() {
  const physics = options.value.physics ?? {};
  const { preset: kind = 'sports' } = physics;
  const preset = presets[kind];
  const set = (changes: PhysicsOptions) => setOptions('physics', changes);
  const field = (name: keyof PhysicsOptions, label: string, example: string) => (
    <TextField
      label={label}
      placeholder={example}
      {...figureField(physics[name], (text) => set({ [name]: text }))}
    />
  );
  return (
    <Section title="As in a brochure">
      <p class="field-hint">
        Type each figure with its unit, metric or imperial. What you leave out is chosen to suit the rest.
      </p>
      <div class="fields">
        <SelectField
          label="Kind of car"
          value={kind}
          choices={presetNames.map((name) => [name, capitalised(name)])}
          onChange={(chosen) => set({ preset: chosen })}
        />
        {field('mass', 'Mass', `${preset.massKg} kg`)}
        {field('power', 'Power', `${preset.powerHp} hp @ ${preset.powerRpm}`)}
        {field('torque', 'Torque', 'Nm or lb-ft')}
        {field('redline', 'Redline', `${preset.redline} rpm`)}
        <OptionalNumberField
          label="Cylinders"
          placeholder={String(preset.cylinders)}
          isWhole
          least={1}
          most={16}
          value={physics.cylinders}
          onChange={(cylinders) => set({ cylinders })}
        />
        <SelectField
          label="Driven wheels"
          value={physics.drive ?? preset.drive}
          choices={DRIVES}
          onChange={(drive) => set({ drive })}
        />
        {field('gears', 'Gears, or their ratios', String(preset.gears))}
        {field('frontWeight', 'Weight on the front', `${preset.frontWeightPercent}%`)}
        {field('drag', 'Drag coefficient', String(preset.dragCoefficient))}
      </div>
    </Section>
  );
}
