import { useEffect, useRef } from 'preact/hooks';
import type { NamedFile } from '../../base/files.ts';
import { Button } from '../ui/controls.tsx';
import { DropArea } from '../ui/drop.tsx';
import { Icon } from '../ui/icon.tsx';
import { Boundary, CurrentPage, Loaded } from '../ui/layout.tsx';
import { useAsync } from '../work/use-async.ts';
import { dismiss, messages, runTask, tasks } from './activity.ts';
import { openDialog } from './dialogs.tsx';
import { Navigation } from './navigation.tsx';
import { type PageRow, pages } from './pages.ts';
import { route } from './route.ts';

function LoadedPage({ page, entry }: { page: PageRow; entry?: string }) {
  const loaded = useAsync(() => page.load(), []);
  return <Loaded from={loaded}>{({ default: View }) => <View entry={entry} />}</Loaded>;
}

/** Files that no part of the page has a use for go to the library. */
async function openDropped(files: NamedFile[]): Promise<void> {
  const library = await runTask('Opening', () => import('../library/dropped-files.ts'));
  await library?.takeFiles(files);
}

function Activity() {
  return (
    <div class="activity" aria-live="polite">
      {messages.value.map((message) => (
        <div
          key={message}
          class={`toast ${message.tone}`}
          role={message.tone === 'error' ? 'alert' : 'status'}
        >
          <Icon name={message.tone} />
          <div class="toast-text">
            <strong>{message.text}</strong>
            {message.details.map((detail) => (
              <p key={detail}>{detail}</p>
            ))}
          </div>
          <Button kind="quiet" icon="close" title="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
      {tasks.value.map((task) => (
        <div key={task} class="toast task" role="progressbar" aria-label={task.title}>
          <span class="spinner" />
          <div class="toast-text">
            <strong>{task.title}</strong>
            {task.step && <p>{task.step}</p>}
          </div>
        </div>
      ))}
    </div>
  );
}

export function App() {
  const { page: name, entry } = route.value;
  const page = pages.find((each) => each.name === name) ?? pages[0];
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${page.title} · Paddock Studio`;
    main.current?.focus();
  }, [page, entry]);

  return (
    <>
      <Navigation current={page} />
      <main ref={main} tabIndex={-1}>
        <DropArea class="page" hint="Drop to open" onFiles={openDropped}>
          <Boundary key={`${page.name} ${entry}`}>
            <CurrentPage.Provider value={page}>
              <LoadedPage page={page} entry={entry} />
            </CurrentPage.Provider>
          </Boundary>
        </DropArea>
      </main>
      <Boundary key={openDialog.value}>{openDialog.value}</Boundary>
      <Activity />
    </>
  );
}
