import { useState } from 'preact/hooks';
import type { Entry } from '../library/entry.ts';
import { Button } from '../ui/controls.tsx';
import { NumberField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { edit, editor } from './editing.ts';

/** What `paddock track lines` does. */
export function RacingLines({ entry }: { entry: Entry }) {
  const [pace, setPace] = useState(1);
  const remake = () =>
    edit(
      entry,
      'Make racing lines',
      (file, reporter) => editor.redoLines(file, { pace }, reporter),
      'Made new racing lines',
    );
  return (
    <Section title="The AI">
      <NumberField label="AI pace" unit="×" least={0.3} most={1.5} value={pace} onChange={setPace} />
      <Button icon="wheel" submits onClick={remake}>
        New racing lines
      </Button>
    </Section>
  );
}
