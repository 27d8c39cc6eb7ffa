import { useState } from 'preact/hooks';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { counted } from '../../base/words.ts';
import { type Finding, bySeverity } from '../../check/finding.ts';
import type { Contents, Part } from '../../jobs/studio/parts.ts';
import type { Entry } from '../library/entry.ts';
import { checkOptions, clashesOf, surveyor } from '../library/survey.ts';
import { tell } from '../shell/activity.ts';
import { Segments } from '../ui/controls.tsx';
import { DropArea } from '../ui/drop.tsx';
import { Boundary, Empty } from '../ui/layout.tsx';
import { Viewer, canView } from '../viewer/viewer.tsx';
import { useAsync } from '../work/use-async.ts';
import { CheckPanel } from './check-panel.tsx';
import { addMembers, removeMember, replacePart } from './editing.ts';
import { FormSheet } from './form.tsx';
import { Inspector } from './inspector.tsx';
import { DrawingSheet, MediaSheet } from './media.tsx';
import { Members } from './members.tsx';
import { TuningSheet, isTunable } from './tuning.tsx';
import { useHeadStart } from './use-head-start.ts';
import { useSharing } from './use-sharing.ts';
import type { ViewerProps } from './viewer-props.ts';

const TABS = {
  scene: '3D',
  picture: 'Picture',
  sound: 'Sound',
  drawing: 'Layout',
  tuning: 'Tuning',
  fields: 'Fields',
};
const SHEETS = {
  picture: MediaSheet,
  sound: MediaSheet,
  drawing: DrawingSheet,
  tuning: TuningSheet,
  fields: FormSheet,
};
type Tab = keyof typeof TABS;

/** The scene of a POD file names each page as the picture that it would be exported as. */
const memberNameOf = (texture: string) => texture.replace(/(-clear)?\.png$/, '.page');

const isArchive = ({ formatId }: Part) => formatId === 'viper/archive';
const isViewable = ({ formatId, name }: Part) => formatId !== undefined && canView(formatId, name);

/** The views that a part has, the best first. A texture can also be seen in place, on its track or car. */
function tabsOf(part: Part, whole: Part): Tab[] {
  const offers: [Tab, boolean][] = [
    ['picture', part.kind === 'picture'],
    ['sound', part.kind === 'sound'],
    ['scene', isViewable(part) || (part.kind === 'picture' && isViewable(whole))],
    ['drawing', part.hasDrawing],
    ['tuning', isTunable(part)],
    // An archive's own fields are kept right by whatever changes its members.
    ['fields', !isArchive(part)],
  ];
  return offers.flatMap(([tab, isOffered]) => (isOffered ? [tab] : []));
}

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
  const [focus, setFocus] = useState<ViewerProps['focus']>();
  const isSceneFirst = useHeadStart(isViewable(whole));
  const checked = useAsync(
    async () => (isSceneFirst ? undefined : surveyor.check(whole, await checkOptions())),
    [whole, isSceneFirst],
  );
  const clashes = useAsync(() => checked.value && clashesOf(entry), [checked.value]).value;
  const sharingOf = useSharing(entry, isSceneFirst ? undefined : whole);

  const part = members?.find(({ index }) => index === chosen.index) ?? whole;
  const tabs = tabsOf(part, whole);
  const tab = tabs.find((each) => each === chosen.tab) ?? tabs.at(0);
  const findings = bySeverity([...(checked.value ?? []), ...(clashes ?? [])]);
  const memberNamed = (name = '') => members?.find((member) => sameName(member.name, memberNameOf(name)));

  function pickTexture(name: string): void {
    const member = memberNamed(name);
    if (member) choose({ index: member.index, tab: 'scene' });
    else
      tell('note', `${name} is not in this file`, [
        'The game looks for it in its shared archives. Drop a picture on the surface to give this file its own.',
      ]);
  }

  function dropOnTexture(name: string, files: NamedFile[]): void {
    const member = memberNamed(name);
    if (member) pickTexture(name);
    void (member ? replacePart(entry, member, files) : addMembers(entry, files.slice(0, 1), name));
  }

  function show({ position, member }: Finding): void {
    if (!position || !isViewable(whole)) return choose({ index: memberNamed(member)?.index });
    choose({ tab: 'scene' });
    setFocus({ position });
  }

  const sheet = { entry, whole, part };
  const Sheet = tab && tab !== 'scene' && SHEETS[tab];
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
          withSwatches={!isSceneFirst}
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
              choices={tabs.map((each) => [each, TABS[each]])}
              onChange={(each) => choose({ index: part.index, tab: each })}
            />
          )}
        </div>
        <div class="workbench-views">
          {/* A whole track or car stays beneath the other views, and so keeps its camera. */}
          {(tab === 'scene' || isViewable(whole)) && (
            <div class="stage" inert={tab !== 'scene'}>
              <Boundary>
                <Viewer
                  file={whole}
                  member={tab === 'scene' && part !== whole && isViewable(part) ? part.name : undefined}
                  shared={shared}
                  findings={findings}
                  focus={focus}
                  onPickTexture={pickTexture}
                  onDropOnTexture={dropOnTexture}
                />
              </Boundary>
            </div>
          )}
          {!tab && (
            <Empty icon="pack" title={counted(members?.length ?? 0, 'member')}>
              Choose one on the left, or drop files there to add them.
            </Empty>
          )}
          {Sheet && (
            <DropArea
              key={`${part.index} ${tab}`}
              class="sheet"
              hint={`Drop to replace ${baseName(part.name)}`}
              onFiles={replace}
            >
              <Boundary>
                <Sheet {...sheet} />
              </Boundary>
            </DropArea>
          )}
        </div>
      </div>
      <aside class="panel" aria-label="Details">
        <Boundary key={part.index}>
          <Inspector
            {...sheet}
            sharing={sharingOf(part)}
            withPreview={tab !== part.kind}
            onReplace={replace}
            onRemove={isArchive(whole) && part !== whole ? remove : undefined}
          />
        </Boundary>
        <CheckPanel
          entry={entry}
          checked={{ ...checked, value: checked.value && findings }}
          canShow={({ position, member }) => (!!position && isViewable(whole)) || !!memberNamed(member)}
          onShow={show}
        />
      </aside>
    </>
  );
}
