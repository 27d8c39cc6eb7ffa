import './editor.css';
import { baseName } from '../../base/files.ts';
import { capitalised } from '../../base/words.ts';
import { canInstall, installEntry } from '../game/install.tsx';
import { entryById, sharedArchives } from '../library/entries.ts';
import { type Entry, ORIGIN_WORDS } from '../library/entry.ts';
import { inPlainWords } from '../shell/activity.ts';
import { useKeys } from '../shell/keys.ts';
import { type PageProps, goTo } from '../shell/route.ts';
import { Button } from '../ui/controls.tsx';
import { Busy, Empty, Page } from '../ui/layout.tsx';
import { sizeInWords } from '../ui/words.ts';
import { useAsync } from '../work/use-async.ts';
import { editor } from './editing.ts';
import { canSave, discard, downloadEntry, canRevert, saveEntry } from './saving.ts';
import { Workbench } from './workbench.tsx';

function Actions({ entry }: { entry: Entry }) {
  const isUnsaved = entry.isUnsaved.value;
  const keep = () => (canSave(entry) ? saveEntry(entry) : downloadEntry(entry));
  useKeys({ 'ctrl+z': () => entry.step(-1), 'ctrl+y': () => entry.step(1), 'ctrl+s': keep });
  const stepButton = (by: -1 | 1, icon: 'undo' | 'redo', keys: string, label = '') => (
    <Button
      kind="quiet"
      icon={icon}
      title={`${capitalised(icon)} ${label} (${keys})`}
      disabled={!label}
      onClick={() => entry.step(by)}
    />
  );
  return (
    <>
      {stepButton(-1, 'undo', 'Ctrl+Z', entry.undoLabel.value)}
      {stepButton(1, 'redo', 'Ctrl+Y', entry.redoLabel.value)}
      <Button
        kind="quiet"
        icon="trash"
        title={canRevert(entry) ? 'Discard edits' : 'Remove from the library'}
        disabled={canRevert(entry) && !isUnsaved}
        onClick={() => discard(entry)}
      />
      <Button
        kind={canSave(entry) || canInstall(entry) ? undefined : 'primary'}
        icon="download"
        submits
        onClick={() => downloadEntry(entry)}
      >
        Download
      </Button>
      {canInstall(entry) && (
        <Button
          kind={canSave(entry) ? undefined : 'primary'}
          icon="pack"
          submits
          onClick={() => installEntry(entry)}
        >
          Install…
        </Button>
      )}
      {canSave(entry) && (
        <Button kind={isUnsaved ? 'primary' : undefined} icon="save" submits title="Ctrl+S" onClick={keep}>
          Save
        </Button>
      )}
    </>
  );
}

function OpenFile({ entry }: { entry: Entry }) {
  const shared = useAsync(sharedArchives, []);
  const { value: contents, error } = useAsync(
    async () => editor.contents(await entry.read()),
    [entry.revision.value],
  );
  const about = [
    contents?.whole.formatName,
    contents && sizeInWords(contents.whole.bytes.length),
    ORIGIN_WORDS[entry.origin],
    entry.isUnsaved.value && 'Not saved',
  ];
  return (
    <Page
      fill
      title={baseName(entry.name)}
      subtitle={about.filter(Boolean).join(' · ')}
      actions={<Actions entry={entry} />}
    >
      {error ? (
        <Empty icon="error" title="This file cannot be opened">
          {inPlainWords(error)}
        </Empty>
      ) : contents && !shared.isBusy ? (
        <Workbench entry={entry} contents={contents} shared={shared.value ?? []} />
      ) : (
        <Busy>{entry.origin === 'example' ? 'Building the example' : 'Opening'}</Busy>
      )}
    </Page>
  );
}

export default function FilePage({ entry: id }: PageProps) {
  const entry = entryById(id);
  if (entry) return <OpenFile entry={entry} />;
  const back = <Button onClick={() => goTo('library')}>Go to the library</Button>;
  return (
    <Empty icon="file" title="This file is no longer here" actions={back}>
      Dropped files stay only until the page is reloaded, and a file in your folder may have been moved.
    </Empty>
  );
}
