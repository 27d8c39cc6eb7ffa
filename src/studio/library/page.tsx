import './library.css';
import { join } from 'pathe';
import { useState } from 'preact/hooks';
import { groupBy } from '../../base/collections.ts';
import { sameName } from '../../base/files.ts';
import { formatNumber } from '../../base/words.ts';
import type { Status } from '../../install/mods/status.ts';
import { stateInWords, useGame } from '../game/game.tsx';
import { runTask } from '../shell/activity.ts';
import { goTo } from '../shell/route.ts';
import { askServer, session } from '../shell/server.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Empty, Page, Section } from '../ui/layout.tsx';
import { Search } from '../ui/search.tsx';
import { matches } from '../ui/words.ts';
import { Card } from './card.tsx';
import { entries } from './entries.ts';
import type { Entry } from './entry.ts';
import { takeFiles } from './dropped-files.ts';
import { isCar, isPack, isPodCar, isPodCircuit, isProject, isTrack } from './kinds.ts';

/** A long category would push the others far down the page. */
const CARDS_AT_ONCE = 24;

interface Category {
  title: string;
  icon: IconName;
  /** An entry goes in the first category that holds it. */
  holds: (entry: Entry) => boolean;
  isCompact?: boolean;
}

const CATEGORIES: Category[] = [
  { title: 'Examples', icon: 'flag', holds: ({ origin }) => origin === 'example' },
  { title: 'Packs', icon: 'pack', holds: isPack },
  { title: 'Track projects', icon: 'track', holds: isProject },
  { title: 'Tracks', icon: 'track', holds: isTrack },
  { title: 'Cars', icon: 'car', holds: isCar },
  { title: 'POD circuits', icon: 'track', holds: isPodCircuit },
  { title: 'POD cars', icon: 'car', holds: isPodCar },
  { title: 'Other files', icon: 'file', holds: () => true, isCompact: true },
];

/** The user's own files come before the examples. */
const SHOWN_ORDER = [...CATEGORIES.slice(1), CATEGORIES[0]];

function captionOf({ origin, name }: Entry, status?: Status): string | undefined {
  if (origin !== 'folder' || !status) return undefined;
  const path = join(session.folder ?? '', name);
  const isIt = ({ file }: { file: string }) => sameName(path, join(status.data, file));
  const [track, car] = [status.tracks.find(isIt), status.cars.find(isIt)];
  return track ? `${track.slot.menuName} · ${stateInWords(track)}` : car && stateInWords(car);
}

function Cards({ category, members, status }: { category: Category; members: Entry[]; status?: Status }) {
  const [limit, setLimit] = useState(CARDS_AT_ONCE);
  if (members.length === 0) return null;
  return (
    <Section title={category.title}>
      <div class={category.isCompact ? 'tiles compact' : 'tiles'}>
        {members.slice(0, limit).map((entry) => (
          <Card key={entry.id} entry={entry} icon={category.icon} caption={captionOf(entry, status)} />
        ))}
      </div>
      {members.length > limit && (
        <Button onClick={() => setLimit(2 * limit)}>{`Show more of ${formatNumber(members.length)}`}</Button>
      )}
    </Section>
  );
}

const newTrack = () =>
  runTask('Opening the designer', async () => (await import('../designer/opening.ts')).openNewTrack());

function Welcome() {
  return (
    <div class="row welcome">
      <Icon name="upload" />
      <div class="grow">
        <h2>
          {session.game
            ? 'Drop a pack here to install it'
            : 'Drop a track, a car, a pack or a whole folder here'}
        </h2>
        <p class="muted">
          {session.game
            ? 'ZIP, RAR and 7z all work. You read the plan first, and every change can be undone.'
            : 'Viper Racing and POD files open in this page, and nothing leaves your computer.'}
        </p>
      </div>
      <Button icon="track" onClick={newTrack}>
        New track
      </Button>
      <Button icon="car" onClick={() => goTo('wizard')}>
        New car
      </Button>
    </div>
  );
}

export default function LibraryPage() {
  const [search, setSearch] = useState('');
  const status = useGame(() => askServer('status', undefined)).value;
  const found = entries.value.filter((entry) =>
    matches(`${entry.name} ${captionOf(entry, status) ?? ''}`, search),
  );
  const byCategory = groupBy(found, (entry) => CATEGORIES.find(({ holds }) => holds(entry)));
  const actions = (
    <>
      <Search isMain label="Search" value={search} onChange={setSearch} />
      <FileButton kind="primary" label="Add files…" multiple onFiles={takeFiles} />
    </>
  );
  const subtitle = session.folder
    ? [status?.build, session.folder].filter(Boolean).join(' · ')
    : 'Examples, and the files that you add';
  return (
    <Page subtitle={subtitle} actions={actions}>
      {!search && <Welcome />}
      {SHOWN_ORDER.map((category) => (
        <Cards
          key={category.title}
          category={category}
          members={byCategory.get(category) ?? []}
          status={status}
        />
      ))}
      {found.length === 0 && <Empty icon="search" title={`Nothing matches “${search}”`} />}
    </Page>
  );
}
