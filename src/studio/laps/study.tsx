import { baseName } from '../../base/files.ts';
import { formatNumber } from '../../base/words.ts';
import { type LapComparison, lossText } from '../../jobs/laps/compare-laps.ts';
import { type ChosenLap, chooseLap } from '../../jobs/laps/recorded-laps.ts';
import { editor } from '../editor/editing.ts';
import type { Entry } from '../library/entry.ts';
import { runTask } from '../shell/activity.ts';
import { goTo } from '../shell/route.ts';
import { Button } from '../ui/controls.tsx';
import { DownloadButton } from '../ui/drop.tsx';
import { Loaded, Section } from '../ui/layout.tsx';
import { Picture } from '../ui/picture.tsx';
import { Table } from '../ui/table.tsx';
import { useAsync } from '../work/use-async.ts';
import { type PickedLap, trackOf, worker } from './files.ts';

/** As an edit of the track, which opens so that it can be checked, undone or saved. */
async function teach({ file, car, lap }: PickedLap, track: Entry): Promise<void> {
  await runTask(
    'Teaching the AI',
    async (reporter) => {
      await track.edit(`Take the line of ${baseName(file.name)}`, (now) =>
        editor.redoLines(now, { line: file, lap: { car, lap } }, reporter),
      );
      goTo('file', track.id);
    },
    `${baseName(track.name)} has new racing lines, which are not saved yet`,
  );
}

function Comparison({ chosen, stretches }: Pick<LapComparison, 'stretches'> & { chosen: ChosenLap[] }) {
  const [first, second] = chosen;
  const caption = `${second.title} ${lossText(second.seconds - first.seconds)} against ${first.title}`;
  const rows = stretches.map(({ fromMetres, toMetres, lostSeconds }) => [
    `${formatNumber(fromMetres)} to ${formatNumber(toMetres)} m`,
    lossText(lostSeconds),
  ]);
  return <Table caption={caption} rows={rows} />;
}

export function Study({ laps }: { laps: readonly PickedLap[] }) {
  const studied = useAsync(
    () => worker.study(laps.map(({ recording, car, lap }) => chooseLap(recording, { car, lap }))),
    [laps],
  );
  const track = trackOf(laps[0].recording);
  const actions = (
    <>
      {laps.length === 1 && (
        <Button
          icon="wheel"
          disabled={!track}
          title={track ? `Gives ${baseName(track.name)} new racing lines` : 'Choose the track first'}
          onClick={() => track && teach(laps[0], track)}
        >
          Teach the AI this line
        </Button>
      )}
      <DownloadButton label="Chart" name="laps.png" bytes={studied.value?.chart} />
    </>
  );
  return (
    <Section title={laps.length > 1 ? 'The two laps' : 'The lap'} actions={actions}>
      <Loaded from={studied}>
        {({ chosen, chart, stretches }) => (
          <div class="lap-study">
            <Picture
              bytes={chart}
              alt={`Path and speed of ${chosen.map(({ title }) => title).join(' and ')}`}
            />
            {stretches && <Comparison chosen={chosen} stretches={stretches} />}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
