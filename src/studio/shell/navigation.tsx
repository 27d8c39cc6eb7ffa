import { baseName } from '../../base/files.ts';
import { entries } from '../library/entries.ts';
import { Button } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { type PageRow, pages } from './pages.ts';
import { linkTo, route } from './route.ts';
import { session } from './server.ts';
import { switchTheme, theme } from './theme.ts';
import { hasUnsavedWork } from './unsaved.ts';

const groups = [...new Set(pages.flatMap(({ group }) => group ?? []))];

const UnsavedDot = () => <i class="unsaved-dot" role="img" aria-label="unsaved" />;

/** The file on show and those with unsaved edits, so that none is forgotten. */
function OpenFiles() {
  const shown = route.value.page === 'file' ? route.value.entry : undefined;
  const open = entries.value.filter((entry) => entry.id === shown || entry.isUnsaved.value);
  if (open.length === 0) return null;
  return (
    <div class="nav-group">
      <h2 class="eyebrow">Open files</h2>
      {open.map(({ id, name, isUnsaved }) => (
        <a key={id} href={linkTo('file', id)} title={name} aria-current={id === shown ? 'page' : undefined}>
          <Icon name="file" />
          <span class="clipped">{baseName(name)}</span>
          {isUnsaved.value && <UnsavedDot />}
        </a>
      ))}
    </div>
  );
}

export function Navigation({ current }: { current: PageRow }) {
  const isDark = theme.value === 'dark';
  return (
    <nav class="nav" aria-label="Studio">
      <div class="brand">
        <img src="icon.svg" alt="" />
        <span>
          <strong>Paddock</strong> Studio
        </span>
      </div>
      {groups.map((group) => (
        <div key={group} class="nav-group">
          <h2 class="eyebrow">{group}</h2>
          {pages
            .filter((page) => page.group === group)
            .map(({ name, title, icon }) => (
              <a
                key={name}
                href={linkTo(name)}
                title={title}
                aria-current={name === current.name ? 'page' : undefined}
              >
                <Icon name={icon} />
                <span class="clipped">{title}</span>
                {hasUnsavedWork(name) && <UnsavedDot />}
              </a>
            ))}
        </div>
      ))}
      <OpenFiles />
      <footer>
        <div class="grow" title={session.folder}>
          <strong class="clipped">{session.folder ? baseName(session.folder) : 'In your browser'}</strong>
          <small class="field-hint clipped">
            {session.folder ? `${session.game ?? 'Opened'} folder` : 'Nothing is uploaded'}
          </small>
        </div>
        <Button
          kind="quiet"
          icon={isDark ? 'sun' : 'moon'}
          title={isDark ? 'Light theme' : 'Dark theme'}
          onClick={switchTheme}
        />
      </footer>
    </nav>
  );
}
