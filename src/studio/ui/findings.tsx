import type { ComponentChildren } from 'preact';
import type { Advice } from '../../base/advice.ts';
import { formatCount } from '../../base/words.ts';
import { SEVERITIES, type Severity } from '../../check/finding.ts';
import { Badge } from './controls.tsx';
import { Icon } from './icon.tsx';
import { remedyForPage } from './wording.ts';

/** How many findings there are of the worst kind, or with `all` of each kind. */
export function Verdict({ findings, all }: { findings: readonly { severity: Severity }[]; all?: boolean }) {
  const counts = SEVERITIES.map((tone) => ({
    tone,
    count: findings.filter(({ severity }) => severity === tone).length,
  }));
  const shown = counts.filter(({ count }) => count > 0).slice(0, all ? undefined : 1);
  if (shown.length === 0) return <Badge tone="good">No problems</Badge>;
  return shown.map(({ tone, count }) => (
    <Badge key={tone} tone={tone}>
      {formatCount(count, tone)}
    </Badge>
  ));
}

interface FindingProps {
  finding: {
    severity: Severity;
    code: string;
    message: string;
    effect: string;
    remedy: Advice;
    advice?: Advice;
  };
  place?: string;
  /** Buttons. */
  children?: ComponentChildren;
}

/** One finding of the checker's or the doctor's. */
export function FindingItem({ finding, place, children }: FindingProps) {
  const { severity, code, message, effect, remedy, advice = remedy } = finding;
  return (
    <li class={`finding ${severity}`}>
      <span role="img" aria-label={severity}>
        <Icon name={severity} />
      </span>
      <div class="grow">
        {place && <small>{place}</small>}
        <strong>{message}</strong>
        <p class="muted">{effect}</p>
        {remedy && <p>{remedyForPage(code, advice)}</p>}
        <code class="muted">{code}</code>
        <div class="row">{children}</div>
      </div>
    </li>
  );
}
