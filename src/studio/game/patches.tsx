import { signal } from '@preact/signals';
import { capitalised } from '../../base/words.ts';
import type { PatchRequest } from '../../install/patching/plan.ts';
import type { EngineStatus } from '../../install/patching/status.ts';
import { MOST_VERTICES } from '../../patches/capacity.ts';
import { ballSettings } from '../../patches/horn-ball.ts';
import { type BallSettings, type Extras, type PatchState, modeIn } from '../../patches/patch.ts';
import { type PatchStatus, patches } from '../../patches/rebuild.ts';
import { requestBetween } from '../../patches/request.ts';
import { modeName } from '../../patches/resolution.ts';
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

const BALL_UNITS: Record<keyof BallSettings, string> = {
  cooldownSeconds: 's',
  speed: '×',
  size: '×',
  aheadMetres: 'm',
  upMetres: 'm',
};

type Choices = Pick<EngineStatus, 'extras' | 'skipped' | 'isDpiAware'> & { anyBuild?: boolean };

const stateOf = ({ extras, skipped, isDpiAware }: Choices) => JSON.stringify([extras, skipped, isDpiAware]);

/** Choices that are not applied yet. They outlast a visit to another page, but not a change to the game's state. */
const pending = signal<{ over: string; choices: Choices } | undefined>(undefined);
guardUnsaved('patches', () => !!pending.value && stateOf(pending.value.choices) !== pending.value.over);

const choicesFor = (status: EngineStatus): Choices =>
  pending.value?.over === stateOf(status) ? pending.value.choices : status;

function choose(status: EngineStatus, change: Partial<Choices>): void {
  pending.value = { over: stateOf(status), choices: { ...choicesFor(status), ...change } };
}

const chooseExtras = (status: EngineStatus, change: Extras) =>
  choose(status, { extras: { ...choicesFor(status).extras, ...change } });

async function patch(status: EngineStatus): Promise<void> {
  const choices = choicesFor(status);
  const request: PatchRequest = {
    ...requestBetween(status, choices),
    anyBuild: choices.anyBuild,
    dpiAware: choices.isDpiAware === status.isDpiAware ? undefined : choices.isDpiAware,
  };
  if (await propose('Patch the engine', 'Patch', { kind: 'patch', request })) pending.value = undefined;
}

interface StatusProps {
  status: EngineStatus;
}

/** The tick is what is wanted, and the badge is what the engine has. */
function PatchRow({ status, patch: { id, title, detail, state } }: StatusProps & { patch: PatchStatus }) {
  const { extras, skipped } = choicesFor(status);
  const extra = patches.find((each) => each.id === id)?.extra;
  const isRejected = status.rejected.includes(id);
  const isBuiltIn = extra !== undefined && state === 'patched' && !status.extras[extra];
  const isWanted = extra ? isBuiltIn || !!extras[extra] : !skipped.includes(id);
  const [words, tone] = isRejected && state === 'stock' ? ['Not for the modern engine'] : STATES[state];
  return (
    <li title={id}>
      <Checkbox
        bare
        label={capitalised(title)}
        value={isWanted && !isRejected && state !== 'absent'}
        disabled={isRejected || isBuiltIn || state === 'absent'}
        onChange={(isOn) =>
          extra
            ? chooseExtras(status, { [extra]: isOn || undefined })
            : choose(status, { skipped: toggled(skipped, id, !isOn) })
        }
      />
      <span class="grow">
        {capitalised(title)} {detail && <span class="muted">({detail})</span>}
      </span>
      <Badge tone={tone}>{words}</Badge>
    </li>
  );
}

function PatchList({ status, only }: StatusProps & { only: (patch: PatchStatus) => boolean }) {
  return (
    <ul class="card flush rows">
      {status.patches.filter(only).map((patch) => (
        <PatchRow key={patch.id} status={status} patch={patch} />
      ))}
    </ul>
  );
}

/** The extras that `Values` has fields for. */
const WITH_VALUES = ['mode', 'max-verts', 'ball'];

function Values({ status }: StatusProps) {
  const { extras, isDpiAware } = choicesFor(status);
  const { mode, ball, maxVertices } = extras;
  const inEngine = (id: string) => status.patches.find((patch) => patch.id === id)?.detail;
  function ballField(key: keyof BallSettings) {
    const { label, stock, least, most } = ballSettings[key];
    const set = (value?: number) => {
      const next = { ...ball, [key]: value };
      chooseExtras(status, {
        ball: Object.values(next).some((each) => each !== undefined) ? next : undefined,
      });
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
          placeholder={inEngine('mode')}
          value={mode ? modeName(mode) : ''}
          validate={(text) => (text.trim() && !modeIn(text) ? 'Write it as in 1920x1080.' : undefined)}
          onChange={(text) => chooseExtras(status, { mode: modeIn(text) })}
        />
        <OptionalNumberField
          label="Vertices in a mesh"
          placeholder={inEngine('max-verts')}
          value={maxVertices}
          isWhole
          least={1000}
          most={MOST_VERTICES}
          onChange={(maxVertices) => chooseExtras(status, { maxVertices })}
        />
        {(Object.keys(BALL_UNITS) as (keyof BallSettings)[]).map(ballField)}
      </div>
      {isDpiAware !== undefined && (
        <Checkbox
          label="Tell Windows not to scale the game"
          value={isDpiAware}
          onChange={(isDpiAware) => choose(status, { isDpiAware })}
        />
      )}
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
  const actions = (
    <>
      <Button
        icon="undo"
        disabled={!report.value?.patchedBy}
        onClick={() => propose('Put the original engine back', 'Revert', { kind: 'revert-engine' })}
      >
        Revert…
      </Button>
      <Button kind="primary" icon="wrench" onClick={() => report.value && patch(report.value)}>
        Patch…
      </Button>
    </>
  );
  return (
    <GamePage subtitle="Repair the engine for today's computers" report={report} actions={actions}>
      {(status) => (
        <>
          <Notice tone={status.original ? 'note' : 'warning'}>{historyOf(status)}</Notice>
          {status.build === 'unknown' && (
            <Checkbox
              label="Patch this unknown build anyway"
              hint="Paddock then goes by the signatures alone."
              value={choicesFor(status).anyBuild ?? false}
              onChange={(anyBuild) => choose(status, { anyBuild })}
            />
          )}
          <div class="game-pair">
            <Section title="Extras">
              <Values status={status} />
              <PatchList
                status={status}
                only={({ id, isRepair }) => !isRepair && !WITH_VALUES.includes(id)}
              />
            </Section>
            <Section title="Repairs">
              <PatchList status={status} only={({ isRepair }) => isRepair} />
            </Section>
          </div>
        </>
      )}
    </GamePage>
  );
}
