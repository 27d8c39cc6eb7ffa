import { capitalised, figure } from '../../base/words.ts';
import { expectCarName } from '../../car/name.ts';
import { defaultEngine, engineIds, engines } from '../../engine/builds.ts';
import { inPlainWords } from '../shell/activity.ts';
import { Checkbox, SelectField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { built, name, options, setOptions } from './draft.ts';

function objectionTo(text: string): string | undefined {
  try {
    expectCarName(text.trim());
  } catch (error) {
    return inPlainWords(error);
  }
}

export function BuildStep() {
  const { title = '', engine = defaultEngine.id, cockpit, body, wheels, paint } = options.value;
  const set = (changes: typeof options.value) => (options.value = { ...options.value, ...changes });
  const levels = built.value?.result?.summary.levels;
  return (
    <>
      <Section title="Name">
        <div class="fields">
          <TextField
            label="Players see"
            placeholder={capitalised(name.value)}
            value={title}
            onChange={(text) => set({ title: text.trim() || undefined })}
          />
          <TextField
            label="File name"
            unit=".car"
            value={name.value}
            objection={objectionTo}
            onChange={(text) => (name.value = text.trim())}
          />
        </div>
      </Section>
      <Section title="Extras">
        <Checkbox
          label="A cockpit, with a wheel and dials"
          value={!!cockpit}
          onChange={(isOn) => set({ cockpit: isOn || undefined })}
        />
        <Checkbox
          label="Paint that reflects"
          value={!!body?.shine}
          onChange={(shine) => setOptions('body', { shine })}
        />
        <Checkbox
          label="Works with the Paint Kit"
          value={!!paint?.slot}
          onChange={(isOn) => setOptions('paint', { slot: isOn || undefined })}
        />
        <Checkbox
          label="The model's own wheels"
          hint="Every car in the race then gets them."
          value={!!wheels?.own}
          onChange={(own) => setOptions('wheels', { own })}
        />
        <SelectField
          label="Made for"
          hint={`${defaultEngine.name} runs on every version.`}
          value={engine}
          choices={engineIds.map((id) => [id, engines[id].name])}
          onChange={(id) => set({ engine: id })}
        />
      </Section>
      {levels && (
        <Section title="Triangles at each level of detail">
          <p class="muted">{levels.map(({ triangles }) => figure(triangles)).join(' · ')}</p>
        </Section>
      )}
    </>
  );
}
