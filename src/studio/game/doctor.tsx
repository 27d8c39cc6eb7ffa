import { formatCount } from '../../base/words.ts';
import { askServer } from '../shell/server.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { FindingItem, Verdict } from '../ui/findings.tsx';
import { Section } from '../ui/layout.tsx';
import { GamePage, gameRevision, useGame } from './game.tsx';
import { propose } from './plan-dialog.tsx';

export default function DoctorPage() {
  const report = useGame(() => askServer('diagnose', undefined));
  const fixable = report.value?.findings.filter(({ isFixable }) => isFixable).length ?? 0;
  const actions = (
    <>
      <Button onClick={() => gameRevision.value++}>Look again</Button>
      {fixable > 0 && (
        <Button
          kind="primary"
          icon="wrench"
          onClick={() => propose('Apply the safe fixes', 'Fix', { kind: 'doctor-fixes' })}
        >
          {`Fix ${formatCount(fixable, 'problem')}…`}
        </Button>
      )}
    </>
  );
  return (
    <GamePage subtitle="What keeps the game from running well" report={report} actions={actions}>
      {({ engine, findings }) => (
        <Section title={engine ?? 'No engine was found'} actions={<Verdict all findings={findings} />}>
          <ul class="card">
            {findings.length === 0 && <li class="muted">The doctor finds nothing wrong with this folder.</li>}
            {findings.map((finding, index) => (
              <FindingItem
                key={index}
                finding={finding.isFixable ? { ...finding, remedy: '' } : finding}
                place={finding.file}
              >
                {finding.isFixable && (
                  <Badge tone="good" icon="wrench">
                    Paddock can fix this
                  </Badge>
                )}
              </FindingItem>
            ))}
          </ul>
        </Section>
      )}
    </GamePage>
  );
}
