import { useSignal } from '@preact/signals';
import { stemOf } from '../../base/files.ts';
import { suggestCarName } from '../../car/name.ts';
import { addToLibrary } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { runTask } from '../shell/activity.ts';
import { goTo } from '../shell/route.ts';
import { bindSignal } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { TextField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { editor } from './editing.ts';

/** What `paddock car rename` does. A car's members are named after its file, so the result is another file. */
export function Rename({ entry }: { entry: Entry }) {
  const name = useSignal(suggestCarName(stemOf(entry.name)));
  const copy = () =>
    runTask('Renaming', async (reporter) => {
      const to = name.value.trim();
      const bytes = await editor.rename(await entry.read(), to, reporter);
      goTo('file', addToLibrary({ name: `${to}.car`, bytes }).id);
    });
  return (
    <Section title="Rename">
      <TextField label="New file name" unit=".car" {...bindSignal(name)} />
      <Button icon="car" submits onClick={copy}>
        Make a renamed copy
      </Button>
    </Section>
  );
}
