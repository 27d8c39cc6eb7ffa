import { baseName } from '../../base/files.ts';
import { figure } from '../../base/words.ts';
import { type LapComparison, lossText } from '../../jobs/laps/compare-laps.ts';
import { type ChosenLap, chooseLap } from '../../jobs/laps/recorded-laps.ts';
import type { Entry } from '../library/entry.ts';
import { runTask } from '../shell/activity.ts';
import { goTo } from '../shell/route.ts';
import { Button } from '../ui/controls.tsx';
import { download } from '../ui/files.ts';
import { Loaded, Section } from '../ui/layout.tsx';
import { useBlobUrl } from '../ui/use-blob-url.ts';
import { useAsync } from '../work/use-async.ts';
import { type PickedLap, trackOf, worker } from './files.ts';

/** As an edit of the track, which opens so that it can be checked, undone or saved. */
async function teach({ file, car, lap }: PickedLap, track: Entry): Promise<void> {
  await runTask(
    'Teaching the AI',
    async (reporter) => {
      await track.edit(`Take the line of ${baseName(file.name)}`, (now) =>
        worker.teach(now, file, { car, lap }, reporter),
      );
      goTo('file', track.id);
    },
    `${baseName(track.name)} has new racing lines, which are not saved yet`,
  );
}

function Comparison({
  chosen: [first, second],
  stretches,
}: Pick<LapComparison, 'stretches'> & { chosen: ChosenLap[] }) {
  return (
    <div class="card flush">
      <table class="table">
        <caption>
          {second.title} {lossText(second.seconds - first.seconds)} against {first.title}
        </caption>
        <tbody>
          {stretches.map(({ fromMetres, toMetres, lostSeconds }) => (
            <tr key={fromMetres}>
              <td>
                {figure(fromMetres)} to {figure(toMetres)} m
              </td>
              <td>{lossText(lostSeconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Study({ laps }: { laps: readonly PickedLap[] }) {
  const studied = useAsync(
    () => worker.study(laps.map(({ recording, car, lap }) => chooseLap(recording, { car, lap }))),
    [laps],
  );
  const chart = studied.value?.chart;
  const url = useBlobUrl(chart, 'image/png');
  const track = trackOf(laps[0].recording);
  const actions = (
    <div class="row">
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
      <Button
        icon="download"
        disabled={!chart}
        onClick={() => chart && download({ name: 'laps.png', bytes: chart })}
      >
        Chart
      </Button>
    </div>
  );
  return (
    <Section title={laps.length > 1 ? 'The two laps' : 'The lap'} actions={actions}>
      <Loaded from={studied}>
        {({ chosen, stretches }) => (
          <div class="lap-study">
            <img src={url} alt={`Path and speed of ${chosen.map(({ title }) => title).join(' and ')}`} />
            {stretches && <Comparison chosen={chosen} stretches={stretches} />}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
