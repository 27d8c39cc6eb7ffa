import { formatCount } from '../../base/words.ts';
import { type Finding, bySeverity } from '../../check/finding.ts';
import type { Part } from '../../jobs/studio/parts.ts';
import type { Entry } from '../library/entry.ts';
import { checkOptions, clashesOf, analyser } from '../library/analysis.ts';
import { Button } from '../ui/controls.tsx';
import { FindingItem, Verdict } from '../ui/findings.tsx';
import { ErrorNotice, Section } from '../ui/layout.tsx';
import { type Async, useAsync } from '../work/use-async.ts';
import { fix } from './editing.ts';

/** What is wrong with the file, the worst first. What it does to its neighbours follows when that is known. */
export function useCheck(entry: Entry, whole: Part | undefined): Async<Finding[] | undefined> {
  const own = useAsync(async () => whole && analyser.check(whole, await checkOptions()), [whole]);
  const clashes = useAsync(() => own.value && clashesOf(entry), [own.value]).value ?? [];
  return { ...own, value: own.value && bySeverity([...own.value, ...clashes]) };
}

interface CheckPanelProps {
  entry: Entry;
  checked: Async<Finding[] | undefined>;
  canShow: (finding: Finding) => boolean;
  onShow: (finding: Finding) => void;
}

const placeOf = ({ member, field, count }: Finding) =>
  [member, field, count > 1 && formatCount(count, 'place')].filter(Boolean).join(', ');

export function CheckPanel({ entry, checked, canShow, onShow }: CheckPanelProps) {
  const item = (finding: Finding, index: number) => (
    <FindingItem key={index} finding={finding} place={placeOf(finding)}>
      {canShow(finding) && (
        <Button icon="target" onClick={() => onShow(finding)}>
          Show
        </Button>
      )}
      {finding.fix && (
        <Button
          icon="wrench"
          title="Makes every repair of this kind or a safer one"
          disabled={checked.isBusy}
          onClick={() => fix(entry, finding.fix === 'lossy')}
        >
          {finding.fix === 'lossy' ? 'Fix, losing detail' : 'Fix'}
        </Button>
      )}
    </FindingItem>
  );
  const { value: findings, error, isBusy } = checked;
  const verdict = findings && !isBusy ? <Verdict findings={findings} /> : !error && <span class="spinner" />;
  return (
    <Section title="Check" actions={verdict}>
      {error !== undefined && <ErrorNotice error={error} />}
      {findings?.length === 0 && (
        <p class="muted">Nothing that Paddock knows of would go wrong in the game.</p>
      )}
      {!!findings?.length && <ul>{findings.map(item)}</ul>}
    </Section>
  );
}
