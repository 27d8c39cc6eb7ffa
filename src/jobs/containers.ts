import type { Format } from '../formats/format.ts';
import { archiveContainer } from './unpacked/archive-container.ts';
import type { Container } from './unpacked/container.ts';
import { pageContainers } from './unpacked/page-containers.ts';

/** The first is what a folder with no manifest is packed as. */
export const containers: readonly Container[] = [archiveContainer, ...pageContainers];

export function containerOf(format: Format): Container | undefined {
  return containers.find((container) => container.format === format);
}
