import { useSignal } from '@preact/signals';
import { PaddockError } from '../../base/error.ts';
import { baseName } from '../../base/files.ts';
import { withOption } from '../../base/project-options.ts';
import { MOST_COLUMNS } from '../../track/centreline/layout-picture.ts';
import { trackOptions, tracingOptions } from '../../track/project/schema.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { FileButton } from '../ui/drop.tsx';
import { Dialog } from '../ui/layout.tsx';
import { OptionFields } from '../ui/option-field.tsx';
import { useBlobUrl } from '../ui/picture.tsx';
import { type Remark, Remarks, withRemarks } from '../work/remarks.tsx';
import type { Layouts, TraceOptions, Tracing } from './designer.worker.ts';
import { type OutlineFiles, type PlaceFiles, mayBeInDegrees } from './file-kinds.ts';
import { workshop } from './preview.ts';

/** Each button shows its own square of the one picture. */
function LayoutButtons({
  choices = [],
  picture,
  onChoose,
}: Layouts & { onChoose: (line: string | number) => void }) {
  const url = useBlobUrl(picture, 'image/png');
  const columns = Math.min(MOST_COLUMNS, choices.length);
  const rows = Math.ceil(choices.length / columns);
  const percent = (place: number, count: number) => `${(100 * place) / Math.max(1, count - 1)}%`;
  return (
    <div class="layouts" role="group" aria-label="Layouts">
      {choices.map(({ value, label }, index) => (
        <button key={value} type="button" onClick={() => onChoose(value)}>
          <span
            style={{
              backgroundImage: `url(${url ?? ''})`,
              backgroundSize: `${100 * columns}%`,
              backgroundPosition: `${percent(index % columns, columns)} ${percent(Math.floor(index / columns), rows)}`,
            }}
          />
          {label}
        </button>
      ))}
    </div>
  );
}

/** For a map, and for files of heights. */
export const PlaceButtons = ({ onFiles }: { onFiles: (files: Partial<PlaceFiles>) => unknown }) => (
  <>
    <FileButton label="Map" onFiles={([map]) => onFiles({ map })} />
    <FileButton label="Heights" multiple onFiles={(heights) => onFiles({ heights })} />
  </>
);

interface Question {
  tried: TraceOptions;
  remarks: Remark[];
  layouts?: Layouts;
}

/** What to trace, and how. */
interface Request {
  files: OutlineFiles;
  options: TraceOptions;
}

type TraceDialogProps = Question & { given: OutlineFiles; close: (request?: Request) => void };

function TraceDialog({ given, remarks, tried, layouts, close }: TraceDialogProps) {
  const options = useSignal(tried);
  const trace = (files = given, changes?: TraceOptions) =>
    close({ files, options: { ...options.value, ...changes } });
  return (
    <Dialog
      title={`Trace ${baseName(given.outline.name)}`}
      verb="Trace it"
      onSubmit={() => trace()}
      onCancel={() => close()}
      actions={
        mayBeInDegrees(given.outline.name) && (
          <PlaceButtons onFiles={(files) => trace({ ...given, ...files })} />
        )
      }
    >
      <Remarks remarks={remarks} />
      {layouts && <LayoutButtons {...layouts} onChoose={(line) => trace(given, { line })} />}
      <OptionFields
        options={tracingOptions}
        project={options.value}
        onChange={(option, value) => (options.value = withOption(options.value, option, value))}
      />
    </Dialog>
  );
}

/** The dialog has a field for each of its own options, whatever its group in the designer. */
const WORDED_OPTIONS = [...tracingOptions.map((option) => ({ ...option, group: 'Trace' })), ...trackOptions];

export type Traced = Tracing & Request & { remarks: Remark[] };

/** Traces with the options that the user gives, unless they give up. */
export async function tracedAfterAsking(
  files: OutlineFiles,
  question: Question,
): Promise<Traced | undefined> {
  const request = await showDialog<Request | undefined>((close) => (
    <TraceDialog given={files} {...question} close={close} />
  ));
  return request && traced(request.files, request.options);
}

/** A project that follows an outline. Asks for what the outline does not say, until it can be read or the user gives up. */
export async function traced(files: OutlineFiles, tried: TraceOptions = {}): Promise<Traced | undefined> {
  const { result, remarks, error } = await withRemarks((reporter) => workshop.trace(files, tried, reporter), {
    options: WORDED_OPTIONS,
  });
  if (result) return { ...result, files, options: tried, remarks };
  if (!(error instanceof PaddockError && error.choices)) return tracedAfterAsking(files, { tried, remarks });
  const text = `${error.problem} Click the one to trace.`;
  return tracedAfterAsking(files, { tried, remarks: [{ tone: 'note', text }], layouts: error.details });
}
