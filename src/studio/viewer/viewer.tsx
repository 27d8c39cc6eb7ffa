import { useMemo, useRef, useState } from 'preact/hooks';
import type { NamedFile } from '../../base/files.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Part } from '../../jobs/studio/parts.ts';
import type { CarView } from '../../assets/car.ts';
import { RaceDialog } from '../drive/race-dialog.tsx';
import { isCar, isTrack } from '../library/kinds.ts';
import { bindFields } from '../ui/binding.ts';
import { Button, ToggleButton } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { connect } from '../work/connect.ts';
import { useAsync } from '../work/use-async.ts';
import { DisplayView, type DisplayViewProps } from './display-view.tsx';
import type { Display, Rgb } from './display/display.ts';
import { sketched } from './display/sketch.ts';
import type viewerWorker from './viewer.worker.ts';
import type { Focus } from './viewpoints.ts';

export const displays = connect<typeof viewerWorker>('viewer');

const SHAPES = [
  'viper/mesh',
  'viper/graphics',
  'viper/ground',
  'viper/solids',
  'viper/line',
  'pod/circuit',
  'pod/car',
];

/** Whether the viewer can show this file or member. */
export function canView(part: Part): boolean {
  return part.formatId === 'viper/archive'
    ? isTrack(part) || isCar(part)
    : SHAPES.includes(part.formatId ?? '');
}

interface ViewerProps extends Pick<DisplayViewProps, 'focus' | 'onPickTexture' | 'onDropOnTexture'> {
  /** A track, a car or a model. It is a new object after each edit. */
  file: NamedFile;
  /** Show only this member of the archive, such as one mesh. */
  member?: string;
  /** The game's shared archives, where the library has them. */
  shared?: readonly NamedFile[];
  /** The camera starts afresh when this changes. The file's name when absent. */
  subject?: string;
}

const FOCUS_COLOUR: Rgb = [1, 0.25, 0.2];
const LEVEL_AXES: [Vec3, Vec3] = [
  [1, 0, 0],
  [0, 0, 1],
];

/** A pole in a ring. */
const markOf = ({ position: [x, y, z], label }: Focus) =>
  sketched('Finding', (sketch) => {
    sketch.circle([x, y + 0.3, z], LEVEL_AXES, 2, FOCUS_COLOUR);
    sketch.stroke([x, y, z], [x, y + 3, z], FOCUS_COLOUR);
    sketch.label(label, [x, y + 3, z]);
  });

interface CarToolsProps {
  car: NonNullable<Display['car']>;
  view: CarView;
  onChange: (view: CarView) => void;
}

function CarTools({ car, view, onChange }: CarToolsProps) {
  const levels = Array.from({ length: car.levelsOfDetail }, (_, lod) => [lod, `Detail ${lod}`] as const);
  const field = bindFields(view, (changes) => onChange({ ...view, ...changes }));
  return (
    <>
      <SelectField
        bare
        label="Level of detail"
        value={view.lod ?? 0}
        choices={levels}
        onChange={(lod) => onChange({ ...view, lod, cockpit: false })}
      />
      {car.hasCockpit && <ToggleButton label="Cockpit" {...field('cockpit')} />}
      {car.hasWing && <ToggleButton label="Wing" {...field('wing')} />}
      {car.hasBrakeGlow && <ToggleButton label="Brake lights" {...field('braking')} />}
    </>
  );
}

/** A game file in 3D, drawn by the game's rules. */
export function Viewer({ file, member, shared, focus, subject = file.name, ...handlers }: ViewerProps) {
  const [view, setView] = useState<CarView>({});
  const [racing, setRacing] = useState<'drive' | 'watch'>();
  const opened = useAsync(
    () => displays.openDisplay({ file, member, shared, ...view }),
    [file, member, view, shared],
  );
  const marks = useMemo(() => (focus && !member ? markOf(focus) : undefined), [focus, member]);

  // A level of detail that cannot be read must leave the way back to the others.
  const car = useRef<Display['car']>(undefined);
  if (opened.value) car.current = opened.value.car;

  const track = opened.value?.lap && opened.value;

  return (
    <>
      <DisplayView
        label={`3D view of ${member ?? file.name}`}
        from={opened}
        subject={`${subject} ${member}`}
        marks={marks}
        focus={member ? undefined : focus}
        {...handlers}
      >
        {car.current && <CarTools car={car.current} view={view} onChange={setView} />}
        {track && (
          <>
            <Button kind="quiet" icon="wheel" onClick={() => setRacing('drive')}>
              Test drive
            </Button>
            <Button
              kind="quiet"
              icon="play"
              title="Watch the AI race here"
              onClick={() => setRacing('watch')}
            >
              Race it
            </Button>
          </>
        )}
      </DisplayView>
      {racing && track && (
        <RaceDialog
          track={file}
          display={track}
          isDriven={racing === 'drive'}
          onClose={() => setRacing(undefined)}
        />
      )}
    </>
  );
}
