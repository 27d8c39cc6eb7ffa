import { useState } from 'preact/hooks';
import { capitalised } from '../../base/words.ts';
import { Surface, surfaceName } from '../../engine/surfaces.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { SurfaceSelection } from '../../jobs/track-surface.ts';
import type { Entry } from '../library/entry.ts';
import { bindFields } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { OptionalNumberField, SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { edit, editor } from './editing.ts';

const CHOICES = Object.values(Surface).map((code) => [code, capitalised(surfaceName(code) ?? '')] as const);

/** What `paddock track surface` does. `marker` is the place of the finding on show. */
export function Surfaces({ entry, marker }: { entry: Entry; marker?: Readonly<Vec3> }) {
  const [chosen, setChosen] = useState<{ from?: number; to: number; metres?: number }>({
    from: Surface.dirt,
    to: Surface.road,
  });
  const field = bindFields(chosen, (changes) => setChosen({ ...chosen, ...changes }));
  const { from, to, metres } = chosen;
  const near: SurfaceSelection['near'] =
    marker && metres ? { centre: [marker[0], marker[2]], metres } : undefined;
  const selection = { from: from === undefined ? undefined : [from], near };
  const change = () =>
    edit(
      entry,
      'Change the surface',
      (file) => editor.retag(file, to, selection),
      'Changed how it drives, not how it looks',
    );
  return (
    <Section title="Surfaces">
      <div class="fields">
        <SelectField<number | undefined>
          label="Change"
          choices={[...CHOICES, [undefined, 'Any, near a marker']]}
          {...field('from')}
        />
        <SelectField label="Into" choices={CHOICES} {...field('to')} />
        {marker && (
          <OptionalNumberField
            label="Round the marker"
            unit="m"
            placeholder="anywhere"
            least={1}
            {...field('metres')}
          />
        )}
      </div>
      <Button icon="layers" submits disabled={from === undefined && !near} onClick={change}>
        Change the surface
      </Button>
    </Section>
  );
}
