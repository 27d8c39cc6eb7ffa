import './league.css';
import { signal } from '@preact/signals';
import type { NamedFile } from '../../base/files.ts';
import type { LeagueComparison } from '../../install/league/compare.ts';
import type { Pack } from '../../install/mods/planning.ts';
import { gameRevision } from '../game/game.tsx';
import { installPack } from '../game/install.tsx';
import { analyser } from '../library/analysis.ts';
import { runTask } from '../shell/activity.ts';
import { askServer, hasViper } from '../shell/server.ts';
import { Button } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Facts, Loaded, Notice, Page, Section } from '../ui/layout.tsx';
import { useAsync } from '../work/use-async.ts';
import { MakePack } from './make-pack.tsx';

const pack = signal<Pack>();

/** A pack, or the files of one that has been unpacked. */
async function choose(given: NamedFile[]): Promise<void> {
  const [{ name }] = given;
  const files =
    given.length > 1 ? given : await runTask(`Opening ${name}`, () => analyser.openPack(given[0]));
  if (files) pack.value = { name: name.split('/')[0], files };
}

function Comparison({ league, matches, differences }: LeagueComparison) {
  if (matches) return <Notice tone="good">This game matches the league {league}.</Notice>;
  return (
    <>
      <Notice tone="warning">This game does not match the league {league}.</Notice>
      <div class="card">
        <Facts facts={differences.map(({ subject, problem }) => [subject, problem])} />
      </div>
    </>
  );
}

function Join() {
  const chosen = pack.value;
  const comparison = useAsync(
    () => chosen && askServer('compareWithLeague', undefined, chosen.files),
    [chosen, gameRevision.value],
  );
  const actions = (
    <>
      <FileButton label="Choose a pack…" onFiles={choose} />
      <Button disabled={comparison.isBusy || !comparison.value} onClick={() => chosen && installPack(chosen)}>
        Install…
      </Button>
    </>
  );
  return (
    <DropArea hint="Drop to compare with this game" onFiles={choose}>
      <Section title="Join a league" actions={actions}>
        {chosen ? (
          <Loaded from={comparison.isBusy ? { isBusy: true } : comparison}>
            {(result) => result && <Comparison {...result} />}
          </Loaded>
        ) : (
          <p class="card muted">Drop a league's pack here to see whether this game matches it.</p>
        )}
      </Section>
    </DropArea>
  );
}

export default function LeaguePage() {
  return (
    <Page subtitle="One pack, so that everyone has the same game">
      <div class="game-column">
        {hasViper && <Join />}
        <MakePack />
      </div>
    </Page>
  );
}
