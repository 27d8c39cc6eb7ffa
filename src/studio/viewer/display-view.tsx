import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { NamedFile } from '../../base/files.ts';
import { type Vec3, distance } from '../../geometry/vector.ts';
import { tell } from '../shell/activity.ts';
import { Button } from '../ui/controls.tsx';
import { DropArea } from '../ui/drop.tsx';
import { CLICK_PIXELS } from '../ui/pointer.ts';
import type { Async } from '../work/use-async.ts';
import type { Display, Layer } from './display/display.ts';
import type { Orbit } from './gl/orbit.ts';
import type { Screen } from './gl/screen.ts';
import { Layers } from './layer-menu.tsx';
import { useOrbit } from './use-orbit.ts';
import { ViewerMessage, useScreen } from './use-screen.tsx';
import { type Focus, viewAlong, viewOf, wholeView } from './viewpoints.ts';

export interface DisplayViewProps {
  label: string;
  from: Async<Display>;
  /** The camera stays where it is from one display to the next, until this changes. */
  subject: string;
  /** Always on show. */
  marks?: Layer;
  focus?: Focus;
  /** The user clicked a surface with this texture, or dropped files on one. */
  onPickTexture?: (name: string) => void;
  onDropOnTexture?: (name: string, files: NamedFile[]) => void;
  /** More controls for the toolbar. */
  children?: ComponentChildren;
}

const FOCUS_METRES = 40;

function CameraTools({ display, orbit, screen }: { display: Display; orbit: Orbit; screen: Screen }) {
  const { lap } = display;
  return (
    <>
      <Button
        kind="quiet"
        icon="target"
        title="Show all of it"
        onClick={() => orbit.flyTo(wholeView(display, screen.aspect))}
      />
      {lap && (
        <>
          <Button
            kind="quiet"
            icon="flag"
            title="Go to the start line"
            onClick={() => orbit.flyTo(viewAlong(lap, 0))}
          />
          <input
            type="range"
            aria-label="Place on the lap"
            title="Travel round the lap"
            max={lap.length - 1}
            defaultValue="0"
            onInput={({ currentTarget }) => orbit.jumpTo(viewAlong(lap, currentTarget.valueAsNumber))}
          />
        </>
      )}
    </>
  );
}

/** A display that the user can look round, with its layers. It fills the element that it is put in. */
export function DisplayView(props: DisplayViewProps) {
  const { label, from, subject, marks, focus, onPickTexture, onDropOnTexture, children } = props;
  const { value: display } = from;
  const { host, screen, error } = useScreen();
  const { orbit, isInGame, framed } = useOrbit(screen, display, subject);
  const [aimedAt, setAimedAt] = useState<string>();
  const pressed = useRef({ x: 0, y: 0 });
  const dropTarget = useRef<string>(undefined);
  useEffect(() => screen?.highlight(aimedAt), [screen, aimedAt]);

  function flyNear(place: Readonly<Vec3>): void {
    if (!display || !orbit) return;
    const metres = Math.min(FOCUS_METRES, distance(display.bounds.min, display.bounds.max));
    orbit.flyTo(viewOf(place, orbit.camera, metres));
  }
  useEffect(() => focus && flyNear(focus.position), [focus, framed]);

  const pick = ({ clientX, clientY }: MouseEvent) => screen?.pick(clientX, clientY);

  function onClick(event: MouseEvent): void {
    const { x, y } = pressed.current;
    if (!onPickTexture || Math.hypot(event.clientX - x, event.clientY - y) > CLICK_PIXELS) return;
    const texture = pick(event)?.texture;
    if (texture) onPickTexture(texture);
  }

  function onDoubleClick(event: MouseEvent): void {
    const place = pick(event)?.position;
    if (place && !display?.eye) flyNear(place);
  }

  function onDrop(event: DragEvent): void {
    dropTarget.current = onDropOnTexture && pick(event)?.texture;
    setAimedAt(undefined);
  }

  function onFiles(files: NamedFile[]): void {
    if (dropTarget.current) onDropOnTexture?.(dropTarget.current, files);
    else tell('note', 'There is no texture there. Drop the picture on a surface that has one.');
  }

  const canvas = (
    <div
      ref={host}
      class="screen"
      role="img"
      tabIndex={0}
      aria-label={label}
      aria-description="Arrow keys move the view, Shift with them turns it, and plus and minus zoom."
      onPointerDown={({ clientX, clientY }) => (pressed.current = { x: clientX, y: clientY })}
      onClick={onClick}
      onDblClick={onDoubleClick}
      onDragOver={(event) => onDropOnTexture && setAimedAt(pick(event)?.texture)}
      onDragLeave={() => setAimedAt(undefined)}
      onDrop={onDrop}
    />
  );

  return (
    <div class="viewer">
      {onDropOnTexture ? (
        <DropArea
          hint={aimedAt ? `Drop to replace ${aimedAt}` : 'Hold the picture over a surface'}
          onFiles={onFiles}
        >
          {canvas}
        </DropArea>
      ) : (
        canvas
      )}
      <ViewerMessage error={error ?? from.error} busyWith={display ? undefined : 'Loading'} />
      {screen && orbit && (display || children) && (
        <div class="overlay viewer-tools">
          {display && <CameraTools display={display} orbit={orbit} screen={screen} />}
          {children}
        </div>
      )}
      {screen && <Layers screen={screen} display={display} marks={marks} />}
      {display?.sky && (
        <p class="viewer-caption">
          {isInGame
            ? 'As the game draws it from here'
            : 'Overview. Double-click a place to see it as the game does.'}
        </p>
      )}
    </div>
  );
}
