import { formatNumber } from '../../base/words.ts';
import { defaultCarTitle, expectCarName } from '../../car/name.ts';
import { TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { built, name } from './draft.ts';
import { Fields } from './fields.tsx';
import type { ModelFiles } from './wizard.worker.ts';

function rename(text: string): void {
  expectCarName(text.trim());
  name.value = text.trim();
}

export function BuildStep({ model }: { model: ModelFiles }) {
  const levels = built.value?.result?.summary.levels;
  return (
    <>
      <Section title="Name">
        <Fields group="name" usual={{ title: defaultCarTitle(name.value, model.model) }} />
        <div class="fields">
          <TextField label="File name" unit=".car" value={name.value} onChange={rename} />
        </div>
      </Section>
      <Section title="Extras">
        <Fields group="extras" />
      </Section>
      {levels && (
        <Section title="Triangles at each level of detail">
          <p class="muted">{levels.map(({ triangles }) => formatNumber(triangles)).join(' · ')}</p>
          <p class="muted">The nearest looks {Math.round(100 * levels[0].difference)}% unlike the model.</p>
        </Section>
      )}
    </>
  );
}
