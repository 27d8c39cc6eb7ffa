import './styles/tokens.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/shell.css';
import { render } from 'preact';
import { folderEntryId, refreshFolder } from './library/entries.ts';
import { isProject } from './library/kinds.ts';
import { runTask } from './shell/activity.ts';
import { App } from './shell/app.tsx';
import { goTo } from './shell/route.ts';
import { session } from './shell/server.ts';

// A file dropped beside its target would otherwise take the studio's place in the tab.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

// Files may have been changed by other programs meanwhile. If the server has gone, the next save will say so.
addEventListener('focus', () => void refreshFolder().catch(() => {}));

await runTask('Reading the folder', refreshFolder);
if (session.file && !location.hash)
  goTo(isProject({ name: session.file }) ? 'designer' : 'file', folderEntryId(session.file));
document.getElementById('not-started')?.remove();
render(<App />, document.getElementById('studio') ?? document.body);
