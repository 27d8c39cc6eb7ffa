import type { ComponentProps } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { blobOf } from './files.ts';

/** An address for bytes, for an `img` or an `audio`. It lasts as long as the component shows them. */
export function useBlobUrl(bytes: Uint8Array | undefined, type: string): string | undefined {
  const url = useMemo(() => bytes && URL.createObjectURL(blobOf(bytes, type)), [bytes, type]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url;
}

export function Picture({
  bytes,
  type = 'image/png',
  ...image
}: { bytes: Uint8Array; type?: string } & ComponentProps<'img'>) {
  return <img src={useBlobUrl(bytes, type)} {...image} />;
}
