import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import { inputLimits } from '../../base/limits.ts';
import {
  DEFAULT_WIDTH_METRES,
  SHORTEST_LAP_METRES,
  WIDTH_METRES,
} from '../../track/centreline/dimensions.ts';
import { RUN_OFF_METRES, STEEPEST_BANK_DEGREES, defaultSettings } from '../../track/outline/settings.ts';
import { TEXTURE_ROLES } from '../../track/themes/textures.ts';
import { THEME_NAMES } from '../../track/themes/themes.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { Checkbox, OptionalNumberField, SelectField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { inWords } from '../ui/words.ts';
import { change, design, project, withOthers } from './design.ts';
import { setFields } from './edits.ts';
import { withValue } from './project-text.ts';
import { optional } from './selection-panel.tsx';

const WALLS = [
  ['all', 'Both sides'],
  ['corners', 'At corners'],
  ['outside', 'Outside only'],
  ['none', 'None'],
] as const;
const SWITCHES = {
  reverse: 'Reversed',
  kerbs: 'Kerbs',
  buildings: 'Pits and stands',
  brakingBoards: 'Braking boards',
} as const;

const labelled = (names: readonly string[]) => names.map((name) => [name, inWords(name)] as const);

export function RoadPanel() {
  const { title = '', banking, start } = project.value;
  return (
    <Section title="Road">
      <TextField
        label="Title"
        maxLength={100}
        value={title}
        onChange={(text) => setFields({ title: text.trim() || undefined })}
      />
      <div class="fields">
        <OptionalNumberField
          label="Width"
          unit="m"
          placeholder={String(DEFAULT_WIDTH_METRES)}
          {...WIDTH_METRES}
          {...optional(project.value, 'width', setFields)}
        />
        <OptionalNumberField
          label="Resize the lap to"
          unit="m"
          placeholder="as drawn"
          least={SHORTEST_LAP_METRES}
          most={inputLimits.lapMetres.most}
          {...optional(project.value, 'length', setFields)}
        />
        <OptionalNumberField
          label="Banking"
          unit="°"
          placeholder="automatic"
          least={0}
          most={STEEPEST_BANK_DEGREES}
          {...optional({ banking: banking === 'auto' ? undefined : banking }, 'banking', setFields)}
        />
        <OptionalNumberField
          label="Run-off"
          unit="m"
          placeholder={String(defaultSettings.runOff)}
          {...RUN_OFF_METRES}
          {...optional(project.value, 'runOff', setFields)}
        />
      </div>
      {start !== undefined && start !== 'auto' && (
        <Button icon="flag" onClick={() => setFields({ start: 'auto' })}>
          Let Paddock place the start
        </Button>
      )}
    </Section>
  );
}

export function SurroundingsPanel() {
  const settings = { ...defaultSettings, ...project.value };
  return (
    <Section title="Surroundings">
      <div class="fields">
        <SelectField<string>
          label="Theme"
          value={settings.theme}
          choices={labelled(THEME_NAMES)}
          onChange={(theme) => setFields({ theme })}
        />
        <SelectField
          label="Barriers"
          value={settings.walls}
          choices={WALLS}
          onChange={(walls) => setFields({ walls })}
        />
        <OptionalNumberField
          label="Trees"
          unit="×"
          placeholder="1"
          least={0}
          most={5}
          {...optional(project.value, 'trees', setFields)}
        />
        <OptionalNumberField
          label="AI pace"
          unit="×"
          placeholder="1"
          least={0.3}
          most={2}
          {...optional(project.value.ai ?? {}, 'pace', (fields) => setFields(fields, ['ai']))}
        />
        {Object.entries(SWITCHES).map(([name, label]) => (
          <Checkbox
            key={name}
            label={label}
            value={settings[name as keyof typeof SWITCHES]}
            onChange={(isOn) => setFields({ [name]: isOn })}
          />
        ))}
      </div>
    </Section>
  );
}

export function PicturesPanel() {
  const [role, setRole] = useState('road');

  function use([{ name: path, bytes }]: NamedFile[]): void {
    const name = baseName(path);
    change({
      text: withValue(design.value.text, ['textures', role], name),
      others: withOthers([{ name, bytes }]),
    });
  }

  return (
    <Section title="Pictures">
      {Object.entries(project.value.textures ?? {}).map(([used, path]) => (
        <div key={used} class="row">
          <span class="grow">
            {inWords(used)}: <span class="muted">{path}</span>
          </span>
          <Button
            kind="quiet"
            icon="close"
            title={`Use the theme's ${used}`}
            onClick={() => setFields({ [used]: undefined }, ['textures'])}
          />
        </div>
      ))}
      <div class="fields">
        <SelectField
          bare
          label="What to put a picture on"
          value={role}
          choices={labelled([...TEXTURE_ROLES, 'sky'])}
          onChange={setRole}
        />
        <FileButton label="Your own" icon="image" onFiles={use} />
      </div>
    </Section>
  );
}
