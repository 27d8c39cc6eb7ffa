import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import type { ProjectOption } from '../../base/project-options.ts';
import { isStage } from '../../track/project/loops.ts';
import { trackOptions } from '../../track/project/schema.ts';
import { stageFields } from '../../track/stage/schema.ts';
import { TEXTURE_ROLES } from '../../track/themes/textures.ts';
import { Button, choicesOf } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { OptionFields } from '../ui/option-field.tsx';
import { inWords } from '../ui/words.ts';
import { edit, project } from './design.ts';
import { placeStart, setFields } from './edits.ts';
import { FileRow } from './rows.tsx';
import { withValue } from './project-text.ts';

export function OptionsPanel({ group }: { group: 'Model' | 'Road' | 'Surroundings' }) {
  const { start = 'auto' } = project.value;
  const isShown = (option: ProjectOption) =>
    option.group === group || (group === 'Road' && option.name in stageFields && isStage(project.value));
  return (
    <Section title={group}>
      <OptionFields
        options={trackOptions.filter(isShown)}
        project={project.value}
        onChange={({ path }, value) => edit((text) => withValue(text, path, value))}
      />
      {group === 'Road' && start !== 'auto' && (
        <Button icon="flag" onClick={() => placeStart()}>
          Let Paddock place the start
        </Button>
      )}
    </Section>
  );
}

export function PicturesPanel() {
  const [role, setRole] = useState('road');

  const use = ([file]: NamedFile[]) => setFields({ [role]: baseName(file.name) }, ['textures'], [file]);

  return (
    <Section title="Pictures">
      {Object.entries(project.value.textures ?? {}).map(([used, path]) => (
        <FileRow
          key={used}
          label={inWords(used)}
          path={path ?? ''}
          onRemove={() => setFields({ [used]: undefined }, ['textures'])}
        />
      ))}
      <div class="fields">
        <SelectField
          bare
          label="What to put a picture on"
          value={role}
          choices={choicesOf([...TEXTURE_ROLES, 'sky'])}
          onChange={setRole}
        />
        <FileButton label="Your own" icon="image" onFiles={use} />
      </div>
    </Section>
  );
}
