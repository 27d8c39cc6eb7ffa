import { type PaddockError, within } from '../../base/error.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatList } from '../../base/words.ts';
import { isForAbsentTrack } from '../drivers/edit.ts';
import { applyEdit, expectKnownEdit } from '../edits.ts';
import { carryOver } from '../merge.ts';
import type { Content, Layer, TrackedFile } from './journal.ts';
import type { Contents } from './store.ts';

type Rewrite = Extract<Layer, { action: 'rewrite' }>;
type EditLayer = Extract<Layer, { action: 'edit' }>;
type Warn = (text: string) => void;

export const isAmong = (layer: Layer, ids: ReadonlySet<number>) =>
  [layer.change, layer.action === 'edit' && layer.endsWith].some(
    (id) => typeof id === 'number' && ids.has(id),
  );

/**
 * The layers that are left when some changes end. A rewrite of a file that one of those wrote has
 * nothing left to apply to, so it goes too, as an orphan.
 */
export function withoutChanges(layers: readonly Layer[], ids: ReadonlySet<number>) {
  const left: Layer[] = [];
  const orphans: Rewrite[] = [];
  let isOnEndedWrite = false;
  for (const layer of layers) {
    const ends = isAmong(layer, ids);
    const beneath = left.at(-1);
    if (layer.action === 'write')
      isOnEndedWrite = ends && !(beneath?.action === 'write' && beneath.after === layer.after);
    if (ends) continue;
    if (layer.action === 'rewrite' && isOnEndedWrite) orphans.push(layer);
    else left.push(layer);
  }
  return { left, orphans };
}

/** The layers that decide the content: the last whole file, the edits that it keeps, and all above it. */
export function visibleLayers(layers: readonly Layer[]): Layer[] {
  let visible: Layer[] = [];
  for (const layer of layers) {
    if (layer.action !== 'write') visible.push(layer);
    else visible = [layer, ...visible.filter(({ action }) => layer.keepsEdits && action === 'edit')];
  }
  const edits = visible.flatMap((layer) => (layer.action === 'edit' ? [layer.edit] : []));
  return visible.filter((layer) => layer.action !== 'edit' || !isForAbsentTrack(layer.edit, edits));
}

export const editsIn = (layers: readonly Layer[]) =>
  visibleLayers(layers).flatMap((layer) => (layer.action === 'edit' ? [layer.edit] : []));

async function rewritten({ before, after }: Rewrite, beneath: Content, contents: Contents, warn: Warn) {
  if (after === null || beneath === before || beneath === after) return after;
  const { bytes, overlaps } = carryOver(
    { before: await contents.get(before), after: await contents.get(after) },
    await contents.get(beneath),
  );
  if (overlaps.length > 0) warn(`A later change also set ${formatList(overlaps)}, and that stays as it is.`);
  return contents.add(bytes);
}

/** The steps in between are neither hashed nor kept, as a shared file may have hundreds of edits. */
async function edited(
  layers: readonly EditLayer[],
  beneath: Content,
  all: ReturnType<typeof editsIn>,
  contents: Contents,
  warn: Warn,
) {
  if (layers.length === 0) return beneath;
  const leaveOut = ({ problem }: PaddockError) =>
    warn(`Another mod's edit no longer applies, and is left out. ${problem}`);
  let bytes = await contents.get(beneath);
  for (const layer of layers) {
    // A damaged store or a later release's edit must stop the plan.
    expectKnownEdit(layer.edit);
    const data = await contents.get(layer.data);
    const earlier = all.slice(0, all.indexOf(layer.edit));
    bytes = unlessRefused(() => applyEdit(layer.edit, bytes, data, earlier), leaveOut) ?? bytes;
  }
  return contents.add(bytes);
}

/** A file's content made afresh from its original and its layers. */
export function replay(
  { path, original, layers }: TrackedFile,
  contents: Contents,
  warn: Warn,
): Promise<Content> {
  const warnOfFile = (text: string) => warn(`${path}: ${text}`);
  return within({ file: path }, async () => {
    let content = original;
    const waiting: EditLayer[] = [];
    const withWaitingEdits = () => edited(waiting.splice(0), content, editsIn(layers), contents, warnOfFile);
    for (const layer of visibleLayers(layers)) {
      if (layer.action === 'write') content = layer.after;
      else if (layer.action === 'edit') waiting.push(layer);
      else content = await rewritten(layer, await withWaitingEdits(), contents, warnOfFile);
    }
    content = await withWaitingEdits();
    // Fetched now, so that a damaged original is found before anything is shown or written.
    await contents.get(content);
    return content;
  });
}
