import { capitalised, figure } from '../../base/words.ts';
import { expectCarName } from '../../car/name.ts';
import { inPlainWords } from '../shell/activity.ts';
import { TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { built, name } from './draft.ts';
import { Fields } from './fields.tsx';

function objectionTo(text: string): string | undefined {
  try {
    expectCarName(text.trim());
  } catch (error) {
    return inPlainWords(error);
  }
}

export function BuildStep() {
  const levels = built.value?.result?.summary.levels;
  return (
    <>
      <Section title="Name">
        <Fields group="name" usual={{ title: capitalised(name.value) }} />
        <div class="fields">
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
        <Fields group="extras" />
      </Section>
      {levels && (
        <Section title="Triangles at each level of detail">
          <p class="muted">{levels.map(({ triangles }) => figure(triangles)).join(' · ')}</p>
        </Section>
      )}
    </>
  );
}
