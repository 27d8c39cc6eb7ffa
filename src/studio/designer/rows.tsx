// The rows of the lists in the panel.
import { baseName } from '../../base/files.ts';
import { Button } from '../ui/controls.tsx';
import { type Selection, isSelected, selection } from './design.ts';

/** A file that the project names. */
export const FileRow = ({ label, path, onRemove }: { label: string; path: string; onRemove: () => void }) => (
  <div class="row file-row">
    <span class="grow" title={path}>
      {label}: <span class="muted">{baseName(path)}</span>
    </span>
    <Button kind="quiet" icon="close" title={`Remove ${baseName(path)}`} onClick={onRemove} />
  </div>
);

/** Selects something on the plan. */
export const SelectButton = ({ item, text }: { item: Selection; text: string }) => (
  <Button kind="quiet" pressed={isSelected(item)} onClick={() => (selection.value = item)}>
    {text}
  </Button>
);
