import { useState } from 'preact/hooks';
import { type NamedFile, sameName } from '../../base/files.ts';
import type { Cause, CrashReport } from '../../crash/explain.ts';
import { placeOfFrame } from '../../crash/frames.ts';
import { inPlainWords } from '../shell/activity.ts';
import { askServer, hasViper } from '../shell/server.ts';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { Busy, Empty, Facts, Notice, Page, RemarkNotices, Section } from '../ui/layout.tsx';
import { remedyForPage } from '../ui/wording.ts';
import { connect } from '../work/connect.ts';
import { useAsync } from '../work/use-async.ts';
import type crashWorker from './crash.worker.ts';

const explainer = connect<typeof crashWorker>('crash');

/** With a game, the server also names the frames and looks among the add-ons. */
function explain(logs: NamedFile[]): Promise<CrashReport> | undefined {
  if (hasViper) return askServer('crash', undefined, logs);
  return logs.length > 0 ? explainer.explain(logs) : undefined;
}

function CauseCard({ code, cause, evidence, suspects, remedy }: Cause) {
  const blamed = suspects.map(
    ({ file, mod, why }) => ['Likely mod', `${mod ? `${mod} (${file})` : file}: ${why}`] as const,
  );
  return (
    <div class="card stack">
      <h3>{cause}</h3>
      <Facts
        facts={[
          ['In the log', <code>{evidence}</code>],
          ...blamed,
          ['What to do', remedyForPage(code, remedy)],
        ]}
      />
    </div>
  );
}

export function Report({ logs, kind, headline, causes, frames, lastLines, notes }: CrashReport) {
  const places = frames.map((frame) => `${frame.address}  ${placeOfFrame(frame)}`);
  const listing = (title: string, lines: string[]) =>
    lines.length > 0 && (
      <Section title={title}>
        <pre class="card plain-text">{lines.join('\n')}</pre>
      </Section>
    );
  return (
    <div class="game-column">
      <Notice tone={kind === 'none' ? 'note' : 'error'}>
        <strong>{headline}</strong>
        <p class="muted">{logs.join(', ')}</p>
      </Notice>
      {causes.length > 0 && (
        <Section title={causes.length > 1 ? 'Causes, the likeliest first' : 'Cause'}>
          {causes.map((cause, index) => (
            <CauseCard key={index} {...cause} />
          ))}
        </Section>
      )}
      {listing('Where, innermost first', places)}
      {listing('The last lines before it ended', lastLines)}
      <RemarkNotices tone="note" remarks={notes} />
    </div>
  );
}

const isOneOfPair = ({ name }: NamedFile) => /^(log|except)\.log$/i.test(name);

export default function CrashPage() {
  const [logs, setLogs] = useState<NamedFile[]>([]);
  const { value: report, error, isBusy } = useAsync(() => explain(logs), [logs]);
  // One crash can be split between the two logs, so each joins the other.
  const completes = (log: NamedFile, other: NamedFile) =>
    isOneOfPair(log) && isOneOfPair(other) && !sameName(log.name, other.name);
  const add = (added: NamedFile[]) =>
    setLogs([...logs.filter((log) => added.every((each) => completes(log, each))), ...added]);
  const choose = <FileButton kind="primary" label="Choose logs…" multiple onFiles={add} />;
  return (
    <DropArea class="page" hint="Drop to explain" onFiles={add}>
      <Page subtitle="The cause, the likely mod and the fix" actions={choose}>
        {isBusy && <Busy>Reading the logs</Busy>}
        {!isBusy && report && <Report {...report} />}
        {!isBusy && !report && (
          <Empty icon="crash" title="Drop log.log and except.log here">
            {error
              ? inPlainWords(error)
              : 'Viper Racing leaves them in its log folder, or at the top of drive C.'}
          </Empty>
        )}
      </Page>
    </DropArea>
  );
}
