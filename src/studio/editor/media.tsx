import type { Part } from '../../jobs/studio/parts.ts';
import { Busy, ErrorNotice, Loaded } from '../ui/layout.tsx';
import { Picture, useBlobUrl } from '../ui/picture.tsx';
import { useAsync } from '../work/use-async.ts';
import { editor } from './editing.ts';

/** A picture as a PNG or a sound as a WAV, made again only when an edit touches it. */
export function useMediaUrl(part: Part, worker = editor): { url?: string; error?: unknown } {
  const { value, error } = useAsync(() => worker.convert(part, part.editedAs ?? ''), [part.checksum]);
  return { url: useBlobUrl(value?.[0].bytes, part.kind === 'sound' ? 'audio/wav' : 'image/png'), error };
}

/** A picture, or a player for a sound. */
export function Media({ part }: { part: Part }) {
  const { url, error } = useMediaUrl(part);
  if (error) return <ErrorNotice error={error} />;
  if (!url) return <Busy />;
  if (part.kind === 'sound') return <audio controls src={url} aria-label={part.name} />;
  return <img class="chequered" src={url} alt={part.name} />;
}

export const MediaTab = ({ part }: { part: Part }) => (
  <div class="page media-sheet">
    <div class="media">
      <Media part={part} />
    </div>
    <p class="muted">
      {part.kind === 'sound'
        ? 'Drop a WAV, MP3 or Ogg file here to replace it.'
        : 'Drop a picture of any size here to replace it.'}
    </p>
  </div>
);

/** Shown as an image, so that nothing in a mod's text can run. */
export function DrawingTab({ part }: { part: Part }) {
  const drawn = useAsync(() => editor.convert(part, 'drawing.svg'), [part.checksum]);
  return (
    <div class="page-body">
      <Loaded from={drawn}>
        {([{ bytes }]) => (
          <Picture class="drawing" bytes={bytes} type="image/svg+xml" alt={`The layout of ${part.name}`} />
        )}
      </Loaded>
    </div>
  );
}
