import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatLapTime } from '../../base/lap-time.ts';
import { bindSignal } from '../ui/binding.ts';
import { Button, Segments, ToggleButton } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { useModal } from '../ui/layout.tsx';
import type { Display } from '../viewer/display/display.ts';
import { ViewerMessage, useScreen } from '../viewer/use-screen.tsx';
import type { Async } from '../work/use-async.ts';
import { CAMERA_NAMES } from './cameras.ts';
import './drive.css';
import { Hud } from './hud.tsx';
import { type Outing, camera, isMuted, play } from './play.ts';
import { Playback } from './playback.ts';
import type { Frame } from './run.ts';

const CAMERAS = CAMERA_NAMES.map((name) => [name, name] as const);
const SPEEDS = [0.25, 1, 2, 4].map((speed) => [speed, `${speed}×`] as const);

/** Apart from the other controls, as it is drawn again for every frame. */
function Timeline({ playback }: { playback: Playback }) {
  const { start, end, seconds } = playback;
  return (
    <>
      <input
        class="grow"
        type="range"
        aria-label="Time"
        min={Math.floor(start)}
        max={Math.ceil(end)}
        value={seconds.value}
        onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
      />
      <output>{[seconds.value, end].map((time) => formatLapTime(Math.max(0, time))).join(' / ')}</output>
    </>
  );
}

function PlaybackBar({ playback }: { playback: Playback }) {
  const { isPaused, speed, viewed, cars } = playback;
  return (
    <div class="row playback-bar">
      <Button
        icon={isPaused ? 'play' : 'pause'}
        title={isPaused ? 'Play' : 'Pause'}
        onClick={() => playback.togglePause()}
      />
      <Timeline playback={playback} />
      <Segments label="Speed of playback" choices={SPEEDS} {...bindSignal(speed)} />
      <SelectField
        bare
        label="Follow"
        choices={cars.map(({ name }, car) => [car, name])}
        {...bindSignal(viewed)}
      />
    </div>
  );
}

const DrivingKeys = () => (
  <>
    <kbd>↑</kbd> <kbd>↓</kbd> <kbd>←</kbd> <kbd>→</kbd> or a gamepad · <kbd>Space</kbd> handbrake · hold{' '}
    <kbd>X</kbd> reverse · <kbd>R</kbd> reset ·{' '}
  </>
);

interface RaceViewProps {
  title: string;
  from: Async<Outing & { display: Display }>;
  busyWith: string;
  /** Under the picture. */
  note?: string;
  /** More controls for the header. */
  tools?: ComponentChildren;
  /** Beside the picture. */
  children?: ComponentChildren;
  onClose: () => void;
}

/** Cars on a track, driven or played back. It takes over the window until it is closed. */
export function RaceView({ title, from, busyWith, note, tools, children, onClose }: RaceViewProps) {
  const dialog = useModal();
  const { host, screen, error } = useScreen();
  const shown = useSignal<Frame>();
  const outing = from.isBusy ? undefined : from.value;

  useEffect(() => void (outing && screen?.show(outing.display)), [screen, outing]);
  useEffect(() => {
    shown.value = undefined;
    if (!screen || !outing) return;
    screen.host.focus();
    return play(screen, outing, shown);
  }, [screen, outing]);

  /** A button that kept the focus after a click would take the Space key. */
  const refocus = ({ detail: clicks, target }: MouseEvent) =>
    clicks > 0 && (target as Element).closest('button') && host.current?.focus();

  return (
    <dialog ref={dialog} class="drive" aria-label={title} onCancel={onClose} onClick={refocus}>
      <header class="row">
        <h2 class="grow">{title}</h2>
        {tools}
        <Button icon="close" title="Escape" onClick={onClose}>
          Close
        </Button>
      </header>
      <div class="drive-body">
        <div class="viewer">
          <div ref={host} class="screen" role="application" tabIndex={0} aria-label="The view of the race" />
          {outing && <Hud shown={shown} outing={outing} lap={outing.display.lap} />}
          <div class="overlay row drive-view">
            <Segments label="Camera" choices={CAMERAS} {...bindSignal(camera)} />
            <ToggleButton label="Mute" icon="sound" {...bindSignal(isMuted)} />
          </div>
          <ViewerMessage error={error ?? from.error} busyWith={outing ? undefined : busyWith} />
        </div>
        {children}
      </div>
      {outing?.run instanceof Playback && <PlaybackBar playback={outing.run} />}
      <footer class="row">
        <span class="grow">
          {note} {outing && !outing.car.sound && 'This car’s engine sound is missing or damaged.'}
        </span>
        <span>
          {outing?.run.askForReset && <DrivingKeys />}
          <kbd>P</kbd> pause · <kbd>C</kbd> camera · <kbd>M</kbd> mute
        </span>
      </footer>
    </dialog>
  );
}
