import { baseName } from '../../base/files.ts';
import { Button } from '../ui/controls.tsx';

/** A file that the project names. */
export const FileRow = ({ label, path, onRemove }: { label: string; path: string; onRemove: () => void }) => (
  <div class="row file-row">
    <span class="grow" title={path}>
      {label}: <span class="muted">{baseName(path)}</span>
    </span>
    <Button kind="quiet" icon="close" title={`Remove ${baseName(path)}`} onClick={onRemove} />
  </div>
);
