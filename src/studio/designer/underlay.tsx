// The user's own picture under the plan, to trace over.
import { useSignal } from '@preact/signals';
import { type NamedFile, baseName } from '../../base/files.ts';
import { sizeOf } from '../../geometry/polyline.ts';
import { tenths } from '../../geometry/scalar.ts';
import { type Vec2, boundsOf, centreOfBounds, distanceBetween } from '../../geometry/vector.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import { inPlainWords, tell } from '../shell/activity.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { bindSignal } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { FileButton } from '../ui/drop.tsx';
import { NumberField } from '../ui/fields.tsx';
import { Dialog, Section } from '../ui/layout.tsx';
import { useBlobUrl } from '../ui/picture.tsx';
import { useAsync } from '../work/use-async.ts';
import { design, namedBytes, project, shape, tool } from './design.ts';
import { setFields } from './edits.ts';
import { workshop } from './preview.ts';
import { FileRow } from './rows.tsx';
import type { PlanView } from './use-plan-view.ts';

const METRES = { least: 1, most: 100_000, unit: 'm' };
/** The picture is fitted to the width of a box this many times as tall, so its own size need not be known. */
const TALLEST = 10;

async function pngOf(path: string): Promise<Uint8Array | undefined> {
  const bytes = await namedBytes(path);
  try {
    if (bytes) return await workshop.underlay({ name: path, bytes });
    tell('warning', `${path} is missing`, ['Drop it on the plan to trace over it.']);
  } catch (error) {
    tell('error', `${path} cannot be shown`, [inPlainWords(error)]);
  }
  return undefined;
}

export function Underlay({ view }: { view: PlanView }) {
  const { underlay } = project.value;
  const { others, home } = design.value;
  const { value } = useAsync(() => underlay && pngOf(underlay.picture), [underlay?.picture, others, home]);
  const href = useBlobUrl(value, 'image/png');
  if (!underlay || !href) return null;
  const [x, y] = view.pixelOf([underlay.x, underlay.z]);
  const width = underlay.width / view.metresPerPixel;
  return (
    <image
      class="plan-underlay"
      {...{ href, width, height: TALLEST * width, x: x - width / 2, y: y - (TALLEST * width) / 2 }}
    />
  );
}

function ScaleDialog({ now, close }: { now: number; close: (metres?: number) => void }) {
  const metres = useSignal(Math.round(now));
  return (
    <Dialog
      title="How far apart are they?"
      verb="Set the scale"
      onSubmit={() => close(metres.value)}
      onCancel={() => close()}
    >
      <NumberField label="Real distance" {...METRES} {...bindSignal(metres)} />
    </Dialog>
  );
}

/** Asks how far apart two places of the picture really are. It keeps its size on the screen, and the plan's scale changes. */
export async function scaleUnderlay(from: Vec2, to: Vec2, view: PlanView): Promise<void> {
  const { underlay } = project.value;
  const now = distanceBetween(from, to);
  tool.value = 'move';
  const metres = await showDialog<number | undefined>((close) => <ScaleDialog now={now} close={close} />);
  if (!underlay || !metres) return;
  const ratio = metres / now;
  const [x, z] = [underlay.x, underlay.z].map((middle, axis) =>
    tenths(from[axis] + ratio * (middle - from[axis])),
  );
  setFields({ width: tenths(ratio * underlay.width), x, z }, ['underlay']);
  view.zoom(ratio, from);
}

/** At first it lies under the whole of the road. */
function choosePicture([file]: NamedFile[]): void {
  const road = shape.value.curve.map(([x, , z]) => [x, 0, z] as const);
  const [x, , z] = centreOfBounds(boundsOf(road)).map(Math.round);
  setFields({ underlay: { picture: baseName(file.name), width: Math.ceil(sizeOf(road)), x, z } }, [], [file]);
  tool.value = 'scale';
}

export function UnderlayPanel() {
  const { underlay } = project.value;
  if (shape.value.curve.length === 0) return null;
  const set = (name: string) => (value: number) => setFields({ [name]: value }, ['underlay']);
  return (
    <Section title="Trace over a picture">
      {underlay ? (
        <>
          <FileRow
            label="Picture"
            path={underlay.picture}
            onRemove={() => setFields({ underlay: undefined })}
          />
          <div class="fields">
            <NumberField label="Its middle, east" unit="m" value={underlay.x} onChange={set('x')} />
            <NumberField label="Its middle, north" unit="m" value={underlay.z} onChange={set('z')} />
            <NumberField label="Its width" {...METRES} value={underlay.width} onChange={set('width')} />
          </div>
          <Button pressed={tool.value === 'scale'} onClick={() => (tool.value = 'scale')}>
            Set its scale from two places
          </Button>
        </>
      ) : (
        <FileButton
          label="Choose a map or a sketch"
          icon="image"
          accept={IMAGE_EXTENSIONS}
          onFiles={choosePicture}
        />
      )}
    </Section>
  );
}
