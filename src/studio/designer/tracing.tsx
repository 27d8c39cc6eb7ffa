import { useState } from 'preact/hooks';
import { type NamedFile, baseName } from '../../base/files.ts';
import { inputLimits } from '../../base/limits.ts';
import { SHORTEST_LAP_METRES } from '../../track/centreline/dimensions.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { Button } from '../ui/controls.tsx';
import { Checkbox, OptionalNumberField, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { type Remark, Remarks, withRemarks } from '../work/remarks.tsx';
import type { TraceOptions } from './designer.worker.ts';
import { workshop } from './preview.ts';

interface TraceDialogProps {
  name: string;
  remarks: Remark[];
  tried: TraceOptions;
  close: (options: TraceOptions | undefined) => void;
}

function TraceDialog({ name, remarks, tried, close }: TraceDialogProps) {
  const [options, setOptions] = useState(tried);
  const set = (changes: TraceOptions) => setOptions((before) => ({ ...before, ...changes }));
  const actions = (
    <>
      <Button onClick={() => close(undefined)}>Cancel</Button>
      <Button kind="primary" onClick={() => close(options)}>
        Trace it
      </Button>
    </>
  );
  return (
    <Dialog title={`Trace ${name}`} actions={actions} onClose={() => close(undefined)}>
      <Remarks remarks={remarks} />
      <div class="fields" style={{ '--field-width': '240px' }}>
        <OptionalNumberField
          label="Length of the lap"
          unit="m"
          hint="For a drawing, or an outline that is not in metres."
          value={options.length}
          least={SHORTEST_LAP_METRES}
          most={inputLimits.lapMetres.most}
          onChange={(length) => set({ length })}
        />
        <TextField
          label="Which line"
          hint="Its name or number, in a file with several."
          value={String(options.line ?? '')}
          onChange={(line) =>
            set({ line: /^\d+$/.test(line.trim()) ? Number(line) : line.trim() || undefined })
          }
        />
      </div>
      <Checkbox
        label="Join the pieces end to end"
        value={!!options.join}
        onChange={(join) => set({ join })}
      />
    </Dialog>
  );
}

/** A project that follows an outline. Asks for what the outline does not say, until it can be read or the user gives up. */
export async function traced(
  outline: NamedFile,
  tried: TraceOptions = {},
): Promise<{ project: NamedFile; remarks: Remark[] } | undefined> {
  const { result, remarks } = await withRemarks((reporter) => workshop.trace(outline, tried, reporter));
  if (result) return { project: result, remarks };
  const options = await showDialog<TraceOptions | undefined>((close) => (
    <TraceDialog name={baseName(outline.name)} remarks={remarks} tried={tried} close={close} />
  ));
  return options && traced(outline, options);
}
