import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import type { TrackSummary } from '../../track/compile/compile.ts';
import { formatLapTime } from '../../base/lap-time.ts';
import { entryById, folderEntryId } from '../library/entries.ts';
import { useKeys } from '../shell/keys.ts';
import type { PageProps } from '../shell/route.ts';
import { SAVE_VERB } from '../shell/save.ts';
import { session } from '../shell/server.ts';
import { visits } from '../shell/visits.ts';
import { bindSignal } from '../ui/binding.ts';
import { Button, Segments, choicesOf } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Busy, Page, Section } from '../ui/layout.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import { Remarks, isFault } from '../work/remarks.tsx';
import { useAsync } from '../work/use-async.ts';
import { canRedo, canUndo, design, isUnsaved, project, redo, shape, undo } from './design.ts';
import './designer.css';
import { setFields } from './edits.ts';
import { isOutline } from './file-kinds.ts';
import { RacePanel } from './incidents.tsx';
import { followDisk, openFiles, openFromFolder, openNewTrack } from './opening.ts';
import { showsProfile } from './plan-tools.tsx';
import { Plan } from './plan.tsx';
import { built, draft, keepBuilding, lastPreview, outcome, stage, workshop } from './preview.ts';
import { Profile } from './profile.tsx';
import { PlacePanel } from './real-place.tsx';
import { downloadProject, openInLibrary, pathInFolder, saveProject } from './saving.ts';
import { SelectionPanel } from './selection-panel.tsx';
import { OptionsPanel, PicturesPanel } from './settings-panel.tsx';
import { StretchList } from './stretch-panel.tsx';
import { UnderlayPanel } from './underlay.tsx';

const LAYOUTS = [
  ['plan', 'Plan'],
  ['both', 'Both'],
  ['track', '3D'],
] as const;
const layout = signal<(typeof LAYOUTS)[number][0]>('both');

const TABS = ['road', 'surroundings', 'race'] as const;
const tab = signal<(typeof TABS)[number]>('road');

function Budgets({ summary }: { summary: TrackSummary }) {
  const rows = [
    ['Ground triangles', summary.groundTriangles, gameLimits.advisedGroundTriangles],
    ['Drawn triangles', summary.drawnTriangles, gameLimits.advisedDrawnTriangles],
    ['Materials', summary.materials, gameLimits.materialsPerFrame],
    ['Textures', summary.textures, gameLimits.advisedTrackTextures],
  ] as const;
  return (
    <Section title="The game's budgets">
      {rows.map(([name, used, most]) => (
        <label key={name} class="budget">
          {name}
          <span class="muted">
            {formatNumber(used)} of {formatNumber(most)}
          </span>
          <meter value={used} max={most} high={0.999 * most} optimum={0} />
        </label>
      ))}
    </Section>
  );
}

function Settings() {
  const { source } = project.value;
  const panels = {
    road: [
      source !== undefined && !isOutline(source) && <OptionsPanel group="Model" />,
      <OptionsPanel group="Road" />,
      <PlacePanel />,
      <UnderlayPanel />,
    ],
    surroundings: [<OptionsPanel group="Surroundings" />, <StretchList />, <PicturesPanel />],
    race: [<RacePanel />, built.value && <Budgets summary={built.value.preview.summary} />],
  };
  return panels[tab.value];
}

function TrackView() {
  const shown = draft.value ?? built.value;
  return (
    <div class="designer-track">
      {shown ? (
        <Viewer subject={`loop ${shown.of.generation}`} file={shown.file} />
      ) : (
        !outcome.value?.remarks.some(isFault) && <Busy>Building</Busy>
      )}
      {shown && stage.value && (
        <div class="overlay designer-stage">
          <Busy>{stage.value}</Busy>
        </div>
      )}
    </div>
  );
}

function subtitle(): string {
  const summary = lastPreview.value?.summary;
  const lap = summary
    ? [
        `${formatNumber(summary.lengthMetres)} m`,
        `${formatLapTime(summary.lapSeconds).slice(0, -3)} for a simulated AI with stand-ins`,
      ]
    : [];
  return [
    project.value.title ?? design.value.name,
    ...lap,
    layout.value === 'plan' && stage.value && 'building',
    isUnsaved.value && 'not saved',
  ]
    .filter(Boolean)
    .join(' · ');
}

function Actions() {
  useKeys({ 'ctrl+z': undo, 'ctrl+y': redo, 'ctrl+s': saveProject });
  const hasFailed = outcome.value?.of === design.value && built.value?.of !== design.value;
  return (
    <>
      <Segments label="Views" choices={LAYOUTS} {...bindSignal(layout)} />
      <Button kind="quiet" icon="undo" title="Undo" disabled={!canUndo.value} onClick={undo} />
      <Button kind="quiet" icon="redo" title="Redo" disabled={!canRedo.value} onClick={redo} />
      {session.folder && (
        <Button kind="quiet" icon="download" title="Download the project" submits onClick={downloadProject} />
      )}
      <Button kind="quiet" icon="plus" title="New track" onClick={openNewTrack} />
      <FileButton label="Open" icon="folder" multiple onFiles={openFiles} />
      <Button icon="save" submits onClick={saveProject}>
        {SAVE_VERB} project
      </Button>
      <Button
        kind="primary"
        icon="library"
        title="To save, check or install the track"
        disabled={hasFailed}
        onClick={openInLibrary}
      >
        Add to library
      </Button>
    </>
  );
}

/** Opens the project that the address names, and keeps the open one in step with its file. Gives whether it is still opening. */
function useProjectFile(id: string | undefined): boolean {
  const named = entryById(id);
  const { isBusy } = useAsync(() => named && openFromFolder(named), [named]);
  const path = pathInFolder(design.value);
  const open = entryById(path && folderEntryId(path));
  useEffect(() => void (open && followDisk(open)), [open, open?.revision.value]);
  return isBusy;
}

/** Builds again when another program has changed a picture or a model that the project names. */
function useNamedFiles(): void {
  async function look(): Promise<void> {
    const { home } = design.value;
    if (home !== undefined && (await workshop.hasChanged(home))) outcome.value = undefined;
  }
  useEffect(() => void look(), [visits.value]);
}

export default function Designer({ entry }: PageProps) {
  const isOpening = useProjectFile(entry);
  useNamedFiles();
  // Or the project would wait behind a build of the example.
  useEffect(() => (isOpening ? undefined : keepBuilding()), [isOpening]);
  const remarks = outcome.value?.of.generation === design.value.generation ? outcome.value.remarks : [];
  const faults = remarks.filter(isFault);
  const others = remarks.filter((remark) => !isFault(remark));

  return (
    <Page subtitle={subtitle()} actions={<Actions />} fill>
      <DropArea
        class="stage designer"
        hint="Drop an outline, a map, heights, a model or a project"
        onFiles={openFiles}
      >
        <div class="designer-views">
          {layout.value !== 'track' && <Plan />}
          {layout.value !== 'plan' && <TrackView />}
        </div>
        {showsProfile.value && layout.value !== 'track' && shape.value.curve.length > 0 && <Profile />}
        {faults.length > 0 && (
          <div class="designer-fault">
            <Remarks remarks={faults} onChoose={({ option, value }) => setFields({ [option]: value })} />
          </div>
        )}
      </DropArea>
      <aside class="panel">
        <SelectionPanel />
        <div class="designer-tabs">
          <Segments label="Settings" choices={choicesOf(TABS)} {...bindSignal(tab)} />
        </div>
        <Settings />
        {others.length > 0 && (
          <Section title="From the build">
            <Remarks remarks={others} />
          </Section>
        )}
      </aside>
    </Page>
  );
}
