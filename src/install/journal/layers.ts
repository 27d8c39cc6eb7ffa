import { PaddockError, within } from '../../base/error.ts';
import { listed } from '../../base/words.ts';
import { applyEdit, expectKnownEdit } from '../edits.ts';
import { carryOver } from '../merge.ts';
import type { Content, Layer, TrackedFile } from './journal.ts';
import type { Contents } from './store.ts';

export type Rewrite = Extract<Layer, { action: 'rewrite' }>;

/**
 * The layers that are left when some changes end. A rewrite of a file that one of those wrote has
 * nothing left to apply to, so it goes too, as an orphan.
 */
export function withoutChanges(layers: readonly Layer[], ids: readonly number[]) {
  const left: Layer[] = [];
  const orphans: Rewrite[] = [];
  let isOnEndedWrite = false;
  for (const layer of layers) {
    const ends = layer.change !== null && ids.includes(layer.change);
    if (layer.action === 'write') isOnEndedWrite = ends;
    if (ends) continue;
    if (layer.action === 'rewrite' && isOnEndedWrite) orphans.push(layer);
    else left.push(layer);
  }
  return { left, orphans };
}

/** The layers that decide the content: the last whole file and all above it. */
export function visibleLayers(layers: readonly Layer[]): Layer[] {
  const lastWrite = layers.findLastIndex(({ action }) => action === 'write');
  return layers.slice(Math.max(lastWrite, 0));
}

/** The content that `layer` makes of `beneath`. */
export async function applyLayer(
  layer: Layer,
  beneath: Content,
  contents: Contents,
  warn: (text: string) => void,
): Promise<Content> {
  if (layer.action === 'edit') {
    return contents.add(applyEdit(layer.edit, await contents.get(beneath), await contents.get(layer.data)));
  }
  if (layer.action === 'write' || layer.after === null) return layer.after;
  if (beneath === layer.before || beneath === layer.after) return layer.after;
  const { bytes, overlaps } = carryOver(
    { before: await contents.get(layer.before), after: await contents.get(layer.after) },
    await contents.get(beneath),
  );
  if (overlaps.length > 0) warn(`A later change also set ${listed(overlaps)}, and that stays as it is.`);
  return contents.add(bytes);
}

/** A file's content made afresh from its original and its layers. */
export function replay(
  file: TrackedFile,
  contents: Contents,
  warn: (text: string) => void,
): Promise<Content> {
  return within({ file: file.path }, async () => {
    const warnOfFile = (text: string) => warn(`${file.path}: ${text}`);
    let content = file.original;
    for (const layer of visibleLayers(file.layers)) {
      // A damaged store or a later release's edit must stop the plan, so these are outside the `try`.
      if (layer.action === 'edit') {
        expectKnownEdit(layer.edit);
        await Promise.all([contents.get(content), contents.get(layer.data)]);
      }
      try {
        content = await applyLayer(layer, content, contents, warnOfFile);
      } catch (error) {
        if (!(error instanceof PaddockError) || layer.action !== 'edit') throw error;
        warnOfFile(`Another mod's edit no longer applies, and is left out. ${error.problem}`);
      }
    }
    // Fetched now, so that a damaged original is found before anything is shown or written.
    await contents.get(content);
    return content;
  });
}
