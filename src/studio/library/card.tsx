import { dirname } from 'pathe';
import { baseName } from '../../base/files.ts';
import { runTask } from '../shell/activity.ts';
import { linkTo } from '../shell/route.ts';
import { Badge } from '../ui/controls.tsx';
import { Verdict } from '../ui/findings.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';
import { useBlobUrl } from '../ui/use-blob-url.ts';
import { useAsync } from '../work/use-async.ts';
import { entries, isPack, isProject } from './entries.ts';
import type { Entry } from './entry.ts';
import { takePack } from './intake.ts';
import { clashesOf, findingsOf, thumbnailOf } from './survey.ts';

interface CardProps {
  entry: Entry;
  icon: IconName;
  /** What the game's status says of it, in place of where it lies. */
  caption?: string;
}

function whereIs({ origin, name }: Entry): string {
  if (origin === 'example') return 'Example';
  if (dirname(name) !== '.') return dirname(name);
  return { folder: 'In your folder', dropped: 'Dropped here', made: 'Made here' }[origin];
}

function PackCard({ entry }: CardProps) {
  const open = async () => {
    const pack = await runTask(`Reading ${entry.name}`, () => entry.read());
    if (pack) await takePack(pack);
  };
  return (
    <button type="button" class="tile" onClick={() => void open()}>
      <span class="tile-picture">
        <Icon name="pack" />
      </span>
      <strong>{baseName(entry.name)}</strong>
      <small>{whereIs(entry)}</small>
    </button>
  );
}

function FileCard({ entry, icon, caption }: CardProps) {
  const thumbnail = useAsync((signal) => thumbnailOf(entry, signal), [entry.revision.value]);
  // Asked for only after the picture, so that a page's pictures all come before its checks.
  const checked = useAsync(
    (signal) => (thumbnail.isBusy ? undefined : findingsOf(entry, signal)),
    [thumbnail],
  );
  const clashes = useAsync(() => checked.value && clashesOf(entry), [checked.value, entries.value.length]);
  const url = useBlobUrl(thumbnail.value, 'image/png');
  return (
    <a class="tile" href={linkTo('file', entry.id)} title={entry.name}>
      <span class="tile-picture" aria-busy={thumbnail.isBusy}>
        {url ? <img src={url} alt="" /> : <Icon name={icon} />}
      </span>
      <strong>{baseName(entry.name)}</strong>
      <small>{caption ?? whereIs(entry)}</small>
      <span class="tile-badges">
        {entry.isUnsaved.value && <Badge>Not saved</Badge>}
        {checked.value && <Verdict findings={[...checked.value, ...(clashes.value ?? [])]} />}
        {checked.error !== undefined && <Badge tone="error">Unreadable</Badge>}
      </span>
    </a>
  );
}

const ProjectCard = ({ entry, icon }: CardProps) => (
  <a class="tile" href={linkTo('designer', entry.id)}>
    <span class="tile-picture">
      <Icon name={icon} />
    </span>
    <strong>{baseName(entry.name)}</strong>
    <small>{whereIs(entry)}</small>
  </a>
);

export function Card(props: CardProps) {
  if (isProject(props.entry)) return <ProjectCard {...props} />;
  return isPack(props.entry) ? <PackCard {...props} /> : <FileCard {...props} />;
}
