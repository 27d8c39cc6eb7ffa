import { formatSome } from '../../base/words.ts';
import type { FileState, Status } from '../../install/mods/status.ts';
import type { Listed, PodStatus } from '../../install/pod/status.ts';
import { askServer, hasViper, session } from '../shell/server.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { Section } from '../ui/layout.tsx';
import { GamePage, stateInWords, useGame } from './game.tsx';
import { propose } from './plan-dialog.tsx';

function State({ file }: { file: FileState }) {
  const tone = file.state === 'ours' ? 'good' : file.state === 'missing' ? 'error' : '';
  return (
    <span class="row">
      <span class={`badge ${tone}`}>{stateInWords(file)}</span>
      {file.isChangedSince && <Badge tone="warning">Changed since by another program</Badge>}
    </span>
  );
}

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function filesChangedBy(id: number, status: Status | PodStatus): string[] {
  const isChanged = ({ changes }: { changes: number[] }) => changes.includes(id);
  return 'circuits' in status
    ? [...status.circuits, ...status.cars].filter(isChanged).flatMap(({ files }) => files)
    : [...status.tracks, ...status.cars, ...status.files].filter(isChanged).map(({ file }) => file);
}

function Journal({ status }: { status: Status | PodStatus }) {
  const { changes } = status;
  if (changes.length === 0) return <p class="card muted">Paddock has changed nothing here.</p>;
  return (
    <ul class="card flush rows">
      {changes.toReversed().map(({ id, title, kind, time }) => (
        <li key={id}>
          <span class="muted">{id}</span>
          <div class="grow">
            {title}
            <small class="field-hint">
              {[time && TIME_FORMAT.format(time), formatSome(filesChangedBy(id, status))]
                .filter(Boolean)
                .join(' · ')}
            </small>
          </div>
          <Badge>{kind}</Badge>
          <Button icon="undo" onClick={() => propose('Undo a change', 'Undo', { kind: 'undo', id })}>
            Undo
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** Only for an add-on that Paddock installed. */
function UninstallButton({ file, changes }: { file: FileState; changes: Status['changes'] }) {
  const name = changes.findLast(
    ({ id, kind }) => file.changes.includes(id) && ['track', 'car'].includes(kind),
  )?.name;
  if (name === undefined) return null;
  return (
    <Button
      kind="quiet"
      onClick={() => propose(`Uninstall ${name}`, 'Uninstall', { kind: 'uninstall', name })}
    >
      Uninstall
    </Button>
  );
}

function CarRow({ car, changes }: { car: FileState; changes: Status['changes'] }) {
  const [kind, verb] =
    car.state === 'disabled' ? (['enable', 'Enable'] as const) : (['disable', 'Disable'] as const);
  return (
    <li>
      <span class="grow">{car.file}</span>
      <State file={car} />
      <UninstallButton file={car} changes={changes} />
      <Button
        kind="quiet"
        disabled={car.state === 'missing'}
        onClick={() => propose(`${verb} ${car.file}`, verb, { kind, car: car.file })}
      >
        {verb}
      </Button>
    </li>
  );
}

function ViperContents({ tracks, cars, changes }: Status) {
  return (
    <>
      <Section title="Track slots">
        <ul class="card flush rows">
          {tracks.map((track) => (
            <li key={track.file}>
              <span class="grow">
                {track.slot.menuName} <span class="muted">{track.file}</span>
              </span>
              <State file={track} />
              <UninstallButton file={track} changes={changes} />
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Cars">
        <ul class="card flush rows">
          {cars.map((car) => (
            <CarRow key={car.file} car={car} changes={changes} />
          ))}
        </ul>
      </Section>
    </>
  );
}

function PodContents({ circuits, cars }: PodStatus) {
  const row = ({ stem, name, files, changes }: Listed) => (
    <li key={stem}>
      <span class="grow">
        {name ?? stem} <span class="muted">{files.join(', ')}</span>
      </span>
      {name === undefined && <Badge>In no list</Badge>}
      {files.length === 0 && <Badge>No file here</Badge>}
      {changes.length > 0 && <Badge tone="good">Installed</Badge>}
    </li>
  );
  return (
    <>
      {Object.entries({ Circuits: circuits, Cars: cars }).map(([title, listed]) => (
        <Section key={title} title={title}>
          <ul class="card flush rows">{listed.map(row)}</ul>
        </Section>
      ))}
    </>
  );
}

export default function ChangesPage() {
  const report = useGame<Status | PodStatus>(
    () => askServer(hasViper ? 'status' : 'podStatus', undefined),
    session.game,
  );
  const undoAll = (
    <Button
      icon="undo"
      disabled={!report.value?.changes.length}
      onClick={() => propose('Take back every change', 'Undo', { kind: 'undo-all' })}
    >
      Take back everything
    </Button>
  );
  return (
    <GamePage subtitle="What is installed, and the way back" report={report} actions={undoAll}>
      {(status) => (
        <>
          <Section title="Changes in force">
            <Journal status={status} />
          </Section>
          <div class="game-pair">
            {'circuits' in status ? <PodContents {...status} /> : <ViperContents {...status} />}
          </div>
        </>
      )}
    </GamePage>
  );
}
