import './laps.css';
import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import { formatLapTime } from '../../base/lap-time.ts';
import type { Recording } from '../../jobs/laps/recorded-laps.ts';
import { entries } from '../library/entries.ts';
import { isTrack } from '../library/kinds.ts';
import { runTask } from '../shell/activity.ts';
import { hasViper } from '../shell/server.ts';
import { bindSignal } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { SelectField } from '../ui/fields.tsx';
import { download } from '../ui/files.ts';
import { Empty, Loaded, Page, Section } from '../ui/layout.tsx';
import { Table } from '../ui/table.tsx';
import { useAsync } from '../work/use-async.ts';
import {
  type PickedLap,
  chosenTrack,
  closeFile,
  files,
  isRecords,
  isSameLap,
  picked,
  takeFiles,
  togglePicked,
  trackOf,
  worker,
} from './files.ts';
import { ReplayDialog } from './replay-dialog.tsx';
import { Study } from './study.tsx';
import { GameTopTens, TopTens } from './top-tens.tsx';

const CloseButton = ({ file }: { file: NamedFile }) => (
  <Button kind="quiet" icon="close" title={`Close ${baseName(file.name)}`} onClick={() => closeFile(file)} />
);

function RecordsFile({ file }: { file: NamedFile }) {
  const tables = useAsync(() => worker.topTens(file), [file]);
  return (
    <Section title={file.name} actions={<CloseButton file={file} />}>
      <Loaded from={tables}>{(value) => <TopTens tables={value} />}</Loaded>
    </Section>
  );
}

function LapButton({ lap, seconds }: { lap: PickedLap; seconds: number }) {
  const isPicked = picked.value.some((each) => isSameLap(each, lap));
  return (
    <Button title={`Lap ${lap.lap}`} pressed={isPicked} onClick={() => togglePicked(lap)}>
      {formatLapTime(seconds)}
    </Button>
  );
}

function LapTable({ file, recording }: { file: NamedFile; recording: Recording }) {
  const { track, isReversed, cars } = recording;
  const caption = [
    `In the slot ${track}${isReversed ? ', reversed' : ''}. Choose a lap for its chart, or two to compare them.`,
    !trackOf(recording) && ' To play it back, drop its track here or choose it under “Track”.',
  ];
  const rows = cars.map(({ driver, car, laps }, index) => {
    const buttons = laps.map(({ seconds }, number) => (
      <LapButton lap={{ file, recording, car: index + 1, lap: number + 1 }} seconds={seconds} />
    ));
    return [driver, car, laps.length > 0 ? buttons : 'No whole lap'];
  });
  return <Table class="lap-times" caption={caption} headings={['Driver', 'Car', 'Laps']} rows={rows} />;
}

/** Only a replay with obstacles needs the track, and a wrong one must not keep the others from opening. */
const read = (file: NamedFile) =>
  worker.readRecording(file).catch(async (error: unknown) => {
    if (!chosenTrack.value) throw error;
    return worker.readRecording(file, await chosenTrack.value.read());
  });

async function downloadCsv(recording: Recording): Promise<void> {
  const bytes = await runTask('Making the table', () => worker.csv(recording));
  if (bytes) download({ name: `${recording.file}.csv`, bytes });
}

function RecordingFile({ file }: { file: NamedFile }) {
  const opened = useAsync(() => read(file), [file, chosenTrack.value]);
  const [isPlaying, setPlaying] = useState(false);
  const { value: recording } = opened;
  const track = recording && trackOf(recording);
  const actions = (
    <>
      <Button icon="play" disabled={!track} onClick={() => setPlaying(true)}>
        Play back
      </Button>
      <Button icon="download" disabled={!recording} onClick={() => recording && downloadCsv(recording)}>
        CSV
      </Button>
      <CloseButton file={file} />
    </>
  );
  return (
    <Section title={file.name} actions={actions}>
      <Loaded from={opened}>{(value) => <LapTable file={file} recording={value} />}</Loaded>
      {isPlaying && track && (
        <ReplayDialog recording={recording} track={track} onClose={() => setPlaying(false)} />
      )}
    </Section>
  );
}

export default function LapsPage() {
  const tracks = entries.value
    .filter(isTrack)
    .map((entry) => [entry, `Track: ${baseName(entry.name)}`] as const);
  const actions = (
    <>
      <SelectField
        bare
        label="Track"
        choices={[[undefined, 'Track: that of the slot'], ...tracks]}
        {...bindSignal(chosenTrack)}
      />
      <FileButton label="Open" multiple onFiles={takeFiles} />
    </>
  );
  return (
    <DropArea class="page" hint="Drop replays, ghosts, records or their track" onFiles={takeFiles}>
      <Page subtitle="Replays, ghosts and records" actions={actions}>
        <div class="game-column">
          {files.value.length === 0 && (
            <Empty icon="stopwatch" title="Drop a replay, a ghost or a file of records">
              They are the .rpl, .gcf and .sco files in the game’s user folder.
            </Empty>
          )}
          {files.value.map((file) =>
            isRecords(file) ? (
              <RecordsFile key={file} file={file} />
            ) : (
              <RecordingFile key={file} file={file} />
            ),
          )}
          {picked.value.length > 0 && <Study laps={picked.value} />}
          {hasViper && <GameTopTens />}
        </div>
      </Page>
    </DropArea>
  );
}
