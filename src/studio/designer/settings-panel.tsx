import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import { trackOptions } from '../../track/project/schema.ts';
import { TEXTURE_ROLES } from '../../track/themes/textures.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { OptionFields } from '../ui/option-field.tsx';
import { inWords } from '../ui/words.ts';
import { change, design, edit, project, withOthers } from './design.ts';
import { setFields } from './edits.ts';
import { withValue } from './project-text.ts';

export function OptionsPanel({ group }: { group: 'Road' | 'Surroundings' }) {
  const { start = 'auto' } = project.value;
  return (
    <Section title={group}>
      <OptionFields
        options={trackOptions.filter((option) => option.group === group)}
        project={project.value}
        onChange={({ path }, value) => edit((text) => withValue(text, path, value))}
      />
      {group === 'Road' && start !== 'auto' && (
        <Button icon="flag" onClick={() => setFields({ start: 'auto' })}>
          Let Paddock place the start
        </Button>
      )}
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
          choices={[...TEXTURE_ROLES, 'sky'].map((name) => [name, inWords(name)] as const)}
          onChange={setRole}
        />
        <FileButton label="Your own" icon="image" onFiles={use} />
      </div>
    </Section>
  );
}
