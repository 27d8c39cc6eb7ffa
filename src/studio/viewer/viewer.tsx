import { useMemo, useRef, useState } from 'preact/hooks';
import type { CarView } from '../../scene/car.ts';
import { TestDrive } from '../drive/test-drive.tsx';
import type { ViewerProps } from '../editor/viewer-props.ts';
import { Button } from '../ui/controls.tsx';
import { SelectField } from '../ui/fields.tsx';
import { connect } from '../work/connect.ts';
import { useAsync } from '../work/use-async.ts';
import { DisplayView } from './display-view.tsx';
import type { Display } from './display/display.ts';
import { sketched } from './display/sketch.ts';
import type { Displays } from './viewer.worker.ts';

const displays = connect<Displays>('viewer');

const SHAPES = [
  'viper/mesh',
  'viper/graphics',
  'viper/ground',
  'viper/solids',
  'viper/line',
  'pod/circuit',
  'pod/car',
];

/** Whether the viewer can show a file or member of this format. */
export function canView(formatId: string, name: string): boolean {
  return SHAPES.includes(formatId) || (formatId === 'viper/archive' && /\.(trk|tra|car)$/i.test(name));
}

interface Props extends Partial<ViewerProps> {
  file: ViewerProps['file'];
  /** The camera starts afresh when this changes. The file's name when absent. */
  subject?: string;
}

interface CarToolsProps {
  car: NonNullable<Display['car']>;
  view: CarView;
  onChange: (view: CarView) => void;
}

function CarTools({ car, view, onChange }: CarToolsProps) {
  const levels = Array.from({ length: car.levelsOfDetail }, (_, lod) => [lod, `Detail ${lod}`] as const);
  const toggle = (option: 'cockpit' | 'wing' | 'braking', text: string) => (
    <Button
      kind="quiet"
      pressed={!!view[option]}
      onClick={() => onChange({ ...view, [option]: !view[option] })}
    >
      {text}
    </Button>
  );
  return (
    <>
      <SelectField
        bare
        label="Level of detail"
        value={view.lod ?? 0}
        choices={levels}
        onChange={(lod) => onChange({ ...view, lod, cockpit: false })}
      />
      {car.hasCockpit && toggle('cockpit', 'Cockpit')}
      {car.hasWing && toggle('wing', 'Wing')}
      {car.hasBrakeGlow && toggle('braking', 'Brake lights')}
    </>
  );
}

/** A game file in 3D, drawn by the game's rules. */
export function Viewer({ file, member, shared, findings, focus, subject = file.name, ...handlers }: Props) {
  const [view, setView] = useState<CarView>({});
  const [isDriving, setDriving] = useState(false);
  const opened = useAsync(
    () => displays.openDisplay({ file, member, shared, ...view }),
    [file, member, view, shared],
  );
  const marks = useMemo(() => {
    if (!focus || member) return undefined;
    const finding = findings?.find(({ position }) =>
      position?.every((metres, axis) => metres === focus.position[axis]),
    );
    return sketched('Finding', (sketch) => {
      const [x, y, z] = focus.position;
      sketch.circle(
        [x, y + 0.3, z],
        [
          [1, 0, 0],
          [0, 0, 1],
        ],
        2,
        [1, 0.25, 0.2],
      );
      sketch.stroke([x, y, z], [x, y + 3, z], [1, 0.25, 0.2]);
      sketch.label(finding?.code ?? 'Here', [x, y + 3, z]);
    });
  }, [focus, member]);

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
          <Button kind="quiet" icon="wheel" onClick={() => setDriving(true)}>
            Test drive
          </Button>
        )}
      </DisplayView>
      {isDriving && track && <TestDrive track={file} display={track} onClose={() => setDriving(false)} />}
    </>
  );
}
