import { useEffect, useState } from 'preact/hooks';
import type { Ending } from '../../crash/ending.ts';
import { Report } from '../game/crash.tsx';
import { GamePage, useGame } from '../game/game.tsx';
import { runTask } from '../shell/activity.ts';
import { askServer, hasViper } from '../shell/server.ts';
import { Button } from '../ui/controls.tsx';
import { Busy, ErrorNotice, Facts, Notice } from '../ui/layout.tsx';
import { forPage } from '../ui/wording.ts';
import { useAsync } from '../work/use-async.ts';

const POLL_MILLISECONDS = 1000;

function Outcome({ hasFailed, summary, remedy, report }: Ending) {
  return (
    <>
      <Notice tone={hasFailed ? 'error' : 'good'}>
        {forPage({ code: 'play/ended', text: summary, remedy })}
      </Notice>
      {report && <Report {...report} />}
    </>
  );
}

export default function PlayPage() {
  const launch = useGame(() => askServer('launch', {}));
  const [asked, setAsked] = useState(0);
  const { value: run, error } = useAsync(() => (hasViper ? askServer('run', undefined) : undefined), [asked]);
  useEffect(() => {
    const timer = run?.isRunning
      ? setTimeout(() => setAsked((count) => count + 1), POLL_MILLISECONDS)
      : undefined;
    return () => clearTimeout(timer);
  }, [run]);

  async function start(original: boolean): Promise<void> {
    await runTask('Starting the game', () => askServer('play', { original }));
    setAsked((count) => count + 1);
  }
  const actions = (
    <>
      {launch.value?.isModern && (
        <Button disabled={run?.isRunning} onClick={() => start(true)}>
          Play the original
        </Button>
      )}
      <Button kind="primary" icon="flag" disabled={run?.isRunning} onClick={() => start(false)}>
        Play
      </Button>
    </>
  );
  return (
    <GamePage subtitle="Start the game, and learn why if it crashes" report={launch} actions={actions}>
      {({ program, isModern }) => (
        <>
          <div class="card">
            <Facts
              facts={[
                ['Starts', program],
                ['Engine', isModern ? 'The modern one' : "The game's own"],
              ]}
            />
          </div>
          {error !== undefined && <ErrorNotice error={error} />}
          {run?.isRunning && <Busy>The game is running</Busy>}
          {run?.problem && <Notice tone="error">{run.problem}</Notice>}
          {run?.ending && <Outcome {...run.ending} />}
        </>
      )}
    </GamePage>
  );
}
