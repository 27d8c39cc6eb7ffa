// What `--online` and `--at` do. These buttons are the studio's only use of the network.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { useSignal } from '@preact/signals';
import type { NamedFile } from '../../base/files.ts';
import type { SentFile } from '../../jobs/studio/protocol.ts';
import type { Degrees } from '../../track/centreline/drawing.ts';
import { runTask, tell } from '../shell/activity.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { askServer } from '../shell/server.ts';
import { bindSignal } from '../ui/binding.ts';
import { Button } from '../ui/controls.tsx';
import { NumberField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { design, namedBytes, project, projectFile } from './design.ts';
import { sortedFiles } from './file-kinds.ts';
import { addPlaceFiles, hasPlace, openFiles, traceToRepeat } from './opening.ts';

const received = ({ name, base64 }: SentFile): NamedFile => ({ name, bytes: fromBase64(base64) });

/** The files that say where the lap is, and the options that say what it has already. */
async function lapToLocate() {
  const trace = traceToRepeat();
  if (trace) {
    const { outline, map, heights } = trace.files;
    return {
      files: [outline],
      options: { ...trace.options, map: map?.name, elevation: heights.at(0)?.name },
    };
  }
  const [files, { source }] = [[projectFile(design.value)], project.value];
  const bytes = source && (await namedBytes(source));
  return { files: bytes ? [...files, { name: source, bytes }] : files, options: {} };
}

const fetchPlace = () =>
  runTask('Fetching the map and heights', async (reporter) => {
    const { generation } = design.value;
    const { files, options } = await lapToLocate();
    const fetched = (await askServer('fetchPlace', options, files, reporter)).map(received);
    if (fetched.length === 0) return tell('note', 'This track has a map and heights already');
    if (design.value.generation !== generation) return;
    const { outline: map, heights } = sortedFiles(fetched);
    await addPlaceFiles({ map, heights });
  });

function WhereDialog({ close }: { close: (place?: Degrees) => void }) {
  const [latitude, longitude] = [
    useSignal<number | undefined>(undefined),
    useSignal<number | undefined>(undefined),
  ];
  function find(): void {
    if (latitude.value === undefined || longitude.value === undefined) return;
    close([longitude.value, latitude.value]);
  }
  return (
    <Dialog title="Where is the circuit?" verb="Find it" onSubmit={find} onCancel={() => close()}>
      <div class="fields">
        <NumberField label="Latitude" unit="° north" least={-85} most={85} {...bindSignal(latitude)} />
        <NumberField label="Longitude" unit="° east" least={-180} most={180} {...bindSignal(longitude)} />
      </div>
      <p class="field-hint">Give both, as a web map shows them. South and west are negative.</p>
    </Dialog>
  );
}

async function findCircuit(): Promise<void> {
  const place = await showDialog<Degrees | undefined>((close) => <WhereDialog close={close} />);
  const map = place && (await runTask('Looking for the circuit', () => askServer('circuitsAt', place)));
  if (!map) return;
  const { generation } = design.value;
  await openFiles([received(map)]);
  if (design.value.generation !== generation) await fetchPlace();
}

export const OnlineButtons = () => (
  <>
    {hasPlace() && <Button onClick={fetchPlace}>Fetch them online</Button>}
    <Button icon="search" onClick={findCircuit}>
      Find a circuit online…
    </Button>
    <p class="field-hint">
      Online, Paddock sends the place to OpenStreetMap's Overpass and to Terrain Tiles.
    </p>
  </>
);
