import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { NamedFile } from '../../base/files.ts';
import { runTask } from '../shell/activity.ts';
import { Button, type ButtonProps } from './controls.tsx';
import { type GivenFile, download, droppedFiles, readGiven } from './files.ts';

/** Gets at least one file. A folder's files are named by their paths in it. */
type OnFiles = (files: NamedFile[]) => unknown;

async function handOver(given: Promise<GivenFile[]> | GivenFile[], onFiles: OnFiles): Promise<void> {
  const files = await runTask('Reading files', async () => readGiven(await given));
  if (files?.length) onFiles(files);
}

interface DropAreaProps {
  /** Shown while files are held over it, as in `Drop to replace grass.tex`. */
  hint: string;
  onFiles: OnFiles;
  class?: string;
  children: ComponentChildren;
}

/** Takes dropped files and folders. Where areas nest, the innermost takes them. */
export function DropArea({ hint, onFiles, class: extra = '', children }: DropAreaProps) {
  const [isOver, setOver] = useState(false);
  const isMine = ({ target, currentTarget, dataTransfer }: DragEvent) =>
    (target as Element).closest('.drop-area') === currentTarget && !!dataTransfer?.types.includes('Files');
  return (
    <div
      class={`drop-area ${extra}`}
      data-drop-hint={isOver ? hint : undefined}
      onDragOver={(event) => setOver(isMine(event))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        if (isMine(event) && event.dataTransfer) void handOver(droppedFiles(event.dataTransfer), onFiles);
      }}
    >
      {children}
    </div>
  );
}

interface FileButtonProps extends Pick<ButtonProps, 'icon' | 'kind' | 'disabled'> {
  label: string;
  /** Extensions, with their dots. */
  accept?: readonly string[];
  multiple?: boolean;
  onFiles: OnFiles;
}

/** The keyboard's way to do what dropping does. */
export function FileButton({ label, accept, multiple, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" {...button} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label={label}
        accept={accept?.join()}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const given = [...(currentTarget.files ?? [])].map((file): GivenFile => [file.name, file]);
          currentTarget.value = '';
          void handOver(given, onFiles);
        }}
      />
    </>
  );
}

/** Disabled until there are bytes. */
export const DownloadButton = ({
  label,
  name,
  bytes,
}: {
  label: string;
  name: string;
  bytes?: Uint8Array;
}) => (
  <Button icon="download" onClick={bytes && (() => download({ name, bytes }))}>
    {label}
  </Button>
);
