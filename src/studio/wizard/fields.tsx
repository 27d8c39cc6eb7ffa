import { withOption } from '../../base/project-options.ts';
import { presets } from '../../car/physics/presets.ts';
import { carOptions } from '../../car/project.ts';
import { OptionFields } from '../ui/option-field.tsx';
import { Section } from '../ui/layout.tsx';
import { options } from './draft.ts';

/** The fields of a group of options. `usual` has, by option, what applies if its field is left empty. */
export const Fields = ({ group, usual = {} }: { group: string; usual?: Record<string, unknown> }) => (
  <OptionFields
    options={carOptions
      .filter((option) => option.group === group)
      .map((option) => ({ ...option, usual: usual[option.name] ?? option.usual }))}
    project={options.value}
    onChange={(option, value) => {
      // The nose's axis was chosen for the old up axis, so it is cleared.
      const others =
        option.name === 'up'
          ? withOption(options.value, { path: ['body', 'nose'] }, undefined)
          : options.value;
      options.value = withOption(others, option, value);
    }}
  />
);

export function SpecificationsStep() {
  const preset = presets[options.value.physics?.preset ?? 'sports'];
  const usual = {
    ...preset,
    mass: `${preset.massKg} kg`,
    power: `${preset.powerHp} hp @ ${preset.powerRpm}`,
    torque: 'Nm or lb-ft',
    frontWeight: `${preset.frontWeightPercent}%`,
    drag: preset.dragCoefficient,
  };
  return (
    <Section title="Specifications">
      <p class="field-hint">
        Type each figure with its unit, metric or imperial. What you leave out is chosen to suit the rest.
      </p>
      <Fields group="physics" usual={usual} />
    </Section>
  );
}
