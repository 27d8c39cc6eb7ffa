import type { ViewerProps } from '../editor/viewer-props.ts';

/** Whether the viewer can show a file or member of this format. */
export function canView(formatId: string, name: string): boolean {
  return formatId === 'viper/mesh' || (formatId === 'viper/archive' && /\.(trk|tra|car)$/i.test(name));
}

export function Viewer({ file }: ViewerProps) {
  return <canvas aria-label={file.name} />;
}
