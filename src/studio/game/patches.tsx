import { signal } from '@preact/signals';
import { capitalised } from '../../base/words.ts';
import { MOST_VERTICES } from '../../patches/capacity.ts';
import { ballSettings } from '../../patches/horn-ball.ts';
import { type BallSettings, type PatchState, modeIn } from '../../patches/patch.ts';
import type { EngineStatus, PatchRequest } from '../../install/patching/plan.ts';
import type { PatchStatus } from '../../patches/rebuild.ts';
import type { Tone } from '../shell/activity.ts';
import { askServer } from '../shell/server.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { Checkbox, OptionalNumberField, TextField, toggled } from '../ui/fields.tsx';
import { Notice, Section } from '../ui/layout.tsx';
import { inWords } from '../ui/words.ts';
import { GamePage, useGame } from './game.tsx';
import { propose } from './plan-dialog.tsx';

const STATES: Record<PatchState, [words: string, tone?: Tone]> = {
  stock: ['Not applied'],
  patched: ['Applied', 'good'],
  absent: ['Not in this build'],
  faulty: ['Faulty', 'error'],
  unknown: ['Not recognised', 'warning'],
};

const SWITCHES = [
  ['longCarList', 'Show 17 cars, not 13, on the Hacks screen'],
  ['noSwerve', 'Stop AI cars spinning away when you drive at them'],
  ['allUpgrades', 'Put every upgrade on sale from the first season'],
  ['careerBall', 'Allow the horn ball in career races'],
  ['dpiAware', 'Tell Windows not to scale the game'],
] as const;

const BALL_UNITS: Record<keyof BallSettings, string> = {
  cooldownSeconds: 's',
  speed: '×',
  size: '×',
  aheadMetres: 'm',
  upMetres: 'm',
};

/** What has been chosen. It outlasts a visit to another page. */
const chosen = signal<PatchRequest>({ keep: true });
const applied = signal(chosen.value);
const amend = (change: PatchRequest) => (chosen.value = { ...chosen.value, ...change });
guardUnsaved('patches', () => JSON.stringify(chosen.value) !== JSON.stringify(applied.value));

async function patch(): Promise<void> {
  const request = chosen.value;
  if (await propose('Patch the engine', 'Patch', { kind: 'patch', request })) applied.value = request;
}

interface PatchListProps {
  patches: PatchStatus[];
  /** With these two, each patch has a tick box. */
  skipped?: readonly string[];
  onSkip?: (ids: string[]) => void;
}

function PatchList({ patches, skipped = [], onSkip }: PatchListProps) {
  return (
    <ul class="card flush rows">
      {patches.map(({ id, title, detail, state }) => (
        <li key={id} title={id}>
          {onSkip && (
            <Checkbox
              bare
              label={capitalised(title)}
              value={!skipped.includes(id)}
              onChange={(isOn) => onSkip(toggled(skipped, id, !isOn))}
            />
          )}
          <span class="grow">
            {capitalised(title)} {detail && <span class="muted">({detail})</span>}
          </span>
          <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
        </li>
      ))}
    </ul>
  );
}

function Extras() {
  const request = chosen.value;
  const { mode, ball } = request;
  function ballField(key: keyof BallSettings) {
    const { label, stock, least, most } = ballSettings[key];
    const set = (value?: number) => {
      const next = { ...ball, [key]: value };
      amend({ ball: Object.values(next).some((each) => each !== undefined) ? next : undefined });
    };
    return (
      <OptionalNumberField
        key={key}
        label={inWords(`horn ball ${label}`)}
        unit={BALL_UNITS[key]}
        value={ball?.[key]}
        placeholder={String(stock)}
        least={least}
        most={most}
        onChange={set}
      />
    );
  }
  return (
    <div class="card stack">
      <div class="fields">
        <TextField
          label="Screen size"
          placeholder="1920x1080"
          value={mode ? `${mode.width}x${mode.height}` : ''}
          objection={(text) => (text.trim() && !modeIn(text) ? 'Write it as in 1920x1080.' : undefined)}
          onChange={(text) => amend({ mode: modeIn(text) })}
        />
        <OptionalNumberField
          label="Vertices in a mesh"
          value={request.maxVertices}
          isWhole
          least={1000}
          most={MOST_VERTICES}
          onChange={(maxVertices) => amend({ maxVertices })}
        />
        {(Object.keys(BALL_UNITS) as (keyof BallSettings)[]).map(ballField)}
      </div>
      {SWITCHES.map(([key, label]) => (
        <Checkbox
          key={key}
          label={label}
          value={request[key] ?? false}
          onChange={(isOn) => amend({ [key]: isOn || undefined })}
        />
      ))}
      <Checkbox
        label="Keep the extras that are applied now"
        value={request.keep ?? false}
        onChange={(keep) => amend({ keep })}
      />
    </div>
  );
}

function historyOf({ file, name, patchedBy, isKnownOriginal, original }: EngineStatus): string {
  const by = patchedBy && `, patched by ${patchedBy === 'paddock' ? 'Paddock' : patchedBy}`;
  const way = original
    ? 'Every patch starts again from the untouched engine.'
    : 'There is no untouched copy to rebuild from.';
  return `${file} is ${name}${isKnownOriginal ? ', as shipped' : (by ?? '')}. ${way}`;
}

export default function PatchesPage() {
  const report = useGame(() => askServer('patches', undefined));
  const request = chosen.value;
  const actions = (
    <>
      <Button
        icon="undo"
        disabled={!report.value?.patchedBy}
        onClick={() => propose('Put the original engine back', 'Revert', { kind: 'revert-engine' })}
      >
        Revert…
      </Button>
      <Button kind="primary" icon="wrench" onClick={patch}>
        Patch…
      </Button>
    </>
  );
  return (
    <GamePage
      title="Patches"
      icon="wrench"
      subtitle="Repair the engine for today's computers"
      report={report}
      actions={actions}
    >
      {(status) => (
        <>
          <Notice tone={status.original ? 'note' : 'warning'}>{historyOf(status)}</Notice>
          {status.build === 'unknown' && (
            <Checkbox
              label="Patch this unknown build anyway"
              hint="Paddock then goes by the signatures alone."
              value={request.anyBuild ?? false}
              onChange={(anyBuild) => amend({ anyBuild })}
            />
          )}
          <div class="game-pair">
            <Section title="Extras to apply with the repairs">
              <Extras />
            </Section>
            <Section title="Repairs">
              <PatchList
                patches={status.patches.filter(({ isRepair }) => isRepair)}
                skipped={request.skip}
                onSkip={(skip) => amend({ skip })}
              />
            </Section>
          </div>
          <Section title="Extras in the engine now">
            <PatchList patches={status.patches.filter(({ isRepair }) => !isRepair)} />
          </Section>
        </>
      )}
    </GamePage>
  );
}
