import { useSignal } from '@preact/signals';
import { type NamedFile, baseName } from '../../base/files.ts';
import { withOption } from '../../base/project-options.ts';
import { tracingOptions } from '../../track/project/schema.ts';
import { showDialog } from '../shell/dialogs.tsx';
import { Button } from '../ui/controls.tsx';
import { Dialog } from '../ui/layout.tsx';
import { OptionFields } from '../ui/option-field.tsx';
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
  const options = useSignal(tried);
  const trace = () => close(options.value);
  const actions = (
    <>
      <Button onClick={() => close(undefined)}>Cancel</Button>
      <Button kind="primary" onClick={trace}>
        Trace it
      </Button>
    </>
  );
  return (
    <Dialog title={`Trace ${name}`} actions={actions} onClose={() => close(undefined)} onSubmit={trace}>
      <OptionFields
        options={tracingOptions}
        project={options.value}
        onChange={(option, value) => (options.value = withOption(options.value, option, value))}
      />
      <Remarks remarks={remarks} />
    </Dialog>
  );
}

/** A project that follows an outline. Asks for what the outline does not say, until it can be read or the user gives up. */
export async function traced(
  outline: NamedFile,
  tried: TraceOptions = {},
): Promise<{ project: NamedFile; others: NamedFile[]; remarks: Remark[] } | undefined> {
  const { result, remarks } = await withRemarks((reporter) => workshop.trace(outline, tried, reporter), {
    // The dialog has a field for each, whatever its group in the designer.
    options: tracingOptions.map((option) => ({ ...option, group: 'Trace' })),
  });
  if (result) return { ...result, remarks };
  const options = await showDialog<TraceOptions | undefined>((close) => (
    <TraceDialog name={baseName(outline.name)} remarks={remarks} tried={tried} close={close} />
  ));
  return options && traced(outline, options);
}
