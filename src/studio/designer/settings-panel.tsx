import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import { type ProjectOption, valueOfOption } from '../../base/project-options.ts';
import { isStage } from '../../track/project/loops.ts';
import { type TrackProject, trackOptions } from '../../track/project/schema.ts';
import { switchesOutsideStyle } from '../../track/project/unused-fields.ts';
import { stageFields } from '../../track/stage/schema.ts';
import { TEXTURE_ROLES } from '../../track/themes/textures.ts';
import { Button, choicesOf } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { OptionFields } from '../ui/option-field.tsx';
import { inWords } from '../ui/words.ts';
import { edit, project } from './design.ts';
import { placeStart, setFields, withPlacesKept } from './edits.ts';
import { FileRow } from './rows.tsx';
import { withValue } from './project-text.ts';

/** With what this track has when the option is left out. */
function withUsualOf(project: TrackProject, option: ProjectOption): ProjectOption {
  if (option.name === 'stage') return { ...option, usual: isStage({ ...project, stage: undefined }) };
  return option.name === 'pitLane' && isStage(project) ? { ...option, usual: false } : option;
}

/** Those that would do nothing are left out, unless they are on and so have to be turned off. */
function optionsOf(project: TrackProject, group: string): ProjectOption[] {
  const idle: string[] = switchesOutsideStyle(project);
  if (!isStage(project)) idle.push('part', 'endAtFinish');
  return trackOptions
    .filter((option) => (option.name in stageFields ? 'Road' : option.group) === group)
    .filter((option) => !idle.includes(option.name) || valueOfOption(project, option))
    .map((option) => withUsualOf(project, option));
}

function setOption({ name, path, usual }: ProjectOption, value: unknown): void {
  edit((text) => {
    // Or a later style would be asked for kerbs or a pit lane that it does not have.
    const edited = withValue(text, path, value === true && usual === true ? undefined : value);
    return name in stageFields ? withPlacesKept(edited) : edited;
  });
}

export function OptionsPanel({ group }: { group: 'Model' | 'Road' | 'Surroundings' }) {
  const { start = 'auto' } = project.value;
  return (
    <Section title={group}>
      <OptionFields options={optionsOf(project.value, group)} project={project.value} onChange={setOption} />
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
