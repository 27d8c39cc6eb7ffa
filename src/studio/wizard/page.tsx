import { baseName } from '../../base/files.ts';
import { Button } from '../ui/controls.tsx';
import { DropArea, FileButton } from '../ui/drop.tsx';
import { DynoChart } from '../ui/dyno-chart.tsx';
import { Busy, Empty, Page, Section } from '../ui/layout.tsx';
import { submit } from '../ui/submit.ts';
import { DisplayView } from '../viewer/display-view.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import { Remarks, isFault, withRemarks } from '../work/remarks.tsx';
import { useAsync } from '../work/use-async.ts';
import { BuildStep } from './build-step.tsx';
import {
  STEPS,
  WORDING,
  worker,
  addCarToLibrary,
  build,
  built,
  given,
  options,
  stage,
  step,
  takeExample,
  takeFiles,
} from './draft.ts';
import { SpecificationsStep } from './fields.tsx';
import { AlignmentStep } from './alignment-step.tsx';
import './wizard.css';
import type { ModelFiles } from './wizard.worker.ts';

const DROP_HINT = 'Drop a model with its textures';

function Welcome() {
  const actions = (
    <>
      <FileButton kind="primary" label="Choose a model" multiple onFiles={takeFiles} />
      <Button icon="car" onClick={takeExample}>
        Try the example
      </Button>
    </>
  );
  return (
    <DropArea class="stage" hint={DROP_HINT} onFiles={takeFiles}>
      <Empty icon="car" title="Drop a model of a car here" actions={actions}>
        A 3D model with its textures, as files, a folder or a zip. Paddock finds its nose and wheels, and
        makes the levels of detail, the physics and the engine's sound.
      </Empty>
    </DropArea>
  );
}

const Steps = ({ isLocked }: { isLocked: boolean }) => (
  <ol class="wizard-steps">
    {STEPS.map(([name, title], index) => (
      <li key={name}>
        <button
          type="button"
          disabled={isLocked && index > 0}
          aria-current={name === step.value ? 'step' : undefined}
          onClick={() => void submit(() => (step.value = name))}
        >
          <b>{index + 1}</b> {title}
        </button>
      </li>
    ))}
  </ol>
);

function NextButton({ isReady }: { isReady: boolean }) {
  if (stage.value) return <Busy>{stage.value}</Busy>;
  const next = STEPS.at(STEPS.findIndex(([name]) => name === step.value) + 1);
  if (next)
    return (
      <Button kind="primary" disabled={!isReady} onClick={() => (step.value = next[0])}>
        Next: {next[1].toLowerCase()}
      </Button>
    );
  return (
    <div class="row">
      <Button icon="wrench" submits disabled={!!built.value?.result} onClick={build}>
        Build the car
      </Button>
      <Button
        kind="primary"
        icon="library"
        title="To save, drive or install the car"
        onClick={addCarToLibrary}
      >
        Add to library
      </Button>
    </div>
  );
}

function Workbench({ model }: { model: ModelFiles }) {
  const { body, wheels, physics } = options.value;
  const fitting = useAsync(
    () => withRemarks((reporter) => worker.fit(model, { body, wheels }, reporter), WORDING),
    [model, body, wheels],
  );
  const fitted = fitting.value?.result;
  const needsNose = fitted?.assumptions.isNoseSure === false;
  const chassis = fitted?.assumptions.chassis;
  const { value: figures } = useAsync(
    () => chassis && withRemarks((reporter) => worker.specify({ physics }, chassis, reporter), WORDING),
    [chassis, physics],
  );
  const car = built.value?.result?.file;

  const remarks = { alignment: fitting.value, figures, build: built.value }[step.value]?.remarks ?? [];
  const faults = remarks.filter(isFault);
  const others = remarks.filter(
    ({ tone }) => tone === 'warning' || (tone === 'note' && step.value !== 'build'),
  );
  return (
    <>
      <DropArea class="stage wizard-stage" hint={DROP_HINT} onFiles={takeFiles}>
        {car && step.value === 'build' ? (
          <Viewer file={car} />
        ) : fitted || !fitting.value ? (
          <DisplayView
            label="3D view of the model"
            from={{ value: fitted?.display, isBusy: fitting.isBusy }}
            subject={`${model.model} ${chassis?.length}`}
            marks={fitted?.marks}
          />
        ) : (
          <Empty icon="car" title="The model cannot be shown yet">
            If a file is missing, drop it here.
          </Empty>
        )}
        {step.value === 'figures' && figures?.result && (
          <div class="wizard-dyno">
            <DynoChart dyno={figures.result.dyno} />
          </div>
        )}
      </DropArea>
      <aside class="panel wizard-panel">
        <Steps isLocked={needsNose} />
        {step.value === 'alignment' && <AlignmentStep model={model} found={fitted?.assumptions} />}
        {step.value === 'figures' && <SpecificationsStep />}
        {step.value === 'build' && <BuildStep model={model} />}
        {others.length > 0 && (
          <Section title="What Paddock found">
            <Remarks remarks={others} />
          </Section>
        )}
        <footer class="stack">
          <Remarks remarks={faults} />
          <NextButton isReady={!!fitted && !needsNose && faults.length === 0} />
        </footer>
      </aside>
    </>
  );
}

export default function Wizard() {
  const model = given.value;
  const actions = model && <FileButton label="Choose files" multiple onFiles={takeFiles} />;
  return (
    <Page
      subtitle={model ? baseName(model.model) : 'From any model to a car for the game'}
      actions={actions}
      fill
    >
      {model ? <Workbench model={model} /> : <Welcome />}
    </Page>
  );
}
