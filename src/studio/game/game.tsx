// What the pages about a game folder share.
import './game.css';
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { FileState } from '../../install/mods/status.ts';
import type { Session } from '../../jobs/studio/protocol.ts';
import { session } from '../shell/server.ts';
import { visits } from '../shell/visits.ts';
import { Button } from '../ui/controls.tsx';
import { CurrentPage, Empty, Loaded, Page } from '../ui/layout.tsx';
import { type Async, useAsync } from '../work/use-async.ts';

/** Rises each time that the studio changes the game. */
export const gameRevision = signal(0);

/** A report on the game, read again after each change. It has no value unless that game is open. */
export function useGame<T>(
  read: () => Promise<T>,
  game: Session['game'] = 'Viper Racing',
): Async<T | undefined> {
  const revision = gameRevision.value;
  const { value, error, isBusy } = useAsync(
    async () => ({ revision, report: session.game === game ? await read() : undefined }),
    [revision, visits.value],
  );
  // A report from before a change is known to be wrong, so it is not shown while the next is read.
  return value && value.revision !== revision ? { isBusy: true } : { value: value?.report, error, isBusy };
}

export function stateInWords({ state, addOn }: FileState): string {
  const words = {
    stock: 'Stock',
    ours: 'Changed by Paddock',
    foreign: 'Add-on',
    disabled: 'Disabled',
    missing: 'Missing',
  };
  return state === 'ours' || state === 'foreign' ? (addOn ?? words[state]) : words[state];
}

interface GamePageProps<T> {
  subtitle: string;
  report: Async<T | undefined>;
  actions?: ComponentChildren;
  children: (report: T) => ComponentChildren;
}

export function GamePage<T>({ subtitle, report, actions, children }: GamePageProps<T>) {
  const { icon } = useContext(CurrentPage);
  return (
    <Page subtitle={subtitle} actions={report.value && actions}>
      {report.isBusy || report.value || report.error ? (
        <div class="game-column">
          <Loaded from={report as Async<T>}>{children}</Loaded>
        </div>
      ) : (
        <Empty icon={icon} title="This page works on a Viper Racing folder">
          Start the studio on yours with
          <code class="command">paddock studio "C:\Games\Viper Racing"</code>
        </Empty>
      )}
    </Page>
  );
}

/** The actions of a page that gathers changes for one plan. */
export const ResetOrApply = (props: {
  isChanged: boolean;
  onReset: () => unknown;
  onApply: () => unknown;
}) => (
  <>
    <Button disabled={!props.isChanged} onClick={props.onReset}>
      Reset
    </Button>
    <Button kind="primary" onClick={props.onApply}>
      Apply…
    </Button>
  </>
);
