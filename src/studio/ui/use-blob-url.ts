import { useEffect, useMemo } from 'preact/hooks';
import { blobOf } from './files.ts';

/** An address for bytes, for an `img` or an `audio`. It lasts as long as the component shows them. */
export function useBlobUrl(bytes: Uint8Array | undefined, type: string): string | undefined {
  const url = useMemo(() => bytes && URL.createObjectURL(blobOf(bytes, type)), [bytes, type]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url;
}
