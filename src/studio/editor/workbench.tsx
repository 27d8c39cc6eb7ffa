import type { ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import type { Finding } from '../../check/finding.ts';
import type { Contents, Part } from '../../jobs/studio/parts.ts';
import type { Entry } from '../library/entry.ts';
import { isCar, isTrack } from '../library/kinds.ts';
import { LiveriesTab, PaintsTab } from '../liveries/tabs.tsx';
import { tell } from '../shell/activity.ts';
import { Segments } from '../ui/controls.tsx';
import { DropArea } from '../ui/drop.tsx';
import { Boundary, Empty } from '../ui/layout.tsx';
import type { Focus } from '../viewer/viewpoints.ts';
import { Viewer, canView } from '../viewer/viewer.tsx';
import { CheckPanel, useCheck } from './check-panel.tsx';
import { type TabProps, addMemberAs, addMembers, removeMember, replacePart } from './editing.ts';
import { FormTab } from './form.tsx';
import { Inspector } from './inspector.tsx';
import { DrawingTab, MediaTab } from './media.tsx';
import { Members } from './members.tsx';
import { RacingLines } from './racing-lines.tsx';
import { Rename } from './rename.tsx';
import { Surfaces } from './surfaces.tsx';
import { TuningTab, isTunable } from './tuning.tsx';
import { useDelay } from './use-delay.ts';
import { useSharing } from './use-sharing.ts';

const isArchive = ({ formatId }: Part) => formatId === 'viper/archive';

interface Tab {
  title: string;
  suits: (part: Part, whole: Part) => boolean;
  /** The 3D view has none, since it stays beneath the others. */
  View?: ComponentType<TabProps>;
}

/** A texture can also be seen in place, on its track or car. */
const SCENE: Tab = { title: '3D', suits: (part, whole) => canView(part.kind === 'picture' ? whole : part) };

/** The best first. */
const TABS: Tab[] = [
  { title: 'Picture', suits: ({ kind }) => kind === 'picture', View: MediaTab },
  { title: 'Sound', suits: ({ kind }) => kind === 'sound', View: MediaTab },
  SCENE,
  { title: 'Layout', suits: ({ hasDrawing }) => hasDrawing, View: DrawingTab },
  { title: 'Paints', suits: isCar, View: PaintsTab },
  { title: 'Liveries', suits: isCar, View: LiveriesTab },
  { title: 'Tuning', suits: isTunable, View: TuningTab },
  // An archive's own fields are kept right by whatever changes its members.
  { title: 'Fields', suits: (part) => !isArchive(part), View: FormTab },
];

const tabsOf = (part: Part, whole: Part) => TABS.filter(({ suits }) => suits(part, whole));

interface WorkbenchProps {
  entry: Entry;
  contents: Contents;
  shared: readonly NamedFile[];
}

/** The members, the view of the chosen one, and what is known about it. */
export function Workbench({ entry, contents, shared }: WorkbenchProps) {
  const { whole, members } = contents;
  const [chosen, choose] = useState<{ index?: number; tab?: Tab }>({
    index: members?.length && tabsOf(whole, whole).length === 0 ? 0 : undefined,
  });
  const [focus, setFocus] = useState<Focus>();
  const isSceneLoading = useDelay(canView(whole));
  const checked = useCheck(entry, isSceneLoading ? undefined : whole);
  const sharingOf = useSharing(entry, isSceneLoading ? undefined : whole);

  const part = members?.find(({ index }) => index === chosen.index) ?? whole;
  const tabs = tabsOf(part, whole);
  const tab = tabs.find((each) => each === chosen.tab) ?? tabs.at(0);
  const findings = checked.value ?? [];
  const memberNamed = (name = '') => members?.find((member) => sameName(member.name, name));

  function pickTexture(name: string): void {
    const member = memberNamed(name);
    if (member) choose({ index: member.index, tab: SCENE });
    else
      tell('note', `${name} is not in this file`, [
        'The game looks for it in its shared archives. Drop a picture on the surface to give this file its own.',
      ]);
  }

  function dropOnTexture(name: string, files: NamedFile[]): void {
    const member = memberNamed(name);
    if (member) pickTexture(name);
    void (member ? replacePart(entry, member, files) : addMemberAs(entry, files[0], name));
  }

  const canShow = ({ position, member }: Finding) => (!!position && canView(whole)) || !!memberNamed(member);

  function show({ position, member, code }: Finding): void {
    if (!position || !canView(whole)) return choose({ index: memberNamed(member)?.index });
    choose({ tab: SCENE });
    setFocus({ position, label: code });
  }

  const isFocused = ({ code, position }: Finding) =>
    code === focus?.label && String(position) === String(focus.position);
  const marker = findings.some(isFocused) ? focus : undefined;

  const tabProps = { entry, whole, part };
  const remove = () => removeMember(entry, part).then(() => choose({}));
  const replace = (files: NamedFile[]) => replacePart(entry, part, files);
  return (
    <>
      {members && (
        <Members
          whole={whole}
          members={members}
          chosen={part}
          findings={findings}
          sharingOf={sharingOf}
          withThumbnails={!isSceneLoading}
          onChoose={({ index }) => choose({ index })}
          onAdd={isArchive(whole) ? (files) => addMembers(entry, files) : undefined}
        />
      )}
      <div class="workbench">
        <div class="workbench-bar" hidden={!members && tabs.length < 2}>
          <strong class="grow">{baseName(part.name)}</strong>
          {tab && tabs.length > 1 && (
            <Segments
              label="View"
              value={tab}
              choices={tabs.map((each) => [each, each.title])}
              onChange={(each) => choose({ index: part.index, tab: each })}
            />
          )}
        </div>
        <div class="workbench-views">
          {/* A whole track or car stays beneath the other views, and so keeps its camera. */}
          {(tab === SCENE || canView(whole)) && (
            <div class="stage" inert={tab !== SCENE}>
              <Boundary>
                <Viewer
                  file={whole}
                  member={tab === SCENE && part !== whole && canView(part) ? part.name : undefined}
                  shared={shared}
                  focus={marker}
                  onPickTexture={pickTexture}
                  onDropOnTexture={dropOnTexture}
                />
              </Boundary>
            </div>
          )}
          {!tab && (
            <Empty icon="pack" title={formatCount(members?.length ?? 0, 'member')}>
              Choose one on the left, or drop files there to add them.
            </Empty>
          )}
          {tab?.View && (
            <DropArea
              key={`${part.index} ${tab.title}`}
              class="sheet"
              hint={`Drop to replace ${baseName(part.name)}`}
              onFiles={replace}
            >
              <Boundary>
                <tab.View {...tabProps} />
              </Boundary>
            </DropArea>
          )}
        </div>
      </div>
      <aside class="panel" aria-label="Details">
        <Boundary key={part.index}>
          <Inspector
            {...tabProps}
            sharing={sharingOf(part)}
            withPreview={tab?.View !== MediaTab}
            onReplace={replace}
            onRemove={isArchive(whole) && part !== whole ? remove : undefined}
          />
        </Boundary>
        <CheckPanel entry={entry} checked={checked} canShow={canShow} onShow={show} />
        {isTrack(whole) && <RacingLines entry={entry} />}
        {isTrack(whole) && <Surfaces entry={entry} marker={marker?.position} />}
        {isCar(whole) && part === whole && <Rename entry={entry} />}
      </aside>
    </>
  );
}
