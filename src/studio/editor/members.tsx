import { useEffect, useRef, useState } from 'preact/hooks';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import type { Finding } from '../../check/finding.ts';
import type { Part, PartKind } from '../../jobs/studio/parts.ts';
import { Badge } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Search } from '../ui/search.tsx';
import { matches } from '../ui/words.ts';
import { thumbnailWorker } from './editing.ts';
import { useMediaUrl } from './media.tsx';

const GROUPS: [kind: PartKind, title: string, icon: IconName][] = [
  ['data', 'Data', 'table'],
  ['picture', 'Pictures', 'image'],
  ['model', 'Models', 'pack'],
  ['sound', 'Sounds', 'sound'],
];

const KEY_STEPS: Record<string, number | undefined> = { ArrowDown: 1, ArrowUp: -1 };

function Thumbnail({ part }: { part: Part }) {
  const { url } = useMediaUrl(part, thumbnailWorker);
  return url ? <img class="chequered" src={url} alt="" /> : <Icon name="image" />;
}

interface MembersProps {
  whole: Part;
  members: readonly Part[];
  chosen: Part;
  /** The worst first. */
  findings: readonly Finding[];
  sharingOf: (member: Part) => string[];
  withThumbnails: boolean;
  onChoose: (part: Part) => void;
  /** Absent where the set of members is fixed, as a POD file's pages are. */
  onAdd?: (files: NamedFile[]) => unknown;
}

/** The list is one stop for Tab, and the arrow keys move within it. */
export function Members(props: MembersProps) {
  const { whole, members, chosen, findings, sharingOf, withThumbnails, onChoose, onAdd } = props;
  const [search, setSearch] = useState('');
  const list = useRef<HTMLDivElement>(null);
  useEffect(
    () => list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' }),
    [chosen.index],
  );

  const found = members.filter(({ name, formatName }) => matches(`${name} ${formatName}`, search));
  const groups = GROUPS.map(([kind, title, icon]) => ({
    title,
    icon,
    parts: found.filter((part) => part.kind === kind),
  }));
  const order = [whole, ...groups.flatMap(({ parts }) => parts)];

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    onChoose(order[order.indexOf(chosen) + step] ?? chosen);
  }

  function row(part: Part, icon: IconName) {
    const worst = findings.find(({ member = '' }) => sameName(member, part.name));
    const sharing = sharingOf(part);
    return (
      <div
        key={part.index}
        id={`member-${part.index}`}
        role="option"
        aria-selected={part === chosen}
        onClick={() => onChoose(part)}
      >
        <span class="swatch">
          {withThumbnails && part.kind === 'picture' ? <Thumbnail part={part} /> : <Icon name={icon} />}
        </span>
        <span class="grow clipped">{baseName(part.name)}</span>
        {sharing.length > 0 && <Badge icon="link" tone="note" title={`Shared. ${sharing.join(' ')}`} />}
        {worst && <Badge tone={worst.severity} title={worst.message} />}
      </div>
    );
  }

  const content = (
    <>
      <Search isMain label="Find a member" value={search} onChange={setSearch} />
      <div
        ref={list}
        role="listbox"
        aria-label="Members"
        tabIndex={0}
        aria-activedescendant={`member-${chosen.index}`}
        onKeyDown={onKeyDown}
      >
        {row(whole, 'file')}
        {groups
          .filter(({ parts }) => parts.length > 0)
          .map(({ title, icon, parts }) => (
            <div key={title} role="group" aria-label={title}>
              <h3 class="eyebrow">
                {title} <span>{parts.length}</span>
              </h3>
              {parts.map((part) => row(part, icon))}
            </div>
          ))}
      </div>
    </>
  );
  if (!onAdd) return <div class="panel members">{content}</div>;
  return (
    <DropArea class="panel members" hint="Drop to add" onFiles={onAdd}>
      {content}
      <FileButton kind="quiet" icon="plus" label="Add members…" multiple onFiles={onAdd} />
    </DropArea>
  );
}
